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
fn a_fault_in_a_templates_argument_is_placed_in_the_mod_that_set_it() {
    for path in ["arts.crease.blow.posture", "fighters.magpie.mechanic.blow.damage"] {
        crate::support::run(&format!("check --set {path}=-4"))
            .failed_with(1, &format!("\n--set {path}:1:1: a blow's"));
    }
}

#[test]
fn a_new_mod_plays_the_same_as_a_folder_and_a_zip_and_its_recording_needs_neither() {
    let workshop = workshop();
    let run = |arguments: &str| run_in(workshop.path(), arguments);
    let played = run("sim --bot hard --ticks 6000 --mod mine --record run.jsonl").succeeded();
    assert!(played.events().iter().any(|event| event["health"] == 140.0));
    assert!(played.stdout.contains("my_launcher"));
    assert_eq!(run("sim --bot hard --ticks 6000 --mod mine.zip").succeeded().stdout, played.stdout);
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

#[test]
fn the_examples_play_together_with_their_own_picture_and_sound_and_replay_without_them() {
    let folder = TempDir::new().unwrap();
    let with_examples = |arguments: &str| {
        let mut command = paperwick();
        for example in ["snail", "kettle_quay", "hot_wick"] {
            command.arg("--mod").arg(crate::support::repository().join("examples").join(example));
        }
        Finished::of(command.current_dir(folder.path()).args(arguments.split(' '))).succeeded()
    };
    let played = with_examples(
        "sim --game hot_wick --fighter snail --arena quay --bot hard --ticks 700 --rules --sync-test --record run.jsonl",
    );
    assert!(
        ["kettle", "cracker"].iter().all(|host| played.events().iter().any(|event| event["of"] == *host))
    );
    let events = Vec::from_iter(played.events().into_iter().filter(|line| line["event"] != "rule"));
    assert_eq!(run_in(folder.path(), "replay run.jsonl").succeeded().events(), events);

    with_examples("listen --ticks 60 --cue kettle_boil --out boil.wav");
    let mut wav = hound::WavReader::open(folder.path().join("boil.wav")).unwrap();
    let (rate, left) = (wav.spec().sample_rate as usize, wav.samples::<i16>().step_by(2).map(Result::unwrap));
    // The file whistles at 2 kHz, and for longer than a layer's usual envelope.
    let part: Vec<i16> = left.skip(rate * 4 / 10).take(rate / 10).collect();
    let rises = part.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert!((180..260).contains(&rises) && part.iter().any(|&sample| sample > 1000), "{rises}");

    with_examples("shot --shapes kettle --out kettle.png");
    let image = paperwick_render::Image::load(&folder.path().join("kettle.png")).unwrap();
    let is_its_band = |&[red, green, blue, _]: &[u8; 4]| blue > 110 && red < 60 && (45..80).contains(&green);
    assert!(image.pixels.iter().filter(|pixel| is_its_band(pixel)).count() > 200);
}
