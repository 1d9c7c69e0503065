//! What makes it drop a plan: an opening, a rush or a leap to meet, or a friend to relight.

use paperwick_api::time::{TICK, Ticks};
use paperwick_state::ai::{Intent, Opener};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Stun};

use super::view::Foe;
use super::{Turn, blade, defence, footwork, own_mechanics, threats};

/// A foe slower than this share of its run is stalking, not rushing.
const RUSH: f32 = 0.7;
/// It makes up its mind when a rush is this many ticks from striking distance.
const NOTICE: f32 = 20.0;

pub fn seize(turn: &mut Turn) {
    let view = turn.view;
    let is_waiting = matches!(
        turn.ai.intent,
        Intent::Watch
            | Intent::Space(_)
            | Intent::Feint
            | Intent::Retreat(_)
            | Intent::Shift(_)
            | Intent::Search
    );
    let is_pressing = matches!(turn.ai.intent, Intent::Press(_));
    let is_poised = matches!(turn.ai.intent, Intent::Guard | Intent::Expect | Intent::Intercept);
    if matches!(view.me.act, Act::Stun { .. }) || !(is_waiting || is_pressing || is_poised) {
        return;
    }
    if view.fallen.is_some() && !is_poised {
        return turn.intend(Intent::Relight, Ticks(600));
    }
    let Some(foe) = view.target() else { return };
    if !punish(turn, foe) && foe.is_one_of_the_five() && !is_poised {
        meet_approach(turn, foe, is_pressing);
    }
}

/// Says whether it has gone for an opening.
fn punish(turn: &mut Turn, foe: &Foe) -> bool {
    let (view, (open_for, swing)) = (turn.view, foe.opening(turn.view));
    if open_for <= 0.0 || foe.seen.shielded && swing.is_some() {
        return false;
    }
    let quickest = &view.content.moves[view.stance.attack];
    let run = (foe.distance - threats::reach(quickest)).max(0.0) / (view.kind.movement.sprint * TICK);
    let is_near_enough = run + quickest.windup.0 as f32 <= open_for + 4.0 && foe.is_level(view);
    // To pounce on every flinch would leave its foe no turn.
    let is_only_hurt = matches!(foe.seen.act, Act::Stun { why: Stun::Hurt, .. }) && foe.is_one_of_the_five();
    if !(is_near_enough || own_mechanics::punishes(view, foe)) || is_only_hurt {
        return false;
    }
    if let Some(BlowId(swing)) = swing {
        let read = defence::read_of(turn, BlowId(!swing), view.level.punishes, 0.0);
        if std::mem::replace(&mut read.settled, true) {
            return false;
        }
    }
    let opener = blade::best_punish(turn, foe, open_for - run);
    turn.intend(Intent::Punish(opener), Ticks(open_for as u32 + 10));
    true
}

fn meet_approach(turn: &mut Turn, foe: &Foe, is_pressing: bool) {
    let (view, habits) = (turn.view, turn.ai.habits);
    let (speed, leaps) = (foe.closing(), !foe.seen.grounded);
    if foe.seen.act != Act::Free || speed < foe.kind.movement.run * if leaps { 0.3 } else { RUSH } {
        turn.ai.met_approach = false;
        return;
    }
    let strikes_from =
        foe.reach(view).max(if turn.has_habit(habits.repeats) { habits.opener_from } else { 0.0 });
    let is_near = foe.distance - strikes_from < (speed + view.me.velocity.x * foe.way.sign()) * NOTICE * TICK;
    let is_level = leaps || foe.is_level(view);
    if !is_near || !is_level || !view.me.is_grounded() || std::mem::replace(&mut turn.ai.met_approach, true) {
        return;
    }
    let knows_leap = turn.has_habit(habits.leaps);
    let knows_opener = !knows_leap && turn.has_habit(habits.repeats);
    let meets = view.level.meets * if is_pressing { 0.4 } else { 1.0 };
    if !turn.random.chance(if knows_leap || knows_opener { view.level.defends } else { meets }) {
        return;
    }
    let (counter, away) = (view.content.rivals.counter_weight, foe.way.opposite());
    let outreaches = threats::reach(&view.content.moves[view.stance.attack]) / foe.reach(view);
    let strikes_first = if foe.is_armoured(view) && !leaps && !knows_leap { 0.3 } else { 2.0 };
    let choices = [
        (Intent::Expect, if knows_opener { counter * 3.0 } else { 0.0 }),
        (Intent::Intercept, strikes_first * outreaches * outreaches * if knows_leap { counter } else { 1.0 }),
        (Intent::Guard, 1.5 * (1.0 - view.me.posture.share())),
        (Intent::Retreat(away), if view.room(away) > footwork::FAR { 1.0 } else { 0.0 }),
        own_mechanics::answer_rush(turn, foe),
        (
            Intent::Press(Opener::Slide),
            if leaps || view.level.keeps_to_basics { 0.0 } else { 0.1 * view.temper.opens.slide },
        ),
    ];
    if let Some(intent) = turn.random.pick(choices.into_iter()) {
        let length = if matches!(intent, Intent::Retreat(_)) { 22 } else { 48 };
        turn.intend(intent, Ticks(length));
    }
}
