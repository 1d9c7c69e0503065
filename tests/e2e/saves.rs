//! What the real game keeps, and what it says when it cannot.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::copy::{mirror, save_by_rename, with_value};
use crate::support::game::{Game, signal};
use crate::support::{Finished, paperwick, repository};

fn saves_in(folder: &Path) -> Finished {
    Finished::of(paperwick().args(["saves", "--data-dir"]).arg(folder))
}

fn profile_in(folder: &Path) -> Value {
    serde_json::from_str(&saves_in(folder).succeeded().stdout).unwrap()
}

#[test]
fn closing_the_window_in_the_middle_of_a_run_keeps_its_record() {
    let mut game = Game::start("play --invincible");
    game.report("the first wave", |line| line["event"] == "wave");
    game.quit();
    let records = &profile_in(game.saves())["records"];
    assert_eq!((&records["runs_played"], &records["assisted_bests"]["wave"]), (&1.into(), &1.into()));
    assert_eq!(records["best_wave"], 0);
}

#[test]
fn a_signal_to_stop_enters_the_run_as_it_stands() {
    for name in ["TERM", "INT", "HUP"] {
        let mut game = Game::start("play --held --seed 1");
        game.ask("plug");
        game.until("a hit", |game| {
            game.tap("x");
            game.has_landed_a_hit()
        });
        let score = game.fight()["score"].take();
        signal(game.id(), name);
        assert_eq!(game.exit_code(), Some(0), "{name}");
        assert_eq!(profile_in(game.saves())["records"]["best_score"], score, "{name}");
    }
}

#[test]
fn edited_content_has_its_own_bests_and_a_plain_copy_does_not() {
    let content = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), content.path());
    let waves = || {
        let mut game = Game::of(paperwick().args(["play", "--held", "--content"]).arg(content.path()));
        game.report("the first wave", |line| line["event"] == "wave");
        game.quit();
        let records = &profile_in(game.saves())["records"];
        [records["best_wave"].as_u64(), records["modded_bests"]["wave"].as_u64()].map(Option::unwrap)
    };
    assert_eq!(waves(), [1, 0]);
    let tatter = content.path().join("fighters/tatter.ron");
    fs::write(&tatter, with_value(&fs::read_to_string(&tatter).unwrap(), "score", "1000000")).unwrap();
    assert_eq!(waves(), [0, 1]);
}

#[test]
fn a_save_that_cannot_be_read_at_launch_turns_up_on_the_title_once_it_can() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("records.json");
    fs::create_dir(&path).unwrap();
    let mut game = Game::with_saves(&mut paperwick(), folder);
    game.until_shown("records.json cannot be read", true);
    fs::remove_dir(&path).unwrap();
    save_by_rename(&path, r#"{"version": 1, "best_score": 41250}"#);
    game.until_shown("Best 41,250", true);
}

#[test]
fn a_damaged_save_is_named_on_screen_and_mended_by_the_game_but_not_by_a_look() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.json"), [0; 64]).unwrap();
    fs::write(folder.path().join("settings.json.bak"), r#"{"version": 1, "picture_quality": "low"}"#)
        .unwrap();
    saves_in(folder.path()).failed_with(1, "settings.json is damaged: it holds only zeros");
    let mut game = Game::with_saves(&mut paperwick(), folder);
    game.until_shown("settings.json is damaged", true);
    game.quit();
    assert_eq!(profile_in(game.saves())["settings"]["picture_quality"], "low");
}

#[test]
fn with_no_graphics_card_the_first_launch_picks_low_quality_and_a_players_own_choice_stands() {
    let quality_after_launch = |folder: TempDir| {
        let mut game = Game::with_saves(paperwick().env("LIBGL_ALWAYS_SOFTWARE", "1"), folder);
        game.quit();
        profile_in(game.saves())["settings"]["picture_quality"].take()
    };
    assert_eq!(quality_after_launch(TempDir::new().unwrap()), "low");
    let chosen = TempDir::new().unwrap();
    fs::write(chosen.path().join("settings.json"), r#"{"version": 1, "picture_quality": "high"}"#).unwrap();
    assert_eq!(quality_after_launch(chosen), "high");
}
