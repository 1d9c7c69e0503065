//! Parries, dodges and guards.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::{TICK, TICKS_PER_SECOND, Ticks};
use paperwick_content::Content;
use paperwick_content::schema::Phase;
use paperwick_query::boxes::current_move;
use paperwick_state::ai::{Intent, Peril, Read};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Facing, Stun};

use super::threats::Threat;
use super::view::Foe;
use super::{Turn, footwork, threats};

/// With a blow due within this many ticks of its answer, it starts nothing new.
const BRACE: f32 = 11.0;
/// It holds the button a little past the blow, so that an early parry is at least a block.
const HOLD_PAST: u32 = 5;
/// A jump is at its best this many ticks after it begins.
const VAULT_LEAD: f32 = 11.0;

/// `None` when nothing is near enough to matter.
pub fn answer(turn: &mut Turn) -> Option<PlayerInput> {
    let view = turn.view;
    if view.me.is_stunned(Stun::Snared) {
        return Some(struggle(turn.ai.clock, view.content));
    }
    let chains = !turn.has_habit(turn.ai.habits.stops);
    // A press made while it reels would only be wasted.
    let helpless = match view.me.act {
        Act::Stun { why, age, length } if why != Stun::Blocked => (length - age).0 as f32 - 1.0,
        _ => 0.0,
    };
    let expected = crate::rhythm::expected(turn.ai, view.me, view.target());
    let mut soonest: Option<(Threat, f32, bool)> = None;
    let mut weigh = |threat: Threat| {
        let (defends, dodges) = (view.level.defends, view.temper.dodges);
        let read = *read_of(turn, threat.blow, defends, dodges);
        let dodges = view.can_dash()
            && (read.dodges || view.level.never_parries || threat.peril == Peril::Unblockable);
        let wait = threat.due - ideal_lead(turn, &threat, dodges) + read.error;
        if !read.settled && threat.due >= helpless && wait < soonest.map_or(BRACE, |(_, wait, _)| wait) {
            soonest = Some((threat, wait, dodges));
        }
    };
    for (place, foe) in view.foes.iter().enumerate() {
        threats::each_from(foe, chains || place > 0, view, &mut weigh);
    }
    expected.for_each(&mut weigh);
    view.missiles.iter().filter_map(|missile| threats::missile(missile, view)).for_each(&mut weigh);
    let (threat, wait, dodges) = soonest?;
    if is_beyond_harm(turn, &threat) {
        return None;
    }
    if wait >= 0.5 {
        let keeps_on = matches!(turn.ai.intent, Intent::Parry(_) | Intent::Guard | Intent::Vault(_))
            || matches!(turn.ai.intent, Intent::Charge { .. }) && wait > 4.0;
        return (!keeps_on).then(|| footwork::face(view, threat.from));
    }
    read_of(turn, threat.blow, 0.0, 0.0).settled = true;
    if let Some(input) = super::abilities::answer(turn, &threat) {
        return Some(input);
    }
    Some(match threat.peril {
        Peril::Unblockable | Peril::Parryable if dodges => dodge(turn, threat.from),
        Peril::Unblockable | Peril::Flood => {
            turn.intend(Intent::Vault(threat.from), Ticks(50));
            footwork::press(threat.from, Action::Jump)
        }
        Peril::Parryable => parry(turn, threat.from, threat.due),
    })
}

/// Whether its own move will carry it through the blow.
fn is_beyond_harm(turn: &Turn, threat: &Threat) -> bool {
    let (me, content) = (turn.view.me, turn.view.content);
    let (Some((action, phase)), Some(active_move)) = (current_move(me, content), me.active_move()) else {
        return false;
    };
    let is_armoured = action.armoured && phase < Phase::Recovery && threat.is_light;
    is_armoured || (action.invulnerable - active_move.age).0 as f32 > threat.due + 1.0
}

