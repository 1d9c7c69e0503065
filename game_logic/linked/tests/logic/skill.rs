//! Skill pays: how far each bot gets on medium.

use paperwick_api::event::{Event, Role};
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::time::Ticks;
use paperwick_content::Content;

use crate::bout::{Bout, CONTENT, bot, name, played};
use crate::shipped::{FIVE, SHIPPED, SHIPPED_FILES};

/// The expert's runs are long, and far from any bound, so it has fewer.
fn runs_of<'a>(content: &'a Content, kind: BotKind, fighter: &str) -> Vec<Bout<'a>> {
    let count = if kind == BotKind::Expert { 6 } else { 20 };
    const HOUR: u32 = 60 * 60 * 60;
    let setup = |seed| MatchSetup { fighter: name(fighter), seed, ..MatchSetup::default() };
    let runs = Vec::from_iter((1..=count).map(|seed| played(content, kind, &setup(seed), HOUR)));
    assert!(runs.iter().all(|bout| bout.fight.over), "{kind:?} must fall in the end");
    runs
}

fn median(values: impl Iterator<Item = u32>) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    (values[values.len() / 2 - 1] + values[values.len() / 2]) as f32 / 2.0
}

fn median_wave(runs: &[Bout]) -> f32 {
    median(runs.iter().map(|bout| bout.fight.waves.wave))
}

#[test]
fn idle_falls_in_wave_1_the_masher_by_wave_3_and_the_novice_from_4_to_7() {
    for fighter in FIVE {
        let [idle, masher, novice] = [BotKind::Idle, BotKind::Masher, BotKind::Novice]
            .map(|kind| median_wave(&runs_of(&SHIPPED, kind, fighter)));
        let is_in_order = idle == 1.0 && masher <= 3.0 && (4.0..=7.0).contains(&novice);
        assert!(is_in_order, "{fighter}: {idle}, {masher}, {novice}");
    }
}

#[test]
fn the_expert_reaches_wave_10_and_at_most_half_as_far_without_its_parry() {
    let mut files = SHIPPED_FILES.clone();
    crate::open_rules::set(&mut files, "bots.ron", &["expert", "parries"], "false");
    let unguarded = crate::bout::load(&files);
    for fighter in FIVE {
        let runs = runs_of(&SHIPPED, BotKind::Expert, fighter);
        let (with, without) =
            (median_wave(&runs), median_wave(&runs_of(&unguarded, BotKind::Expert, fighter)));
        assert!(with >= 10.0 && without <= with / 2.0, "{fighter}: {with}, {without}");
        let scored = |least: u8| -> usize {
            let is_it = |event: &Event| matches!(event, Event::Score { rank, .. } if *rank >= least);
            runs.iter().map(|bout| bout.count(is_it)).sum()
        };
        assert!(
            (30..=70).contains(&(scored(5) * 100 / scored(0))),
            "{fighter}: {} of {}",
            scored(5),
            scored(0)
        );
        let effigy = median(runs.iter().map(|bout| {
            let spawned =
                bout.find(|tick, it| matches!(it, Event::Spawn { role: Role::Boss, .. }).then_some(tick));
            let fourth = bout.find(|tick, it| matches!(it, Event::Wave { wave: 4, .. }).then_some(tick));
            fourth.first().map_or(u32::MAX / 2, |end| end - spawned[0] - SHIPPED.director.lull.0)
        }));
        assert!(effigy >= 20.0 * 60.0, "the first Effigy takes {fighter} {effigy} ticks");
    }
}

#[test]
fn the_expert_shows_all_ten_finishers_with_none_over_35_percent() {
    let runs = runs_of(&SHIPPED, BotKind::Expert, "heron");
    let kills: u32 = runs.iter().map(|bout| bout.fight.tally.kills).sum();
    for (finisher, _) in CONTENT.finishers.all() {
        let id = paperwick_api::id::FinisherId::named(finisher);
        let shown: u32 = runs.iter().map(|bout| bout.fight.tally.times_shown(id)).sum();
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
