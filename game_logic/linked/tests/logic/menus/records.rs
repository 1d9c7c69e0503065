//! What runs leave behind, and what the HUD and the results say of them.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::profile::{Category, Date};
use paperwick_api::setup::{BotKind, Difficulty};
use paperwick_state::tally::Hurt;

use super::*;

impl Player {
    /// Plays as a person who happens to press what the expert bot would.
    pub fn play_well_until(&mut self, done: impl Fn(&Self) -> bool) {
        let run = self.session.state.run.as_ref().unwrap();
        let setup = MatchSetup { bot: Some(BotKind::Expert), ..run.setup.clone() };
        let mut twin = Self::start(self.device, Profile::default(), Some(setup));
        while !done(self) {
            twin.wait(1);
            self.step(Input {
                players: twin.output.played.expect("the run goes on").players,
                ..Input::default()
            });
        }
    }

    fn has(&self, achievement: &str) -> bool {
        self.saved.progress.achievements.contains_key(achievement)
    }
}

#[test]
fn a_lost_run_is_entered_once_with_its_own_figures() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.play_well_until(|player| player.fight().tally.kills >= 3);
    player.pause();
    assert_eq!(
        player.saved.records.best_kills,
        player.fight().tally.kills,
        "a pause enters it, in case of a quit"
    );
    player.pause();
    player.lose();
    let (records, fight) = (&player.saved.records, player.fight());
    assert!(fight.score > 0 && fight.tally.best_flow > 0.0);
    assert_eq!((records.runs_played, records.best_runs.len(), records.last_played), (1, 1, Some(Date(NOW))));
    assert_eq!((records.best_score, records.best_wave), (fight.score, fight.waves.wave));
    assert_eq!(
        (records.best_combo, records.best_flow),
        (fight.tally.best_combo, fight.tally.best_flow as u32)
    );
    player.wait(60);
    assert!(player.reads().contains("New record") && player.heard.contains(&CueId::named("new_record")));
}

#[test]
fn the_table_keeps_the_best_eight_in_order_and_a_worse_run_lowers_nothing() {
    let mut player = Player::in_a_run(Device::Keyboard);
    for score in [50, 1900, 20, 700, 10, 300, 40, 800, 60, 30] {
        player.end_run_at(score);
        assert_eq!(player.reads().contains("New record"), [50, 1900].contains(&score));
        assert_eq!(player.reads().contains("1,200 short of your best"), score == 700);
        player.follow(&[Choice::Again]);
    }
    let scores: Vec<u64> = player.saved.records.best_runs.iter().map(|run| run.score).collect();
    assert_eq!(scores, [1900, 800, 700, 300, 60, 50, 40, 30]);
    assert_eq!((player.saved.records.best_score, player.saved.records.runs_played), (1900, 10));
}

#[test]
fn assisted_and_modded_runs_have_bests_and_tables_of_their_own() {
    let mut plain = Player::in_a_run(Device::Keyboard);
    plain.end_run_at(300);
    let earned = plain.saved.records.bests(Category::Plain);
    let ways = [
        (MatchSetup { invincible: true, ..MatchSetup::default() }, Category::Assisted),
        (MatchSetup { wave: 50, ..MatchSetup::default() }, Category::Assisted),
        (MatchSetup::default(), Category::Modded),
    ];
    for (setup, category) in ways {
        let mut player = Player::start(Device::Keyboard, plain.saved.clone(), Some(setup));
        player.is_modded = category == Category::Modded;
        for score in 9001..=9009 {
            player.end_run_at(score);
            player.follow(&[Choice::Again]);
        }
        let records = &player.saved.records;
        assert_eq!((records.bests(Category::Plain), records.runs(Category::Plain).count()), (earned, 1));
        assert_eq!((records.bests(category).score, records.runs(category).count()), (9009, 8));

        let mut reader = Player::start(Device::Keyboard, player.saved.clone(), None);
        reader.follow(&[Choice::Records]);
        reader.wait(40);
        assert!(reader.reads().contains("300") && !reader.reads().contains("9,009"));
        reader.go_to(Offer::Category(category));
        assert!(reader.reads().contains("9,009") && !reader.reads().contains("300"));
    }
}

#[test]
fn what_a_run_had_earned_before_an_edit_stands_and_it_earns_no_achievement_after() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.wait(1);
    player.fight_mut().score = 400;
    player.pause();
    player.pause();
    player.is_modded = true;
    tour::stage_a_great_run(player.fight_mut());
    player.wait(120);
    player.end_run_at(12_345_678);
    let records = &player.saved.records;
    assert_eq!((records.best_score, records.modded_bests.score, records.runs_played), (400, 12_345_678, 1));
    assert!(player.saved.progress.achievements.is_empty());
}

#[test]
fn restart_keeps_the_run_in_the_records_and_begins_another() {
    let mut player = Player::in_a_run(Device::Controller);
    player.wait(30);
    player.fight_mut().score = 250;
    player.pause();
    player.follow(&[Choice::Restart]);
    player.wait(1);
    assert_eq!((player.screen(), player.fight().tick.0, player.fight().score), (None, 1, 0));
    assert_eq!(player.saved.records.best_score, 250);
}