/// It aims for the middle of the parry window, or of the dash's safe ticks.
fn ideal_lead(turn: &Turn, threat: &Threat, dodges: bool) -> f32 {
    let view = turn.view;
    match threat.peril {
        Peril::Parryable | Peril::Unblockable if dodges => {
            (view.content.moves[view.stance.dash].invulnerable.0 as f32 - 1.0) / 2.0
        }
        Peril::Parryable => (view.parry_window - 1.0) / 2.0,
        Peril::Unblockable | Peril::Flood => VAULT_LEAD,
    }
}

/// The standard deviation of its timing, in ticks.
pub fn unsteadiness(turn: &Turn) -> f32 {
    turn.view.level.mistimes.0 as f32 * TICKS_PER_SECOND as f32 / 1000.0
}

/// It judges each blow once, when it first sees it, and with the chance `heeds` means to answer it.
pub fn read_of<'a>(turn: &'a mut Turn, blow: BlowId, heeds: f32, dodges: f32) -> &'a mut Read {
    let place = turn.ai.reads.iter().position(|read| read.blow == blow).unwrap_or_else(|| {
        let error = turn.random.bell() * unsteadiness(turn);
        let read =
            Read { blow, error, dodges: turn.random.chance(dodges), settled: !turn.random.chance(heeds) };
        if turn.ai.reads.is_full() {
            turn.ai.reads.remove(0);
        }
        turn.ai.reads.push(read);
        turn.ai.reads.len() - 1
    });
    &mut turn.ai.reads[place]
}

pub fn parry(turn: &mut Turn, from: Facing, due: f32) -> PlayerInput {
    turn.intend(Intent::Parry(from), Ticks(due as u32 + HOLD_PAST));
    let mut input = footwork::lean(from);
    input.hold(Action::Parry);
    // To press again with the window already open would only narrow it.
    if !matches!(turn.view.me.act, Act::Guard { age, window } if (window - age).0 as f32 > due + 1.0) {
        input.press(Action::Parry);
    }
    input
}

pub fn dodge(turn: &mut Turn, way: Facing) -> PlayerInput {
    turn.intend(Intent::Dodge(way), turn.view.content.moves[turn.view.stance.dash].active);
    footwork::press(way, Action::Dash)
}

pub fn hold_parry(turn: &mut Turn, way: Facing) -> Option<PlayerInput> {
    let mut input = footwork::lean(way);
    input.hold(Action::Parry);
    turn.view.me.timers.parried.is_zero().then_some(input)
}

pub fn guard(turn: &mut Turn, way: Facing) -> PlayerInput {
    let mut input = footwork::lean(way);
    input.hold(Action::Parry);
    if !turn.view.me.inputs.input.held.contains(Action::Parry) && turn.view.me.act == Act::Free {
        input.press(Action::Parry);
    }
    input
}

/// Parries an opener too quick to be seen, by knowing from how far off this foe always begins it.
pub fn expect(turn: &mut Turn, foe: &Foe) -> Option<PlayerInput> {
    let (view, habits) = (turn.view, turn.ai.habits);
    let action = view.content.moves.get(habits.opener?)?;
    let speed = foe.closing() * TICK;
    if foe.seen.act != Act::Free || speed < 1.0 {
        return Some(footwork::face(view, foe.way));
    }
    let seen_at = (foe.seen.position.x - view.me.position.x).abs();
    let age = view.stale - (seen_at - habits.opener_from) / speed - 1.0;
    let carried =
        (action.motion.drift * action.windup.seconds() + action.motion.seek).min(habits.opener_from / 2.0);
    let mut feet = view.me.position;
    feet.x += foe.way.sign() * (habits.opener_from - carried);
    let contact = threats::swing(action, 0.0, feet, foe.way.opposite(), view).map(|threat| threat.due);
    let due = contact? - age;
    let wait = due - (view.parry_window - 1.0) / 2.0 + turn.ai.slip * unsteadiness(turn);
    Some(if wait < 0.5 { parry(turn, foe.way, due.max(0.0) + 3.0) } else { footwork::face(view, foe.way) })
}

/// A net gives way to fresh presses.
fn struggle(clock: Ticks, content: &Content) -> PlayerInput {
    let mut input = PlayerInput::default();
    if clock.0.is_multiple_of(content.bots.mash_every.0) {
        input.press(Action::Attack);
    }
    input
}
