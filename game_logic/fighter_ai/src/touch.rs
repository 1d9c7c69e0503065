//! What it feels through its own fighter, and so knows without seeing: a hit, a parry, being hurt.

use paperwick_api::time::Ticks;
use paperwick_query::boxes::current_move;
use paperwick_state::ai::{FighterAi, Intent};
use paperwick_state::fighter::{Act, Fighter, Stun};

use super::{Turn, blade, habits, plans};

/// Runs in hit-stop too, which is how it knows that a swing has met a guard.
pub fn note_contact(ai: &mut FighterAi, me: &Fighter) {
    let touch = &mut ai.touch;
    if let Some(active_move) = me.active_move().filter(|active_move| active_move.blow != touch.swing) {
        (touch.swing, touch.met, touch.followed) = (active_move.blow, false, false);
    }
    if me.held && me.act != Act::Free {
        (touch.met, touch.contact) = (true, ai.clock);
    }
}

pub fn feel(turn: &mut Turn) {
    let (view, clock) = (turn.view, turn.ai.clock);
    let (me, rules) = (view.me, &view.content.rules);
    let is_fresh = turn.ai.touch.staggered.0 + Ticks(1) < clock;
    match me.act {
        Act::Stun { why, age: Ticks::ZERO, length } => {
            if why != Stun::Blocked {
                habits::tell_luck(turn, -1.0);
                turn.ai.touch.staggered = Default::default();
            }
            get_up(turn, why, length);
        }
        Act::Guard { .. } if me.timers.parried == rules.parry.flourish => {
            habits::tell_luck(turn, 1.0);
            // A shot that it has parried leaves nobody reeling.
            if let Some(foe) = view.target().filter(|foe| foe.distance < foe.reach(view) * 1.6) {
                let recoil = if foe.is_one_of_the_five() { rules.versus.recoil } else { rules.parry.recoil };
                turn.ai.touch.staggered = (clock, clock + recoil);
                if turn.random.chance(view.level.follows) {
                    let opener = blade::best_punish(turn, foe, recoil.0 as f32);
                    turn.intend(Intent::Punish(opener), recoil);
                }
            }
        }
        Act::Move(active_move) if active_move.struck > 0 && turn.ai.touch.contact == clock && is_fresh => {
            habits::tell_luck(turn, 1.0);
            if let Some(hit) = current_move(me, view.content).and_then(|(action, _)| action.hit.as_ref()) {
                turn.ai.touch.staggered = (clock, clock + hit.blow.stun);
            }
        }
        _ => {}
    }
}

/// Decides now what it will be doing when it can act again.
fn get_up(turn: &mut Turn, why: Stun, length: Ticks) {
    let view = turn.view;
    let is_wary = view.target().is_some_and(|foe| foe.is_one_of_the_five())
        && view.me.posture.share() < 0.8
        && turn.random.chance(if why == Stun::Blocked { view.level.defends } else { view.level.craft * 0.6 });
    if is_wary {
        let after = turn.random.ticks((Ticks(3), Ticks(12)));
        turn.intend(Intent::Guard, length + after);
    } else {
        turn.intend(Intent::Watch, length);
    }
    if why == Stun::Hurt {
        plans::rest(turn, 0.5);
        turn.ai.rest += length;
    } else {
        turn.ai.rest = Ticks::ZERO;
    }
}
