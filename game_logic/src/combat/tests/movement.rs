//! Running, jumping and dodging.

use paperwick_api::event::{Event, FlowCause};
use paperwick_api::input::Action::*;
use paperwick_state::fighter::{Facing, Footing};

use crate::bout::{Bout, assert_near};

fn jump_height(bout: &mut Bout) -> f32 {
    let start = bout.hero().position.y;
    bout.wait(1).until(|bout| bout.hero().velocity.y >= 0.0);
    start - bout.hero().position.y
}

#[test]
fn holding_dash_turns_a_run_into_a_sprint() {
    let mut bout = Bout::fencer();
    assert_eq!(bout.hold(Right).wait(20).hero().velocity.x, 300.0);
    assert_eq!(bout.hold(Dash).wait(40).hero().velocity.x, 600.0);
    assert_eq!(bout.release(Dash).wait(20).hero().velocity.x, 300.0);
}

#[test]
fn a_direction_key_tapped_twice_dashes_and_then_sprints() {
    let mut bout = Bout::fencer();
    bout.tap(Left).wait(4).hold(Left).wait(40);
    assert_eq!((bout.hero_moves(), bout.hero().velocity.x), (vec!["dart".into()], -600.0));
}

#[test]
fn a_stick_flicked_twice_does_not_dash() {
    let mut bout = Bout::fencer();
    for _ in 0..2 {
        bout.input.players[0].tilt = 255;
        bout.tap(Left).wait(2);
    }
    assert!(bout.hero_moves().is_empty());
}

#[test]
fn the_height_of_a_jump_follows_the_button() {
    let held = jump_height(Bout::fencer().hold(Jump));
    let tapped = jump_height(Bout::fencer().tap(Jump));
    assert!(tapped > 20.0 && held > tapped * 2.0, "held {held}, tapped {tapped}");
}

#[test]
fn a_jump_works_for_the_coyote_time_after_an_edge_and_no_longer() {
    let jumps_after = |ticks: u32| {
        let mut bout = Bout::fencer().at(780.0, 450.0);
        bout.hold(Right).until(|bout| !bout.hero().is_grounded());
        bout.wait(ticks - 1).tap(Jump).hero().velocity.y < 0.0
    };
    let coyote = Bout::fencer().content.rules.input.coyote.0;
    assert_eq!((jumps_after(coyote), jumps_after(coyote + 1)), (true, false));
}

#[test]
fn a_jump_pressed_just_before_landing_happens_on_landing() {
    let mut bout = Bout::fencer().at(2000.0, 300.0);
    bout.until(|bout| bout.hero().position.y > 560.0);
    assert!(bout.tap(Jump).wait(5).hero().velocity.y < 0.0);
}

#[test]
fn a_platform_is_jumped_through_stood_on_and_dropped_through() {
    let mut bout = Bout::fencer().at(600.0, 600.0);
    assert_eq!(bout.hold(Jump).wait(90).hero().position.y, 450.0);
    assert_eq!(bout.tap(Down).wait(40).hero().position.y, 600.0);
    assert_eq!(bout.tap(Down).wait(40).hero().position.y, 600.0, "nobody drops through the ground");
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_from_a_few_times() {
    let mut bout = Bout::fencer().at(30.0, -1500.0);
    let physics = &bout.content.rules.physics;
    bout.hold(Left).wait(30);
    assert_eq!(
        (bout.hero().footing, bout.hero().velocity.y),
        (Footing::Wall(Facing::Left), physics.wall_slide)
    );
    let kicks_off = |bout: &mut Bout| {
        bout.until(|bout| matches!(bout.hero().footing, Footing::Wall(_)) && bout.hero().velocity.y > 0.0);
        let velocity = bout.tap(Jump).hero().velocity;
        velocity.x > 0.0 && velocity.y < 0.0
    };
    assert!((0..physics.wall_jumps).all(|_| kicks_off(&mut bout)));
    assert!(!kicks_off(&mut bout));
}

#[test]
fn a_dash_is_safe_only_at_first_and_a_dodge_earns_flow() {
    let dash_before_blow = |ticks: u32| {
        let mut bout = Bout::fencer().against("dummy", 300.0);
        bout.enemy_begins("smash").wait(30 - ticks).tap(Dash).wait(20);
        (
            bout.damage_to(0).len(),
            bout.count(|event| matches!(event, Event::Flow { cause: FlowCause::Dodge, .. })),
        )
    };
    assert_eq!([0, 7, 8].map(dash_before_blow), [(0, 1), (0, 1), (1, 0)]);
}

#[test]
fn there_is_one_dash_for_each_time_in_the_air() {
    let mut bout = Bout::fencer().at(2000.0, -1900.0);
    bout.tap(Dash).wait(40).tap(Dash).wait(20);
    assert_eq!(bout.hero_moves().len(), 1);
    bout.until(|bout| bout.hero().is_grounded());
    assert_eq!(bout.tap(Dash).hero_moves().len(), 2);
}

#[test]
fn a_slide_goes_under_a_high_blow_and_sweeps_through_the_foe() {
    let mut bout = Bout::fencer().against("dummy", 280.0);
    bout.enemy_begins("jab").hold(Right).wait(24).tap(Down).wait(40);
    assert_eq!((bout.damage_to(0), bout.damage_to(1)), (vec![], vec![16.0]));
    assert!(bout.hero().position.x > bout.enemy(1).position.x);
}

#[test]
fn walking_into_a_foe_neither_passes_it_nor_shoves_it() {
    let mut bout = Bout::fencer().against("dummy", 100.0);
    bout.hold(Right).wait(90);
    assert_near(bout.enemy(1).position.x, 2100.0, 0.1);
    assert_near(bout.hero().position.x, 2060.0 - bout.content.rules.physics.elbow_room, 0.1);
}
