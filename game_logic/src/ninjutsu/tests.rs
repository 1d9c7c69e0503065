//! Holds the five arts to their fixed numbers, by casting them.

use paperwick_api::event::{Art, Event};
use paperwick_api::id::{FighterId, HazardId};
use paperwick_api::input::Action::*;
use paperwick_state::fighter::Stun;
use strum::VariantArray;

use crate::bout::{Bout, CONTENT, assert_near};

fn dummies(offsets: &[f32]) -> Bout<'static> {
    offsets.iter().fold(Bout::heron(), |bout, &offset| bout.against("dummy", offset))
}

/// The tick, victim and amount of each damage from a source.
fn dealt(bout: &Bout, by: &str) -> Vec<(u32, u32, f32)> {
    bout.find(|tick, event| match event {
        Event::Damage { to, source, amount, .. } if source == *by => Some((tick, to.0, amount)),
        _ => None,
    })
}

fn casts(bout: &Bout) -> usize {
    bout.count(|event| matches!(event, Event::Art { .. }))
}

#[test]
fn kitestring_flies_level_at_1050_pixels_a_second() {
    let mut bout = Bout::heron().at(2000.0, 200.0);
    bout.tap(Kitestring).until(|bout| bout.hero().velocity.x > 0.0);
    let from = bout.hero().position;
    let flown = bout.wait(12).hero().position - from;
    assert_near(flown.x, 1050.0 * 0.2, 0.01);
    assert_eq!(flown.y, 0.0);
}

#[test]
fn kitestring_deals_85_then_65_then_45_to_each_in_the_order_that_they_stand() {
    let mut bout = dummies(&[400.0, 200.0, 100.0, 300.0, -100.0]);
    let hits: Vec<_> = dealt(bout.tap(Kitestring).wait(90), "kitestring")
        .iter()
        .map(|&(_, to, amount)| (to, amount))
        .collect();
    assert_eq!(hits, [(3, 85.0), (2, 65.0), (4, 45.0), (1, 45.0)]);
}

#[test]
fn kitestring_binds_for_850_ms() {
    let mut bout = dummies(&[100.0]);
    bout.tap(Kitestring).until(|bout| bout.enemy(1).is_stunned(Stun::Bound));
    let hit_stop = bout.fight.freeze.0;
    assert_eq!(bout.until(|bout| !bout.enemy(1).is_stunned(Stun::Bound)) - hit_stop, 51);
}

#[test]
fn the_powder_moth_flies_at_720_and_flutters_by_6_sin_15_t() {
    let mut bout = Bout::heron();
    bout.tap(PowderMoth).until(|bout| !bout.fight.hazards.is_empty());
    for _ in 0..30 {
        let moth = bout.wait(1).fight.hazards[0];
        let (flown, time) = (moth.at - moth.from, moth.age.seconds());
        assert_near(flown.x, 720.0 * time, 0.01);
        assert_near(flown.y, 6.0 * (15.0 * time).sin(), 0.01);
    }
}

#[test]
fn the_powder_moths_burst_falls_off_with_distance_and_ends_at_110() {
    let mut bout = dummies(&[400.0, 480.0, 550.0]);
    bout.tap(PowderMoth).until(|bout| !bout.damage_to(1).is_empty());
    let burst = bout
        .moments
        .iter()
        .find(|moment| moment.cue == paperwick_api::id::CueId::named("powder_moth_burst"))
        .unwrap()
        .at;
    for id in 1..=3 {
        let distance = bout.enemy(id).position.x - 20.0 - burst.x;
        assert_eq!(bout.damage_to(id).len(), usize::from(id < 3), "at {distance}");
        assert_eq!(distance <= 110.0, id < 3);
        bout.damage_to(id)
            .iter()
            .for_each(|&amount| assert_near(amount, 75.0 * (1.0 - distance / 165.0), 0.01));
    }
}

