//! Mods, from making one to playing it.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::copy::save_by_rename;
use crate::support::game::Game;
use crate::support::{Finished, paperwick};

fn run_in(folder: &Path, arguments: &str) -> Finished {
    Finished::of(paperwick().current_dir(folder).args(["--data-dir", "saves"]).args(arguments.split(' ')))
}

/// With the starter in `mine`, and packed as `mine.zip`.
fn workshop() -> TempDir {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "mod new mine").succeeded();
    run_in(folder.path(), "mod pack mine --out mine.zip").succeeded();
    folder
}

fn set_health(folder: &Path, health: &str) {
    save_by_rename(&folder.join("changes.ron"), format!("(set: {{\n\"fighters.heron.health\": {health}}})"));
}

fn health(game: &mut Game) -> f64 {
    game.fight()["fighters"][0]["health"]["most"].as_f64().unwrap()
}

#[test]
fn a_new_mod_plays_the_same_as_a_folder_and_a_zip_and_its_recording_needs_neither() {
    let workshop = workshop();
    let run = |arguments: &str| run_in(workshop.path(), arguments);
    let played = run("sim --bot hard --mode duel --ticks 3000 --mod mine --record run.jsonl").succeeded();
    assert!(played.events().iter().any(|event| event["health"] == 140.0));
    assert!(played.stdout.contains("my_launcher"));
    assert_eq!(
        run("sim --bot hard --mode duel --ticks 3000 --mod mine.zip").succeeded().stdout,
        played.stdout
    );
    assert!(run("moves heron --mod mine.zip").succeeded().stdout.contains("my_launcher"));
    assert!(
        fs::read_to_string(workshop.path().join("run.jsonl")).unwrap().contains(r#""mods":["mine 1.0.0"]"#)
    );
    assert_eq!(run("replay run.jsonl").succeeded().stdout, played.stdout);

    run("mod install mine.zip").succeeded();
    assert_eq!(run("mod list").succeeded().stdout, "off    mine 1.0.0  mine\n");
}

#[test]
fn no_command_harms_a_mod_or_passes_a_broken_one() {
    let workshop = workshop();
    let run = |arguments: &str| run_in(workshop.path(), arguments);
    run("mod new mine").failed_with(1, "is there already");
    run("mod pack mine --out mine/changes.ron").failed_with(2, "name another file");
    run("sim --ticks 1 --mod mine.zip --record mine.zip").failed_with(2, "is a mod");
    set_health(&workshop.path().join("mine"), "-5");
    let packed = fs::read(workshop.path().join("mine.zip")).unwrap();
    for command in
        ["check mine", "check --mod mine", "sim --ticks 1 --mod mine", "mod pack mine --out mine.zip"]
    {
        run(command).failed_with(1, "changes.ron:2:26: health must be more than 0");
    }
    assert_eq!(fs::read(workshop.path().join("mine.zip")).unwrap(), packed);
    run("check mine.zip").succeeded();
}

#[test]
fn an_edit_to_a_mod_reaches_the_fight_and_a_slip_changes_nothing() {
    let workshop = workshop();
    let mine = workshop.path().join("mine");
    let mut game = Game::of(paperwick().args(["play", "--invincible", "--mod"]).arg(&mine));
    assert_eq!(health(&mut game), 140.0);
    for slip in ["-5", "(("] {
        set_health(&mine, slip);
        game.until_shown("changes.ron:2", true);
        assert_eq!(health(&mut game), 140.0);
        set_health(&mine, "140");
        game.until_shown("changes.ron:2", false);
    }
    set_health(&mine, "77");
    game.until("the edit", |game| health(game) == 77.0);
    let saves = game.saves().to_owned();
    game.ask("plug");
    game.until("a point", |game| {
        game.tap("x");
        game.tap("dpleft");
        game.tap("x");
        game.tap("dpright");
        game.fight()["score"] != 0
    });
    game.quit();
    assert!(fs::read_to_string(saves.join("records.json")).unwrap().contains(r#""mods":"mine""#));
}

#[test]
fn a_dropped_zip_is_turned_on_by_controller_and_a_broken_mod_does_not_stop_the_game() {
    let workshop = workshop();
    let mut game = Game::start("--held");
    game.ask(&format!("drop {}", workshop.path().join("mine.zip").display()));
    game.notice("Installed mine 1.0.0");
    game.ask("plug");
    for button in ["dpup", "dpup", "dpup", "a"] {
        game.tap(button);
    }
    game.until_shown("Heron is hardier", true);
    assert_eq!(health(&mut game), 100.0);
    game.tap("a");
    game.until("the mod", |game| health(game) == 140.0);
    game.quit();
    let settings = |saves: &Path| -> serde_json::Value {
        serde_json::from_slice(&fs::read(saves.join("settings.json")).unwrap()).unwrap()
    };
    assert_eq!(settings(game.saves())["mods"], json!(["mine"]));

    let saves = game.kill();
    set_health(&workshop.path().join("mine"), "-5");
    fs::remove_file(saves.path().join("mods/mine.zip")).unwrap();
    fs::rename(workshop.path().join("mine"), saves.path().join("mods/mine")).unwrap();
    let mut game = Game::with_saves(paperwick().args(["play", "--invincible"]), saves);
    game.notice("The mod mine is left out");
    assert_eq!(health(&mut game), 100.0);
    set_health(&game.saves().join("mods/mine"), "55");
    game.until("the mended mod", |game| health(game) == 55.0);
}
