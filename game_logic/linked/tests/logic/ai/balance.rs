//! A cheap version of `paperwick balance`: single rounds, judged by the health left, with wide margins.

use paperwick_api::setup::{BotKind, Difficulty, MatchSetup};

use super::{FIVE, duel, round};
use crate::bout::CONTENT;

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

#[test]
fn on_hard_no_fighter_far_outdoes_the_other_four_and_no_duel_stalls() {
    let mut leads = [0.0; FIVE.len()];
    for (first, second) in
        (0..FIVE.len()).flat_map(|a| (0..FIVE.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let lead = lead(BotKind::Hard, &duel(FIVE[first], FIVE[second], (first * 5 + second) as u64)) / 8.0;
        (leads[first], leads[second]) = (leads[first] + lead, leads[second] - lead);
    }
    assert!(leads.iter().all(|lead| lead.abs() < 0.55), "{FIVE:?}: {leads:?}");
}
