//! What the real game keeps, and what it says when it cannot.

use crate::support::game::Game;
use crate::support::{Finished, paperwick};
use serde_json::Value;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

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
    assert_eq!((&records["runs_played"], &records["best_wave"]), (&1.into(), &1.into()));
    assert_eq!(records["assisted"][0], "wave");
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
