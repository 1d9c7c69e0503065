//! Skill pays: how far each bot gets on medium, over 20 seeds.

use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::time::Ticks;
use paperwick_state::fight::Fight;

use crate::bout::{Bout, CONTENT, bot, played};
use crate::shipped::SHIPPED;

fn twenty_runs(kind: BotKind) -> Vec<Fight> {
    const HOUR: u32 = 60 * 60 * 60;
    let runs: Vec<Fight> = (1..=20)
        .map(|seed| played(&SHIPPED, kind, &MatchSetup { seed, ..MatchSetup::default() }, HOUR).fight)
        .collect();
    assert!(runs.iter().all(|fight| fight.over), "{kind:?} must fall in the end");
    runs
}

fn median_wave(runs: &[Fight]) -> f32 {
    let mut waves: Vec<u32> = runs.iter().map(|fight| fight.waves.wave).collect();
    waves.sort_unstable();
    (waves[9] + waves[10]) as f32 / 2.0
}

#[test]
fn idle_falls_in_wave_1_the_masher_by_wave_3_and_the_novice_from_3_to_6() {
    let [idle, masher, novice] =
        [BotKind::Idle, BotKind::Masher, BotKind::Novice].map(|kind| median_wave(&twenty_runs(kind)));
    assert!(idle == 1.0 && masher <= 3.0 && (3.0..=6.0).contains(&novice), "{idle}, {masher}, {novice}");
}

#[test]
fn the_expert_reaches_wave_9_and_shows_all_ten_finishers_with_none_over_35_percent() {
    let runs = twenty_runs(BotKind::Expert);
    assert!(median_wave(&runs) >= 9.0, "{}", median_wave(&runs));
    let kills: u32 = runs.iter().map(|fight| fight.tally.kills).sum();
    for (finisher, _) in CONTENT.finishers.all() {
        let shown: u32 = runs
            .iter()
            .map(|fight| fight.tally.times_shown(paperwick_api::id::FinisherId::named(finisher)))
            .sum();
        assert!(shown > 0 && shown * 100 <= kills * 35, "{finisher:?}: {shown} of {kills}");
    }
}

#[test]
fn the_expert_can_clear_wave_1000() {
    let bout = played(
        &SHIPPED,
        BotKind::Expert,
        &MatchSetup { wave: 1000, invincible: true, ..MatchSetup::default() },
        6000,
    );
    assert_eq!(bout.count(|event| matches!(event, Event::Wave { wave: 1001, .. })), 1);
}

#[test]
fn a_bot_cannot_answer_what_it_has_not_yet_seen() {
    for (kind, late) in [(BotKind::Novice, 21), (BotKind::Expert, 14)] {
        let (mut bout, mut bot) = (Bout::heron(), bot(kind, 1));
        (0..60).for_each(|_| _ = crate::bout::presses(&mut bot, &bout.wait(1).fight, &CONTENT));
        bout = bout.against("dummy", 500.0);
        bout.fight.fighters[0].timers.cooldowns.fill(Ticks(1000));
        let waited = (0..).find(|_| {
            crate::bout::presses(&mut bot, &bout.wait(1).fight, &CONTENT).held.contains(Action::Right)
        });
        assert_eq!(waited, Some(late), "{kind:?}");
    }
}
