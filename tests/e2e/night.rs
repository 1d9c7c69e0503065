//! The Long Night in the real binary.

use std::fs;

use serde_json::Value;

use crate::support::game::{Game, plugged_in};
use crate::support::{builds, paperwick, run};

fn press_a_until(game: &mut Game, text: &str) {
    game.until(text, |game| {
        game.pass_ticks(30);
        let is_there = game.status()["text"].as_str().unwrap().contains(text);
        if !is_there {
            game.tap("a");
        }
        is_there
    });
}

#[test]
fn a_controller_sets_out_from_the_title_and_a_killed_game_takes_the_night_up_again() {
    let mut game = plugged_in(Game::start("--held"));
    for text in ["The Long Night", "Set out", "Take up an art", "The river parts", "Flow 0"] {
        press_a_until(&mut game, text);
    }
    game.until("a hit", |game| {
        game.tap("x");
        game.pass_ticks(10);
        game.has_landed_a_hit()
    });
    let voyage = |game: &mut Game| game.fight()["contest"]["Night"]["voyage"].take();
    let before = voyage(&mut game);
    game.until("the save", |game| {
        fs::read_to_string(game.saves().join("progress.json")).unwrap().contains("voyage")
    });

    let mut game = plugged_in(Game::with_saves(paperwick().arg("--held"), game.kill()));
    press_a_until(&mut game, "0 of 21 fights");
    press_a_until(&mut game, "Flow 0");
    let after = voyage(&mut game);
    for field in ["seed", "channel", "stop"] {
        assert_eq!(after[field], before[field]);
    }
    assert_eq!(after["crew"][0]["arts"], before["crew"][0]["arts"]);
    game.quit();
}

#[test]
fn the_almanacs_night_is_recorded_unasked_and_its_replay_gives_the_same_result() {
    let mut game = Game::start("play --held --date 2027-03-01 --bot idle");
    game.until("the end", |game| {
        game.pass_ticks(400);
        game.log.iter().any(|line| line["event"] == "end")
    });
    game.until_shown("seal", true);
    let shown = game.status()["text"].take();
    game.quit();
    let recording = fs::read_dir(game.saves().join("almanac")).unwrap().next().unwrap().unwrap().path();
    let replayed = run(&format!("replay {}", recording.display())).succeeded();
    let result = replayed.stderr.trim();
    let checksum = replayed.events().last().unwrap()["checksum"].as_str().unwrap().to_owned();
    assert!(
        result.starts_with("Paperwick almanac 2027-03-01: Heron, ") && result.ends_with(&checksum[..8]),
        "{result}"
    );
    assert!(shown.as_str().unwrap().contains(result), "{shown}");
}

#[test]
fn the_last_fight_ends_in_a_dawn_and_a_completed_end() {
    let events = run("sim --mode night --wave 21 --bot expert --invincible").succeeded().events();
    assert_eq!(events.iter().filter(|it| it["event"] == "dawn").count(), 1);
    assert_eq!(events.last().unwrap()["completed"], Value::Bool(true));
}

#[test]
fn a_wrong_vow_line_or_date_is_refused_with_its_cause() {
    run("sim --bot idle --vow dry_paper").failed_with(2, "wet_paper");
    run("sim --bot idle --line wet_paper").failed_with(2, "no line for heron");
    run("sim --bot idle --mode duel --vow wet_paper").failed_with(2, "only the night");
    run("sim --bot idle --date 2027-02-30").failed_with(2, "is not a date");
    run("sim --mode night").failed_with(2, "--bot or --ticks");
}

#[test]
fn every_tick_goes_the_same_from_a_snapshot_with_every_line() {
    for (build, fight) in builds::with_every_line().iter().zip((3..=21).rev()) {
        let game = format!("sim {build} --bot expert --invincible --wave {fight} --ticks 900 --sync-test");
        assert!(run(&game).succeeded().events().iter().any(|it| it["event"] == "damage"), "{game}");
    }
}
