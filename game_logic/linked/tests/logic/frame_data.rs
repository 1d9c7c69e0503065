//! The frame data, against blows that are really thrown and answered by inputs.

use paperwick_api::event::Event;
use paperwick_api::id::{KindId, MoveId};
use paperwick_api::input::Action;
use paperwick_linked::MODULES;
use paperwick_session::frame_data::{Advantage, Answer, advantage, moves_of};
use paperwick_state::fighter::Act;

use crate::bout::{Bout, CONTENT};

fn listed(attacker: &str, defender: &str, action: &str, answer: Answer) -> Advantage {
    advantage(&CONTENT, &MODULES, [attacker, defender].map(KindId::named), MoveId::named(action), answer)
        .unwrap()
}

/// Plays on from the start of a move, and counts from when its attacker is free to when its defender is.
fn played(bout: &mut Bout, attacker: usize) -> Advantage {
    let meets =
        |event: &Event| matches!(event, Event::Damage { .. } | Event::Block { .. } | Event::Parry { .. });
    bout.until(|bout| bout.count(meets) > 0);
    let mut free = [None; 2];
    while free.contains(&None) {
        bout.wait(1);
        for (index, fighter) in bout.fight.fighters.iter().enumerate() {
            let could_act = !fighter.held && matches!(fighter.act, Act::Free | Act::Guard { .. });
            free[index] = free[index].or(could_act.then_some(bout.fight.tick.0 as i32));
        }
    }
    Advantage::Ticks(free[1 - attacker].unwrap() - free[attacker].unwrap())
}

#[test]
fn an_enemys_listed_advantage_is_what_a_player_meets_on_hit_block_and_parry() {
    for (kind, action) in [("tatter", "tatter_chop"), ("effigy", "effigy_lunge")] {
        let windup = CONTENT.moves[MoveId::named(action)].windup.0;
        for answer in [Answer::Nothing, Answer::Block, Answer::Parry] {
            let mut bout = Bout::heron().against(kind, 110.0);
            bout.fight.fighters[1].posture.most = 999.0;
            if answer == Answer::Block {
                bout.hold(Action::Parry);
            }
            bout.enemy_begins(action).wait(windup - 2);
            if answer == Answer::Parry {
                bout.tap(Action::Parry);
            }
            assert_eq!(listed(kind, "heron", action, answer), played(&mut bout, 1), "{action} {answer:?}");
        }
    }
}

#[test]
fn a_players_listed_advantage_is_what_an_enemy_meets_even_one_that_does_not_flinch() {
    for kind in ["tatter", "drum"] {
        for (button, action) in [(Action::Attack, "wading_1"), (Action::Heavy, "wading_heavy")] {
            let mut bout = Bout::heron().against(kind, 110.0);
            (bout.fight.fighters[1].health.now, bout.fight.fighters[1].health.most) = (999.0, 999.0);
            bout.fight.fighters[1].posture.most = 999.0;
            bout.tap(button);
            assert_eq!(
                listed("heron", kind, action, Answer::Nothing),
                played(&mut bout, 0),
                "{action} {kind}"
            );
        }
    }
}

#[test]
fn every_move_of_every_kind_has_figures_and_an_unblockable_one_lands_through_any_guard() {
    let heron = KindId::named("heron");
    for (kind, _) in CONTENT.kinds.iter() {
        for id in moves_of(kind, &CONTENT) {
            let (action, name) = (&CONTENT.moves[id], CONTENT.moves.name(id));
            let parried = advantage(&CONTENT, &MODULES, [kind, heron], id, Answer::Parry).unwrap();
            match parried {
                Advantage::Ticks(ticks) => assert!(ticks < 0 && !action.is_unblockable(), "{name}: {ticks}"),
                Advantage::Pierces => assert!(action.is_unblockable(), "{name}"),
                Advantage::Varies => assert!(action.hit.is_none() || action.landing.is_some(), "{name}"),
            }
        }
    }
    assert!(moves_of(heron, &CONTENT).contains(&MoveId::named("wingspread_3")));
}
