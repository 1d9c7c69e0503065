//! What people stored with a released Paperwick, copied into `tests/released`, opens whole in this one.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::copy::mirror;
use crate::support::game::Game;
use crate::support::{Finished, paperwick, repository};

fn released(name: &str) -> PathBuf {
    repository().join("tests/released").join(name)
}

fn with_its_content(command: &str, arguments: &[&Path]) -> Finished {
    Finished::of(paperwick().arg(command).args(arguments).arg("--content").arg(released("content")))
        .succeeded()
}

#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            items.iter().enumerate().for_each(|(index, then)| assert_holds(&now[index], then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn its_saves_open_whole_before_and_after_the_game_has_written_them() {
    let check = |folder: &Path, runs_played: u32| {
        let printed = Finished::of(paperwick().args(["saves", "--data-dir"]).arg(folder)).succeeded().stdout;
        let profile: Value = serde_json::from_str(&printed).unwrap();
        for part in ["settings", "controls", "records", "progress"] {
            let mut then: Value =
                serde_json::from_slice(&fs::read(released(&format!("saves/{part}.json"))).unwrap()).unwrap();
            let fields = then.as_object_mut().unwrap();
            fields.remove("version");
            if part == "records" {
                // The best wave was an assisted run's, and is now kept apart.
                assert_eq!(fields.remove("assisted"), Some(json!(["wave"])));
                fields.remove("last_played");
                then["assisted_bests"] = json!({ "wave": then["best_wave"] });
                then["best_wave"] = then["best_runs"][0]["wave"].clone();
                then["runs_played"] = json!(runs_played);
            }
            assert_holds(&profile[part], &then, part);
        }
    };
    check(&released("saves"), 13);
    let folder = TempDir::new().unwrap();
    mirror(&released("saves"), folder.path());
    let mut game = Game::with_saves(paperwick().args(["play", "--held"]), folder);
    game.pass_ticks(1);
    game.quit();
    check(game.saves(), 14);
}

#[test]
fn its_content_passes_the_check_and_draws_its_menus() {
    Finished::of(paperwick().arg("check").arg(released("content"))).succeeded();
    let mut game = Game::of(paperwick().args(["play", "--held", "--content"]).arg(released("content")));
    game.ask("plug");
    game.pass_ticks(1);
    game.tap("start");
    game.until_shown("Restart", true);
}

#[test]
fn its_recording_plays_to_its_last_input_and_says_that_it_cannot_be_verified() {
    let replayed = with_its_content("replay", &[&released("duel.jsonl")]);
    let events = replayed.events();
    assert!(events.iter().any(|line| line["event"] == "damage"));
    let footer: Value =
        serde_json::from_str(fs::read_to_string(released("duel.jsonl")).unwrap().lines().last().unwrap())
            .unwrap();
    assert_eq!(events.last().unwrap()["tick"], footer["ticks"]);
    assert!(replayed.stderr.contains("cannot be verified"), "{}", replayed.stderr);
}

#[test]
fn its_scenario_plays_and_holds() {
    let played = with_its_content("sim", &["--scenario".as_ref(), &released("chain.ron")]);
    assert!(played.events().iter().any(|line| line["event"] == "damage"));
}