#[test]
fn the_tide_lives_1600_ms_and_crosses_the_screen() {
    let mut bout = Bout::heron();
    bout.tap(IndigoTide).until(|bout| !bout.fight.hazards.is_empty());
    assert!(bout.wait(94).fight.hazards[0].at.x - 2000.0 > 1200.0);
    assert!(bout.wait(1).fight.hazards.is_empty());
}

#[test]
fn the_tide_grows_from_102_to_162_pixels_high() {
    let tide = &CONTENT.hazards[HazardId::named("indigo_tide")];
    [(0.0, 102.0), (48.0, 132.0), (96.0, 162.0)]
        .iter()
        .for_each(|&(age, height)| assert_near(tide.area.height * tide.swell_at(age), height, 0.001));
    // The yard's platform is 150 above the ground, so only a tide that has run far reaches it.
    let reaches_from = |x: f32| {
        let mut bout = Bout::heron().at(x, 600.0).against("dummy", 600.0 - x);
        bout.fight.fighters[1].position.y = 450.0;
        !dealt(bout.tap(Left).tap(IndigoTide).wait(130), "indigo_tide").is_empty()
    };
    assert_eq!([reaches_from(1000.0), reaches_from(1750.0)], [false, true]);
}

#[test]
fn the_tide_deals_70_twice_220_ms_apart_and_soaks_for_8_every_500_ms_for_3500_ms() {
    let mut bout = dummies(&[300.0]);
    bout.tap(IndigoTide).wait(500);
    let [(first, _, 70.0), (second, _, 70.0)] = dealt(&bout, "indigo_tide")[..] else {
        panic!("{:?}", bout.events)
    };
    assert_eq!(second - first, 14);
    assert_eq!(dealt(&bout, "soak"), (1..=7).map(|nth| (first + 30 * nth, 1, 8.0)).collect::<Vec<_>>());
}

#[test]
fn crease_needs_60_flow_and_strikes_everyone_on_screen_and_nobody_else() {
    assert_eq!(casts(dummies(&[100.0]).with_flow(59.9).tap(Crease).wait(20)), 0);
    let mut bout = dummies(&[-620.0, 100.0, 620.0, 700.0, -700.0]).with_flow(60.0);
    let struck: Vec<u32> = dealt(bout.tap(Crease).wait(90), "crease").iter().map(|&(_, to, _)| to).collect();
    assert_eq!(struck, [1, 2, 3]);
    assert!(bout.events.contains(&(0, Event::Art { id: FighterId(0), kind: Art::Crease, flow: 60.0 })));
}

#[test]
fn in_shadowplay_any_hit_kills_a_common_enemy_but_not_a_boss_or_one_of_the_five() {
    let survives = |kind: &str, wait: u32| {
        let mut bout = Bout::heron().against(kind, 110.0);
        bout.tap(Shadowplay).wait(wait).tap(Attack).wait(30);
        assert_eq!(bout.damage_to(1).len(), 1);
        bout.fight.fighters.len() == 2
    };
    assert_eq!(
        ["drum", "shutter", "effigy", "heron"].map(|kind| survives(kind, 30)),
        [false, false, true, true]
    );
    assert!(survives("drum", CONTENT.hazards[HazardId::named("shadowplay")].lasts.0 + 20));
}

#[test]
fn no_art_can_be_cast_again_until_its_cooldown_is_over() {
    for &art in Art::VARIANTS {
        let mut bout = Bout::heron().with_flow(100.0);
        bout.tap(art.action());
        let waited = (1..).find(|_| {
            bout.fight.fighters[0].flow.level = 100.0;
            casts(bout.tap(art.action())) == 2
        });
        let (cooldown, lasts) = (
            CONTENT.arts.on(art).unwrap().cooldown.0,
            CONTENT.hazards[HazardId::named("shadowplay")].lasts.0,
        );
        let expected = cooldown + if art == Art::Shadowplay { lasts } else { 0 };
        assert!(
            waited.is_some_and(|waited| (expected..expected + 12).contains(&waited)),
            "{art:?} after {waited:?}"
        );
    }
}