#[test]
fn what_another_game_has_saved_is_taken_up_between_runs_and_not_during_one() {
    let mut stored = Profile::default();
    stored.records.best_score = 41_250;
    let offer = || Input { stored: Some(Box::new(stored.clone())), ..Input::default() };
    let mut player = Player::in_a_run(Device::Keyboard);
    player.step(offer());
    assert!(!player.output.took_stored && player.saved.records.best_score == 0);
    let mut player = Player::at_title(Device::Keyboard);
    player.step(offer());
    assert!(player.output.took_stored);
    player.wait(60);
    assert!(player.reads().contains("Best 41,250"));
}

#[test]
fn a_bots_run_leaves_no_trace() {
    let setup = MatchSetup { bot: Some(BotKind::Expert), ..MatchSetup::default() };
    let mut player = Player::start(Device::Keyboard, Profile::default(), Some(setup));
    player.wait(700);
    assert!(player.fight().tally.kills > 0);
    player.end_run_at(9000);
    assert_eq!(player.saved, Profile::default());
}

#[test]
fn the_results_give_the_parry_rate_and_what_hurt_most() {
    let mut player = Player::in_a_run(Device::Keyboard);
    let tally = &mut player.fight_mut().tally;
    (tally.parries, tally.parries_missed) = (2, 1);
    let hurt = |name, times, damage| Hurt { by: KindId::named(name), times, damage };
    tally.hurts = vec![hurt("tatter", 1, 12.0), hurt("drum", 2, 55.6)];
    player.end_run_at(1);
    let text = player.reads();
    assert!(
        text.contains("67% (2 of 3)") && text.contains("Drum 2 hits, 56 damage Tatter 1 hit, 12 damage"),
        "{text}"
    );
    assert!(text.contains("Dash through its great blow"), "{text}");
}

#[test]
fn an_achievement_is_toasted_and_saved_at_once_and_only_once() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.play_well_until(|player| player.fight().tally.kills > 0);
    assert_eq!(player.saved.progress.achievements.get("first_cut"), Some(&Date(NOW)));
    player.wait(20);
    assert!(player.reads().contains("First Cut") && player.heard.contains(&CueId::named("achievement")));
    player.end_run_at(1);
    assert!(player.reads().contains("Earned: First Cut"));
    player.follow(&[Choice::Again]);
    player.play_well_until(|player| player.fight().tally.kills > 0);
    assert!(!player.session.state.menus.attempt.earned.contains(&Name::from("first_cut").unwrap()));
}

#[test]
fn every_achievement_can_be_earned_but_not_below_its_difficulty_or_from_a_later_wave() {
    let all = CONTENT.interface.achievements.len();
    for (difficulty, wave, earned) in
        [(Difficulty::Hard, 1, all), (Difficulty::Medium, 1, all - 1), (Difficulty::Hard, 2, 0)]
    {
        let setup = MatchSetup { difficulty, wave, ..MatchSetup::default() };
        let mut player = Player::start(Device::Keyboard, Profile::default(), Some(setup));
        tour::stage_a_great_run(player.fight_mut());
        player.wait(120);
        player.pause();
        assert_eq!(player.saved.progress.achievements.len(), earned);
        assert_eq!(player.has("thin_paper"), earned == all);
        assert_eq!(player.saved.progress.bosses_beaten.get("effigy"), Some(if wave == 1 { &5 } else { &1 }));
    }
}

#[test]
fn a_hint_goes_when_it_is_followed_or_has_had_its_time_and_never_comes_back() {
    let setup = MatchSetup { invincible: true, ..MatchSetup::default() };
    let mut player = Player::start(Device::Keyboard, Profile::default(), Some(setup.clone()));
    player.wait(20);
    assert!(player.reads().contains("A D Move"));
    player.act(&[], &[Action::Right]);
    player.wait(60);
    assert!(player.reads().contains("J Attack"));
    player.wait(380);
    let mut later = Player::start(Device::Controller, player.saved.clone(), Some(setup));
    later.wait(20);
    assert!(later.reads().contains("LB Parry"), "{}", later.reads());
}

#[test]
fn the_hud_counts_the_wave_down_and_names_each_finisher() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.play_well_until(|player| player.fight().tally.kills > 0);
    let finisher = player.output.events.iter().find_map(|timed| match timed.event {
        Event::Finisher { kind, .. } => {
            Some(&CONTENT.finishers.get(paperwick_api::id::FinisherId::named(&kind)).1.title)
        }
        _ => None,
    });
    let (text, left) = (player.reads(), 6 - player.fight().tally.kills);
    for wanted in [&format!("Wave 1 {left} left"), finisher.unwrap(), "Wading opens guards"] {
        assert!(text.contains(wanted), "{wanted} is not in {text}");
    }
}
