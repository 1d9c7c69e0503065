//! Which finisher a kill gets.

use std::collections::BTreeSet;

use paperwick_api::event::Event;
use paperwick_api::id::FinisherId;
use paperwick_api::input::Action;
use paperwick_api::input::Action::*;
use paperwick_api::time::Ticks;
use paperwick_state::fighter::{Act, Stun};
use paperwick_state::random::{Random, Stream};

use crate::bout::{Bout, CONTENT, assert_near};

const PASTED: FinisherId = FinisherId::named("pasted");
const TACKED: FinisherId = FinisherId::named("tacked");
const STAKED: FinisherId = FinisherId::named("staked");
const CRUMPLED: FinisherId = FinisherId::named("crumpled");
const TOPPED: FinisherId = FinisherId::named("topped");
const HALVED: FinisherId = FinisherId::named("halved");
const SNUFFED: FinisherId = FinisherId::named("snuffed");
const RUN_THROUGH: FinisherId = FinisherId::named("run_through");
const FLARED: FinisherId = FinisherId::named("flared");
const PULPED: FinisherId = FinisherId::named("pulped");

fn finishers(bout: &Bout) -> Vec<FinisherId> {
    bout.find(
        |_, event| {
            if let Event::Finisher { kind, .. } = event { Some(FinisherId::named(&kind)) } else { None }
        },
    )
}

/// Every finisher that one press leads to, over many seeds.
fn outcomes(stage: impl Fn() -> Bout<'static>, action: Action) -> BTreeSet<FinisherId> {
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
    bout.fight.fighters[1].act = Act::Stun { why: Stun::Broken, age: Ticks::ZERO, length: Ticks(10) };
    bout
}

#[test]
fn a_kill_gets_a_finisher_that_fits_its_blow_and_its_place() {
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 100.0), Attack), [TOPPED, HALVED].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 100.0), Heavy), [RUN_THROUGH].into());
    assert!(outcomes(|| frail(3750.0, 600.0, 100.0), Attack).is_superset(&[PASTED, TACKED].into()));
    assert_eq!(outcomes(|| frail(2000.0, 420.0, 20.0), Heavy), [STAKED].into());
    assert_eq!(outcomes(|| frail(2000.0, 200.0, 120.0), Heavy), [CRUMPLED].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 300.0), PowderMoth), [FLARED].into());
    assert_eq!(outcomes(|| frail(2000.0, 600.0, 300.0), IndigoTide), [PULPED].into());
    assert!(outcomes(|| frail(2000.0, 600.0, 300.0), Kitestring).contains(&SNUFFED));
}

#[test]
fn an_attack_on_a_broken_foe_performs_a_finisher_that_kills_it_from_full_health() {
    assert_eq!(outcomes(|| broken("drum", 2000.0, 600.0), Attack), [TOPPED, HALVED, SNUFFED].into());
    assert!(outcomes(|| broken("drum", 2000.0, 600.0), Heavy).contains(&RUN_THROUGH));
    assert_eq!(outcomes(|| broken("drum", 2000.0, 400.0), Attack), [STAKED].into());
    assert_eq!(outcomes(|| broken("drum", 2000.0, 400.0), Heavy), [CRUMPLED].into());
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
    let halved = |shown: &[FinisherId]| {
        let kill = |&seed: &u64| {
            let mut bout = frail(2000.0, 600.0, 100.0);
            bout.fight.random = Random::new(seed, Stream::Fight);
            bout.fight.recent_finishers.extend(shown.iter().copied());
            finishers(bout.tap(Attack).wait(8)) == [HALVED]
        };
        (0..200).filter(kill).count()
    };
    assert!(halved(&[HALVED]) * 2 < halved(&[]) && halved(&[]) < halved(&[TOPPED]));
}
