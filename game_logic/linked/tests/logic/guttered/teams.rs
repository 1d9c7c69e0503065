//! The Guttered against more than one of the five.

use paperwick_api::event::{Event, TokenKind};
use paperwick_api::id::{FighterId, MoveId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_query::world::target_of;
use paperwick_state::fighter::Act;

use super::alone_in;

#[test]
fn a_crowd_from_one_side_spreads_over_a_team_and_still_takes_turns_on_screen() {
    let mut bout = alone_in("delta").with_friend(-120.0).with_friend(-240.0);
    let kinds = ["tatter", "sparkler", "skewer", "netter", "sparkler", "eel", "tatter", "sparkler", "tatter"];
    for (kind, place) in kinds.into_iter().zip(0_u8..) {
        bout = bout.hunted_by(kind, 500.0 + 70.0 * f32::from(place));
    }
    bout.wait(60);
    for friend in (0..3).map(FighterId) {
        let after = bout.fight.fighters.iter().filter(|enemy| target_of(enemy) == Some(friend)).count();
        assert!((2..=4).contains(&after), "{after} are after {friend:?}");
    }
    let mut most = [0, 0];
    for _ in 0..1500 {
        let heard = bout.events.len();
        bout.wait(1);
        for kind in [TokenKind::Melee, TokenKind::Ranged] {
            let out = bout.fight.fighters.iter().filter(|enemy| enemy.token() == Some(kind)).count();
            most[kind as usize] = out.max(most[kind as usize]);
        }
        for &(_, event) in &bout.events[heard..] {
            if let Event::Move { id, name } = event
                && bout.content.moves[MoveId::named(&name)].is_attack()
            {
                assert!(bout.fight.camera.shows(bout.enemy(id.0).position.x, 0.0), "{name}");
            }
        }
    }
    assert_eq!(most, [3, 2]);
    assert!((0..3).all(|friend| !bout.damage_to(friend).is_empty()));
}

#[test]
fn the_snuffer_shares_its_attention_round_a_team() {
    let mut bout = alone_in("delta").with_friend(-260.0).hunted_by("snuffer", 260.0);
    let turns = (0..150).filter(|_| target_of(bout.wait(10).enemy(2)) == Some(FighterId(1))).count();
    assert!((30..120).contains(&turns), "{turns}");
}

#[test]
fn nobody_waits_on_top_of_the_fallen() {
    let mut content = crate::bout::CONTENT.clone();
    content.director.melee_tokens = 0;
    let mut bout =
        alone_in("delta").with_friend(240.0).hunted_by("tatter", 240.0).hunted_by("shutter", 300.0);
    bout.content = &content;
    for fallen in [1, 0] {
        bout.fight.fighters[fallen].act = Act::Fallen { age: Ticks::ZERO };
        bout.wait(70);
        let treads = |bout: &crate::bout::Bout| {
            let body = bout.fight.fighters[1].position.x;
            bout.fight.fighters[2..]
                .iter()
                .any(|enemy| (enemy.position.x - body).abs() < 50.0 && enemy.velocity.x == 0.0)
        };
        assert_eq!((0..600).filter(|_| treads(bout.wait(1))).count(), 0, "with {fallen} down");
        assert!(bout.fight.fighters[2..].iter().all(|enemy| target_of(enemy) != Some(FighterId(1))));
    }
}

#[test]
fn a_teams_blows_do_not_put_a_boss_off_its_beat() {
    let [left_alone, harried] = [false, true].map(|harries| {
        let mut bout = alone_in("delta").against("snuffer", 150.0).with_friend(-900.0);
        bout.enemy_begins("snuffer_cap");
        if harries {
            bout.tap(Action::Attack).wait(14).tap(Action::Attack);
        }
        bout.until(|bout| !bout.damage_to(0).is_empty());
        assert_eq!(bout.damage_to(1).len(), if harries { 2 } else { 0 });
        bout.fight.tick
    });
    assert_eq!(harried, left_alone);
}
