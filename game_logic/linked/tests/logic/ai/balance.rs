//! A short `paperwick balance` of the shipped game.

use paperwick_api::setup::{BotKind, Difficulty, MatchSetup};
use paperwick_query::modes;

use super::{FIVE, duel, round};
use crate::bout::{CONTENT, played};
use crate::shipped::SHIPPED;

/// From -1, the first player fell without landing a blow, to 1.
fn lead(bot: BotKind, setup: &MatchSetup) -> f32 {
    let fight = round(bot, setup, CONTENT.modes.duel.length.0).fight;
    assert!(fight.fighters.iter().any(|fighter| !fighter.is_standing()), "it stalled: {setup:?}");
    fight.fighters[0].health.share() - fight.fighters[1].health.share()
}

#[test]
fn each_level_beats_the_one_below_and_hard_beats_the_masher() {
    let ladder = [
        (BotKind::Hard, Difficulty::Medium, 1.0),
        (BotKind::Medium, Difficulty::Easy, 1.0),
        (BotKind::Masher, Difficulty::Hard, -1.0),
    ];
    for (bot, difficulty, expected) in ladder {
        let mirrors = FIVE
            .into_iter()
            .cycle()
            .zip(1..=10)
            .map(|(it, seed)| MatchSetup { difficulty, ..duel(it, it, seed) });
        let mean = mirrors.map(|setup| lead(bot, &setup)).sum::<f32>() / 10.0;
        assert!(mean * expected > 0.1, "{bot:?} against {difficulty:?}: {mean}");
    }
}

/// Of 60 duels, a pairing that is truly within 40 to 60% is seldom outside 25 to 75%.
#[test]
fn on_hard_no_pairing_is_lopsided_and_no_fighter_outdoes_the_other_four() {
    const DUELS: u64 = 60;
    let mut shares = [0.0; FIVE.len()];
    for (first, second) in (0..FIVE.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let has_won = |seed: &u64| {
            let fight =
                played(&SHIPPED, BotKind::Hard, &duel(FIVE[first], FIVE[second], *seed), 36_000).fight;
            assert!(fight.over, "{} against {} stalled on seed {seed}", FIVE[first], FIVE[second]);
            modes::outcome(&fight).winner == Some(0)
        };
        let share = (1..=DUELS).filter(has_won).count() as f32 / DUELS as f32;
        assert!((0.25..=0.75).contains(&share), "{} against {}: {share}", FIVE[first], FIVE[second]);
        (shares[first], shares[second]) = (shares[first] + share / 4.0, shares[second] + (1.0 - share) / 4.0);
    }
    assert!(shares.iter().all(|share| (0.4..=0.6).contains(share)), "{FIVE:?}: {shares:?}");
}
