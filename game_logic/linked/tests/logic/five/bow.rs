//! Cricket's bow.

use paperwick_api::input::Action::{Down, Jump, Mechanic, Parry};
use paperwick_api::{Vec2, vec2};
use paperwick_state::fighter::{Act, Facing};

use super::{play, written};
use crate::bout::{Bout, assert_near};

/// The way that a full draw flies, when it is let go along `aim`.
fn loosed(bout: &mut Bout, aim: Option<Vec2>) -> Vec2 {
    bout.hold_to_full().release(Mechanic);
    aim.inspect(|&aim| bout.input.players[0].aim_along(aim));
    bout.wait(1).fight.projectiles[0].velocity.normalize()
}

fn peak(bout: &mut Bout) -> f32 {
    bout.wait(1).until(|bout| bout.hero().velocity.y >= 0.0);
    600.0 - bout.hero().position.y
}

#[test]
fn a_full_draw_pierces_a_file_of_foes_and_a_quick_one_stops_at_the_first() {
    let file = || play("cricket").against("dummy", 300.0).against("dummy", 450.0);
    let (mut quick, mut full) = (file(), file());
    quick.tap(Mechanic).wait(60);
    full.hold_to_full().release(Mechanic).wait(60);
    let hits = |bout: &Bout| [1, 2].map(|id| bout.damage_to(id).len());
    assert_eq!((hits(&quick), hits(&full)), ([1, 0], [1, 1]));
    assert!(full.damage_to(1)[0] > quick.damage_to(1)[0]);
    assert_eq!(full.mechanics(), ["loose", "pierce"]);
}

#[test]
fn a_rocket_follows_the_aim_and_turns_the_archer_with_it() {
    let (mut bout, aim) = (play("cricket").against("dummy", 300.0), vec2(-0.6, -0.8));
    assert_near(loosed(&mut bout, Some(aim)).dot(aim), 1.0, 0.001);
    assert_eq!(bout.hero().facing, Facing::Left);
}

#[test]
fn an_aim_that_is_nearly_on_a_foe_settles_on_it() {
    let lone = || play("cricket").against("dummy", 600.0);
    let exact = loosed(&mut lone(), None);
    let off = |share: f32| Vec2::from_angle(-written("cricket", "assist").to_radians() * share).rotate(exact);
    assert_eq!(loosed(&mut lone(), Some(off(0.7))), exact);
    assert_ne!(loosed(&mut lone(), Some(off(1.5))), exact);
}

#[test]
fn on_bare_keys_he_shoots_at_a_foe_ahead_and_otherwise_at_one_behind() {
    assert!(loosed(&mut play("cricket").against("dummy", -200.0).against("dummy", 500.0), None).x > 0.9);
    assert!(loosed(&mut play("cricket").against("dummy", -400.0), None).x < -0.9);
    assert_near(loosed(&mut play("cricket"), None).x, 1.0, 0.001);
}

#[test]
fn a_level_shot_throws_him_back_and_one_at_the_deck_lifts_him_higher_than_a_jump() {
    let mut level = play("cricket");
    level.hold_to_full().release(Mechanic).wait(30);
    assert!(level.hero().position.x < 2000.0 - 80.0);

    let (mut jump, mut recoil) = (play("cricket"), play("cricket"));
    recoil.hold_to_full().hold(Down).release(Mechanic);
    assert!(peak(&mut recoil) > peak(jump.hold(Jump)));
}

#[test]
fn shooting_downwards_is_no_way_to_fly() {
    let mut bout = play("cricket");
    bout.hold(Down).tap(Mechanic).until(|bout| !bout.hero().is_grounded());
    for _ in 0..600 {
        if bout.tap(Mechanic).hero().is_grounded() {
            return;
        }
    }
    panic!("he is still in the air");
}

#[test]
fn a_draw_can_be_given_up_for_a_parry_but_not_held_for_ever() {
    let mut bout = play("cricket");
    bout.hold_to_full().tap(Parry);
    assert!(matches!(bout.hero().act, Act::Guard { .. }) && bout.mechanics().is_empty());
    bout.until(|bout| !bout.fight.projectiles.is_empty());
}
