//! Minnow in the dark.

use paperwick_api::event::Event;
use paperwick_api::input::Action::{Attack, Mechanic, PowderMoth, Right};
use paperwick_query::abilities::readout;
use paperwick_state::fighter::{Driver, Facing};

use super::{blow, play, written};
use crate::bout::{Bout, CONTENT};

fn doused(mut bout: Bout) -> Bout {
    bout.tap(Mechanic).until(|bout| bout.hero().is_hidden());
    bout
}

#[test]
fn the_strike_that_relights_minnow_is_critical_and_the_next_is_not() {
    let mut bout = doused(play("minnow").against("dummy", 80.0));
    bout.tap(Attack).until(|bout| bout.damage_to(1).len() == 1);
    assert!(!bout.hero().is_hidden());
    bout.tap(Attack).until(|bout| bout.damage_to(1).len() == 2);
    assert_eq!(
        bout.damage_to(1),
        [blow("minnow_1").damage * written("minnow", "critical"), blow("minnow_2").damage]
    );
    assert_eq!(bout.mechanics(), ["douse", "critical"]);
}

#[test]
fn a_mind_neither_follows_nor_attacks_her_until_she_relights() {
    let mut bout = doused(play("minnow").against("dummy", 500.0));
    bout.fight.fighters[1].driver = Driver::default();
    let (stood, attacks) = (bout.enemy(1).position, |event: &Event| matches!(event, Event::Token { .. }));
    bout.until(|bout| bout.hero().marks.statuses[0].time.is_some_and(|(left, _)| left.0 == 1));
    assert_eq!((bout.enemy(1).position, bout.count(attacks)), (stood, 0));
    bout.until(|bout| !bout.damage_to(0).is_empty());
}

#[test]
fn in_the_dark_she_slips_past_a_shield_and_it_does_not_turn() {
    let mut bout = doused(play("minnow").against("shutter", 150.0));
    bout.fight.fighters[1].driver = Driver::default();
    bout.hold(Right).wait(90);
    assert!(bout.hero().position.x > bout.enemy(1).position.x + 100.0);
    assert_eq!(bout.enemy(1).facing, Facing::Left);
}

#[test]
fn a_hurt_or_an_art_relights_her_with_nothing_gained() {
    let mut hurt = doused(play("minnow").against("dummy", 80.0));
    hurt.enemy_begins("smash").until(|bout| !bout.damage_to(0).is_empty());
    let mut cast = doused(play("minnow"));
    cast.tap(PowderMoth).until(|bout| !bout.fight.hazards.is_empty());
    for bout in [hurt, cast] {
        assert_eq!(
            (
                bout.hero().is_hidden(),
                bout.hero().timers.cooldowns[paperwick_content::schema::MECHANIC_SLOT].0
            ),
            (false, written("minnow", "cooldown") as u32)
        );
    }
}

#[test]
fn the_dark_runs_out_and_the_hud_counts_it_down_and_back() {
    let mut bout = doused(play("minnow"));
    let shown = |bout: &Bout| readout(bout.hero(), &CONTENT).map(|it| (it.lit, it.gauge)).unwrap();
    assert_eq!(shown(&bout), (true, 1.0));
    assert_eq!(bout.until(|bout| !bout.hero().is_hidden()), written("minnow", "lasts") as u32);
    assert_eq!(shown(&bout), (false, 0.0));
    assert!(!bout.tap(Mechanic).wait(30).hero().is_hidden());
    assert_eq!(shown(bout.wait(written("minnow", "cooldown") as u32)), (false, 1.0));
}
