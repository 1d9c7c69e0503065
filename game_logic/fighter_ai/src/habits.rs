//! Learns what a foe tends to do, from the same late glances that it acts on.

use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Move;
use paperwick_state::ai::{FighterAi, Habits, Observation, Sighting};
use paperwick_state::fighter::{Act, ActiveMove, Stun};

use super::Turn;

/// An attack this soon after a foe could first attack again belongs to the same exchange.
const AT_ONCE: Ticks = Ticks(12);
/// Openers begun within this distance of one another are the same trick.
const SAME_PLACE: f32 = 70.0;
/// Further off than this, a foe has no reason to block.
const NEAR: f32 = 420.0;
/// A glance is a much smaller lesson than an opener is.
const PER_GLANCE: f32 = 0.15;

pub fn lean(share: &mut f32, seen: bool, rate: f32) {
    *share += (f32::from(u8::from(seen)) - *share) * rate;
}

/// From the glance that it has just taken in.
pub fn learn(ai: &mut FighterAi, content: &Content) {
    let (observation, habits) = (&ai.observations[0], &mut ai.habits);
    let is_one_of_the_five =
        |foe: &&Sighting| content.kinds.get(foe.kind).is_some_and(|kind| kind.mind.is_none());
    let Some(foe) = observation.foes.first().filter(is_one_of_the_five) else { return };
    if habits.of != foe.id {
        *habits = Habits { of: foe.id, ..Habits::default() };
    }
    let rate = content.level(ai.level).learns;
    match foe.act {
        Act::Move(active_move) if active_move.blow != habits.swing => {
            if let Some(action) = content.moves.get(active_move.of).filter(|action| action.hit.is_some()) {
                note_attack(habits, observation, foe, (action, active_move), rate);
            }
        }
        Act::Guard { age, window } if !window.is_zero() => {
            note_parry(habits, observation.clock - age, rate, content)
        }
        // It had no choice.
        Act::Stun { .. } => (habits.may_chain, habits.was_stopped) = (false, true),
        _ => {}
    }
    if habits.may_chain && observation.clock > habits.ready_at + AT_ONCE {
        lean(&mut habits.stops, true, rate);
        habits.may_chain = false;
    }
    let blocks = match foe.act {
        Act::Guard { age, window } => Some(age >= window),
        Act::Stun { why, .. } => (why == Stun::Blocked).then_some(true),
        _ => Some(false),
    };
    if let Some(blocks) = blocks.filter(|_| (foe.position.x - observation.x).abs() < NEAR) {
        lean(&mut habits.blocks, blocks, rate * PER_GLANCE);
    }
}

fn note_attack(
    habits: &mut Habits,
    observation: &Observation,
    foe: &Sighting,
    seen: (&Move, ActiveMove),
    rate: f32,
) {
    let (action, active_move) = seen;
    let began = observation.clock - active_move.age;
    if habits.may_chain {
        lean(&mut habits.stops, false, rate);
    } else if began > habits.ready_at + AT_ONCE && !action.windup.is_zero() {
        let from = (active_move.from.x - observation.x).abs();
        let is_same = habits.opener == Some(active_move.of);
        let is_repeat = is_same && (from - habits.opener_from).abs() < SAME_PLACE;
        lean(&mut habits.repeats, is_repeat, rate);
        lean(&mut habits.leaps, !foe.grounded, rate);
        habits.opener_from = if is_repeat { (habits.opener_from + from) / 2.0 } else { from };
        habits.opener = Some(active_move.of);
    }
    habits.ready_at = began + action.windup + action.active + action.cooldown;
    (habits.swing, habits.may_chain) = (active_move.blow, action.next.is_some());
}

fn note_parry(habits: &mut Habits, began: Ticks, rate: f32, content: &Content) {
    let since = began - habits.parried_at;
    if since > Ticks(2) {
        let is_mashed = since < content.rules.parry.quiet;
        if !std::mem::take(&mut habits.was_stopped) {
            lean(&mut habits.mashes, is_mashed, rate);
            habits.mash_every += (since.0 as f32 - habits.mash_every) * if is_mashed { 0.4 } else { 0.0 };
        }
        habits.parried_at = began;
    }
}

/// Whether a blow that arrives in `ticks` would fall between two of a masher's parries.
pub fn falls_between_parries(turn: &Turn, ticks: f32) -> bool {
    let (habits, view) = (&turn.ai.habits, turn.view);
    let since = (turn.ai.clock - habits.parried_at).0 as f32;
    if !turn.has_habit(habits.mashes) {
        return true;
    } else if since > view.stale + habits.mash_every * 2.0 {
        // It gives the beat a moment to begin again.
        return turn.ai.age.0 as f32 > view.stale * 2.0;
    }
    // It aims early in the gap, as a blow takes a tick to begin and a tick or two to travel.
    let gap = (view.content.rules.parry.narrowest.0 as f32 + habits.mash_every) / 2.0 - 1.5;
    let error = turn.ai.slip * super::defence::unsteadiness(turn) / 2.0;
    ((since + ticks + error) % habits.mash_every.max(1.0) - gap).abs() <= 1.0
}

/// Tells the opener that it is trying, if it is, how it has fared: 1 for well, -1 for badly.
pub fn tell_luck(turn: &mut Turn, outcome: f32) {
    if let Some(opener) = turn.ai.touch.trying.take() {
        let luck = &mut turn.ai.habits.fortunes[opener as usize];
        *luck += (outcome - *luck) * turn.view.level.learns;
    }
}
