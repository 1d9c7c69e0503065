//! What it feels through its own fighter, and so knows without seeing: a hit, a parry, being hurt.

use super::{Turn, blade, habits, plans};
use crate::combat::boxes::current_move;
use paperwick_api::time::Ticks;
use paperwick_state::fighter::{Act, Fighter, Reel};
use paperwick_state::rival::{Intent, Rival};

/// Runs in hit-stop too, which is how it knows that a swing has met a guard.
pub fn note_contact(rival: &mut Rival, me: &Fighter) {
    let touch = &mut rival.touch;
    if let Some(performance) = me.performance().filter(|performance| performance.blow != touch.swing) {
        (touch.swing, touch.met, touch.followed) = (performance.blow, false, false);
    }
    if me.held && me.act != Act::Free {
        (touch.met, touch.contact) = (true, rival.clock);
    }
}

pub fn feel(turn: &mut Turn) {
    let (view, clock) = (turn.view, turn.rival.clock);
    let (me, rules) = (view.me, &view.content.rules);
    let is_fresh = turn.rival.touch.staggered.0 + Ticks(1) < clock;
    match me.act {
        Act::Reel { why, age: Ticks::ZERO, length } => {
            if why != Reel::Blocked {
                habits::tell_luck(turn, -1.0);
                turn.rival.touch.staggered = Default::default();
            }
            get_up(turn, why, length);
        }
        Act::Guard { .. } if me.timers.parried == rules.parry.flourish => {
            habits::tell_luck(turn, 1.0);
            // A shot that it has parried leaves nobody reeling.
            if let Some(foe) = view.target().filter(|foe| foe.distance < foe.reach(view) * 1.6) {
                let recoil = if foe.is_one_of_the_five() { rules.versus.recoil } else { rules.parry.recoil };
                turn.rival.touch.staggered = (clock, clock + recoil);
                if turn.random.chance(view.level.follows) {
                    let opener = blade::best_punish(turn, foe, recoil.0 as f32);
                    turn.intend(Intent::Punish(opener), recoil);
                }
            }
        }
        Act::Move(performance) if performance.struck > 0 && turn.rival.touch.contact == clock && is_fresh => {
            habits::tell_luck(turn, 1.0);
            if let Some(hit) = current_move(me, view.content).and_then(|(action, _)| action.hit.as_ref()) {
                turn.rival.touch.staggered = (clock, clock + hit.blow.stun);
            }
        }
        _ => {}
    }
}

/// Decides now what it will be doing when it can act again.
fn get_up(turn: &mut Turn, why: Reel, length: Ticks) {
    let view = turn.view;
    let is_wary = view.target().is_some_and(|foe| foe.is_one_of_the_five())
        && view.me.posture.share() < 0.8
        && turn.random.chance(if why == Reel::Blocked { view.level.defends } else { view.level.craft * 0.6 });
    if is_wary {
        let after = turn.random.ticks((Ticks(3), Ticks(12)));
        turn.intend(Intent::Guard, length + after);
    } else {
        turn.intend(Intent::Watch, length);
    }
    if why == Reel::Hurt {
        plans::rest(turn, 0.5);
        turn.rival.rest += length;
    } else {
        turn.rival.rest = Ticks::ZERO;
    }
}
