//! Old Catfish's oar.

use paperwick_api::event::Event;
use paperwick_api::input::Action::{Attack, Heavy, Mechanic};
use paperwick_state::fighter::Stun;

use super::{blow, play, written};
use crate::bout::Bout;

fn carom() -> f32 {
    written("catfish", "carom.damage")
}

fn skittles() -> Bout<'static> {
    play("catfish").against("dummy", 150.0).against("dummy", 400.0).against("dummy", 520.0)
}

#[test]
fn a_full_heave_bats_one_foe_through_the_others() {
    let mut bout = skittles();
    bout.hold_to_full().release(Mechanic).wait(100);
    let dealt = [1, 2, 3].map(|id| bout.damage_to(id));
    assert_eq!(dealt, [[blow("catfish_bat").damage], [carom()], [carom()]]);
    assert_eq!(bout.mechanics(), ["heave", "bat", "carom", "carom"]);
    assert!(!bout.enemy(1).is_flung());
}

#[test]
fn a_heave_let_go_early_bats_nobody() {
    let mut bout = skittles();
    bout.tap(Mechanic).wait(100);
    assert_eq!([1, 2].map(|id| bout.damage_to(id).len()), [1, 0]);
}

#[test]
fn one_that_the_blow_kills_still_flies_before_it_falls() {
    let mut bout = skittles();
    bout.fight.fighters[1].health.now = 1.0;
    bout.hold_to_full().release(Mechanic).wait(140);
    assert_eq!(bout.damage_to(2), [carom()]);
    assert_eq!((bout.count(|event| matches!(event, Event::Finisher { .. })), bout.fight.tally.kills), (1, 1));
}

#[test]
fn a_wall_hurts_one_that_is_batted_into_it() {
    let mut bout = play("catfish").at(3600.0, 600.0).against("dummy", 150.0);
    bout.hold_to_full().release(Mechanic).wait(100);
    assert_eq!(bout.damage_to(1), [blow("catfish_bat").damage, carom()]);
}

#[test]
fn his_swing_goes_on_through_a_hit_unless_one_of_the_five_strikes_to_break_guards() {
    let swings_through = |answer| {
        let mut bout = play("catfish").against_rival("fencer", 150.0);
        bout.rival_taps(answer).tap(Heavy).until(|bout| !bout.damage_to(0).is_empty());
        !bout.hero().is_stunned(Stun::Hurt) && !bout.wait(40).damage_to(1).is_empty()
    };
    assert_eq!([Attack, Heavy].map(swings_through), [true, false]);
}
