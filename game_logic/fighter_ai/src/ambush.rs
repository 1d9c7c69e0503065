//! A foe who goes dark and strikes from it: once that is a habit, it is met with steel at about the time that it is due.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::TICK;
use paperwick_content::Content;
use paperwick_state::ai::{FighterAi, Observation};
use paperwick_state::fighter::{Act, Facing};

use crate::habits::lean;
use crate::{Turn, footwork, threats};

/// From one glance and the next, which it has just taken in.
pub fn learn(ai: &mut FighterAi, before: &Observation, content: &Content) {
    let (now, habits) = (&ai.observations[0], &mut ai.habits);
    // A blow out of the dark is a sharp lesson.
    let rate = (content.level(ai.level).learns * 2.0).min(1.0);
    match (before.foes.first(), now.foes.first(), habits.lost) {
        (Some(foe), None, _) if now.stalked => habits.lost = Some((foe.position, before.clock)),
        (_, Some(foe), Some((from, _))) => {
            let has_struck = matches!(foe.act, Act::Move(_) | Act::Stun { .. });
            lean(&mut habits.ambushes, has_struck, rate);
            lean(&mut habits.circles, (foe.position.x < now.x) != (from.x < now.x), rate / 2.0);
            habits.lost = None;
        }
        _ => {}
    }
}

/// Cuts at the empty air on the side that the blow comes from, from the moment that the foe could be there.
pub fn sweep(turn: &mut Turn) -> Option<PlayerInput> {
    let (view, habits) = (turn.view, &turn.ai.habits);
    let (from, since) =
        habits.lost.filter(|_| view.stalked && habits.ambushes >= view.content.rivals.habit_from)?;
    let towards = Facing::of(from.x - view.me.position.x).unwrap_or(view.me.facing);
    let swing = &view.content.moves[view.stance.attack];
    let gap = (from.x - view.me.position.x).abs() - threats::reach(swing);
    let due = gap / (view.kind.movement.sprint * TICK) - swing.windup.0 as f32;
    let way = if habits.circles > 0.5 { towards.opposite() } else { towards };
    let mut input = footwork::lean(way);
    if (turn.ai.clock - since).0 as f32 >= due && view.can_strike() {
        input.press(Action::Attack);
    }
    Some(input)
}
