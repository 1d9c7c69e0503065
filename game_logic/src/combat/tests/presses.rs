//! No press that a player means is lost, and no trick of the buttons makes them safe.

use paperwick_api::input::Action::*;
use paperwick_api::time::Ticks;
use paperwick_query::cues;
use paperwick_state::fighter::{Act, Facing, Stun};

use crate::bout::Bout;

#[test]
fn an_attack_waits_out_a_long_swing_a_dash_or_a_parry_window() {
    assert_eq!(Bout::fencer().tap(Attack).tap(Attack).wait(20).hero_moves(), ["first", "second"]);
    assert_eq!(Bout::fencer().tap(Dash).tap(Attack).wait(20).hero_moves(), ["dart", "first"]);
    assert_eq!(Bout::fencer().tap(Parry).tap(Attack).wait(20).hero_moves(), ["first"]);
}

#[test]
fn a_parry_pressed_after_a_waiting_attack_calls_it_off() {
    assert_eq!(Bout::fencer().tap(Dash).tap(Attack).wait(6).tap(Parry).wait(40).hero_moves(), ["dart"]);
}

#[test]
fn a_direction_tapped_during_a_move_aims_what_follows() {
    let mut bout = Bout::fencer();
    bout.tap(Dash).tap(Left).wait(6).tap(Parry).until(|bout| matches!(bout.hero().act, Act::Guard { .. }));
    assert_eq!(bout.hero().facing, Facing::Left);
}

#[test]
fn two_taps_either_side_of_a_long_freeze_are_not_a_dash() {
    let mut bout = Bout::fencer();
    bout.tap(Left).fight.freeze = Ticks(40);
    assert!(bout.wait(40).tap(Left).wait(9).hero_moves().is_empty());
}

#[test]
fn a_chain_that_was_cut_short_does_not_use_up_the_next_ones_stance_switch() {
    let mut bout = Bout::fencer();
    bout.tap(Attack).wait(9).tap(Mechanic).tap(Parry).wait(90).tap(Attack).wait(9).tap(Mechanic);
    assert_eq!(bout.hero_moves(), ["first", "link", "first", "link"]);
}

#[test]
fn a_slide_can_be_jumped_out_of() {
    let mut bout = Bout::heron();
    assert!(bout.hold(Right).wait(10).tap(Down).wait(12).tap(Jump).hero().velocity.y < 0.0);
}

#[test]
fn plunges_cancelled_by_parries_do_not_fly() {
    let mut bout = Bout::heron().at(2000.0, 300.0);
    let landed = (0..6).any(|_| bout.tap(Heavy).wait(6).tap(Parry).wait(7).hero().is_grounded());
    assert!(landed);
}

#[test]
fn the_fastest_mashing_leaves_the_parry_window_shut_most_of_the_time() {
    let mut bout = Bout::fencer();
    let is_open =
        |bout: &mut Bout| matches!(bout.tap(Parry).hero().act, Act::Guard { age, window } if age < window);
    let open = (0..600).filter(|_| is_open(&mut bout)).count();
    assert!((100..300).contains(&open), "{open} of 600 ticks");
}

#[test]
fn an_art_asked_for_too_soon_is_refused_aloud_even_in_the_middle_of_a_move() {
    let mut bout = Bout::heron();
    bout.tap(Dash).tap(Crease).wait(20);
    assert_eq!(bout.moments.iter().filter(|moment| moment.cue == cues::ART_REFUSED).count(), 1);
}

#[test]
fn a_bound_foe_whose_posture_fills_is_broken() {
    let mut bout = Bout::fencer().against("dummy", 100.0);
    let foe = &mut bout.fight.fighters[1];
    foe.act = Act::Stun { why: Stun::Bound, age: Ticks::ZERO, length: Ticks(51) };
    foe.posture.now = foe.posture.most - 1.0;
    assert!(bout.tap(Attack).wait(5).enemy(1).is_broken());
}
