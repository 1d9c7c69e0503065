//! Which finisher a kill gets, and what becomes of the body.

use crate::bout::{Bout, CONTENT, assert_near};
use paperwick_api::event::{Event, Finisher, Finisher::*};
use paperwick_api::input::Action::{self, *};
use paperwick_api::time::Ticks;
use paperwick_content::schema::extent;
use paperwick_state::fighter::{Act, Reel};
use paperwick_state::random::{Random, Stream};
use std::collections::BTreeSet;

fn finishers(bout: &Bout) -> Vec<Finisher> {
    bout.find(|_, event| if let Event::Finisher { kind, .. } = event { Some(kind) } else { None })
}

/// Every finisher that one press leads to, over many seeds.
fn outcomes(stage: impl Fn() -> Bout<'static>, action: Action) -> BTreeSet<Finisher> {
    let kill = |seed| {
        let mut bout = stage();
        bout.fight.random = Random::new(seed, Stream::Fight);
        bout.wait(1).tap(action).until(|bout| bout.fight.tally.kills == 1);
        finishers(&bout)[0]
    };
    (0..40).map(kill).collect()
}

fn frail(x: f32, y: f32, offset: f32) -> Bout<'static> {
    Bout::heron().at(x, y).against("tatter", offset).weakened(1.0)
}

fn broken(kind: &str, x: f32, y: f32) -> Bout<'static> {
    let mut bout = Bout::heron().at(x, y).against(kind, 180.0);
    bout.fight.fighters[1].act = Act::Reel { why: Reel::Broken, age: Ticks::ZERO, length: Ticks(10) };
    bout
}

#[test]
fn a_kill_gets_a_finisher_that_fits_its_blow_and_its_place() {
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 100.0), Attack), [Topped, Halved].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 100.0), Heavy), [RunThrough].into());
    assert!(outcomes(|| frail(3750.0, 600.0, 100.0), Attack).is_superset(&[Pasted, Tacked].into()));
    assert_eq!(outcomes(|| frail(2000.0, 420.0, 20.0), Heavy), [Staked].into());
    assert_eq!(outcomes(|| frail(2000.0, 200.0, 120.0), Heavy), [Crumpled].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 300.0), PowderMoth), [Flared].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 300.0), IndigoTide), [Pulped].into());
    assert!(outcomes(|| frail(2000.0, 600.0, 300.0), Kitestring).contains(&Snuffed));
}

#[test]
fn an_attack_on_a_broken_foe_performs_a_finisher_that_kills_it_from_full_health() {
    assert_eq!(outcomes(|| broken("drum", 2000.0, 600.0), Attack), [Topped, Halved, Snuffed].into());
    assert!(outcomes(|| broken("drum", 2000.0, 600.0), Heavy).contains(&RunThrough));
    assert_eq!(outcomes(|| broken("drum", 2000.0, 400.0), Attack), [Staked].into());
    assert_eq!(outcomes(|| broken("drum", 2000.0, 400.0), Heavy), [Crumpled].into());
    assert_eq!(broken("drum", 2000.0, 400.0).wait(1).tap(Heavy).hero_moves(), ["finish_crumpled"]);
}

#[test]
fn a_finisher_takes_only_a_share_of_a_boss_and_ends_its_opening() {
    let mut bout = broken("effigy", 2000.0, 600.0);
    bout.fight.fighters[1].posture.now = 250.0;
    bout.tap(Attack).wait(40);
    assert_near(bout.enemy(1).health.share(), 1.0 - CONTENT.finishers.boss_share, 1e-4);
    assert!(!bout.enemy(1).is_broken() && bout.enemy(1).posture.now == 0.0);
}

#[test]
fn a_finisher_that_was_just_shown_is_less_likely() {
    let halved = |shown: &[Finisher]| {
        let kill = |&seed: &u64| {
            let mut bout = frail(2000.0, 600.0, 100.0);
            bout.fight.random = Random::new(seed, Stream::Fight);
            bout.fight.recent_finishers.extend(shown.iter().copied());
            finishers(bout.tap(Attack).wait(8)) == [Halved]
        };
        (0..200).filter(kill).count()
    };
    assert!(halved(&[Halved]) * 2 < halved(&[]) && halved(&[]) < halved(&[Topped]));
}

/// A Tatter just cut in two by whatever `strike` does.
fn halves(strike: impl Fn(&mut Bout)) -> Bout<'static> {
    let halve = |seed| {
        let mut bout = frail(2000.0, 600.0, 110.0);
        bout.fight.random = Random::new(seed, Stream::Fight);
        strike(&mut bout);
        bout.until(|bout| bout.fight.tally.kills == 1);
        (finishers(&bout) == [Halved]).then_some(bout)
    };
    (0..100).find_map(halve).unwrap()
}

#[test]
fn the_cut_follows_the_blade_and_each_half_is_the_real_paper_on_its_side() {
    let mut falling = halves(|bout| _ = bout.tap(Attack));
    let sliding = halves(|bout| _ = bout.hold(Right).wait(6).tap(Down));
    let cut = falling.fight.remains[0].cut;
    assert!(cut.normal.x.abs() > 0.6, "a falling cut is steep: {cut:?}");
    assert!(cut.normal.angle_to(sliding.fight.remains[0].cut.normal).abs() > 0.1);

    falling.until(|bout| bout.fight.remains[0].pieces.iter().all(|piece| piece.stiff.is_some()));
    for (piece, side) in falling.fight.remains[0].pieces.iter().zip([cut.normal, -cut.normal]) {
        let stiff = piece.stiff.unwrap();
        let outline = stiff.hull.map(|point| point + stiff.middle - cut.through);
        assert_near(extent(&outline, -side), 0.0, 0.01);
        assert!(extent(&outline, side) > 8.0);
    }
}

#[test]
fn a_body_rests_on_the_highest_platform_no_more_than_16_pixels_above_it() {
    let rests_on = |x: f32, y: f32| {
        let mut bout = frail(2000.0, 600.0, 100.0);
        bout.tap(Heavy).until(|bout| bout.fight.tally.kills == 1);
        let body = &mut bout.fight.remains[0].pieces[0];
        body.position = paperwick_api::vec2(x, y);
        let rests = bout.wait(300).find(|_, event| {
            if let Event::Rest { y, surface_y, .. } = event { Some((y, surface_y)) } else { None }
        });
        let [(y, surface_y)] = rests[..] else { panic!("{rests:?}") };
        assert_eq!(y, surface_y);
        y
    };
    // The yard's platform spans 400 to 800 at y = 450, over ground at 600.
    assert_eq!(
        [rests_on(600.0, 100.0), rests_on(600.0, 466.0), rests_on(600.0, 467.0), rests_on(900.0, 100.0)],
        [450.0, 450.0, 600.0, 600.0]
    );
}
