//! More than one person in the real binary, and what a save remembers of the five.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::game::Game;
use crate::support::{paperwick, repository, run};

/// The shipped content, with the first `field` of each file set to a value.
fn content_with(edits: &[(&str, &str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    for (file, field, value) in edits {
        let path = folder.path().join(file);
        fs::write(&path, with_value(&fs::read_to_string(&path).unwrap(), field, value)).unwrap();
    }
    folder
}

fn saves_with(progress: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.json"), r#"{"version": 1, "picture_quality": "low"}"#).unwrap();
    fs::write(folder.path().join("progress.json"), progress).unwrap();
    folder
}

fn launch(content: &TempDir, saves: TempDir, arguments: &str) -> Game {
    Game::with_saves(
        paperwick().args(arguments.split_whitespace()).args(["--held", "--content"]).arg(content.path()),
        saves,
    )
}

fn tap(game: &mut Game, pad: u8, buttons: &str) {
    for button in buttons.split(' ') {
        game.tap_on(&format!("pad{pad}"), button);
        game.pass_ticks(2);
    }
}

fn plug(game: &mut Game, pad: u8) {
    game.ask(&format!("plug{pad}"));
    game.pass_ticks(2);
}

/// Has a controller walk its fighter at the nearest foe and swing, until the match ends. Gives the `end`.
fn fight_it_out(game: &mut Game, pad: u8) -> Value {
    let end = |game: &Game| game.log.iter().find(|line| line["event"] == "end").cloned();
    game.until("the end of the match", |game| {
        let fighters = game.fight()["fighters"].take();
        let (me, x) = (&fighters[usize::from(pad - 1)], |it: &Value| it["position"][0].as_f64().unwrap());
        let foe = fighters.as_array().unwrap().iter().find(|it| it["team"] != me["team"]);
        let way = foe.map_or(0.0, |foe| (x(foe) - x(me)).signum());
        game.ask(&format!("pad{pad} leftx {way}"));
        tap(game, pad, "x");
        end(game).is_some()
    });
    game.ask(&format!("pad{pad} leftx 0"));
    end(game).unwrap()
}

#[test]
fn two_controllers_go_from_the_title_to_the_end_of_a_duel_and_one_drops_out_and_comes_back() {
    let content = content_with(&[("fighters/heron.ron", "health", "4"), ("modes.ron", "pause", "30")]);
    let mut game = launch(&content, saves_with(r#"{"version": 1, "tutorial": "offered"}"#), "");
    plug(&mut game, 1);
    plug(&mut game, 2);
    tap(&mut game, 1, "a dpright dpright a");
    tap(&mut game, 2, "a dpright dpright a");
    assert!(!game.is_playing(), "the first player is not ready");
    tap(&mut game, 1, "a");
    game.until_playing(true);

    game.ask("unplug2");
    game.until_shown("unplugged", true);
    plug(&mut game, 2);
    tap(&mut game, 2, "start");
    game.until_playing(true);

    let end = fight_it_out(&mut game, 2);
    assert_eq!((&end["winner"], &end["completed"], &end["wave"]), (&json!(1), &json!(true), &Value::Null));
    let moves = game.log.iter().filter(|line| line["event"] == "move");
    assert!(moves.clone().count() > 1 && moves.into_iter().all(|line| line["id"] == 1));
    game.until_shown("Magpie wins", true);
}

#[test]
fn the_cold_wick_is_still_lit_after_a_restart() {
    let content = content_with(&[("fighters/snuffer.ron", "health", "1"), ("modes.ron", "victory", "10")]);
    let saves =
        saves_with(r#"{"version": 1, "tutorial": "offered", "cold_wick": {"falls": {"cricket": 20}}}"#);
    let mut game = launch(&content, saves, "play --mode procession --opponent snuffer --wave 4 --invincible");
    plug(&mut game, 1);
    assert_eq!(fight_it_out(&mut game, 1)["winner"], 0);
    game.until_shown("The Cold Wick", true);
    game.quit();

    let saves = saves_with(&fs::read_to_string(game.saves().join("progress.json")).unwrap());
    let mut game = launch(&content, saves, "");
    plug(&mut game, 1);
    tap(&mut game, 1, "a dpright dpright dpright a");
    game.until_shown("Cricket burns cold", true);
    tap(&mut game, 1, "a");
    let spawns: Vec<Value> =
        (0..8).map(|_| game.report("a spawn", |line| line["event"] == "spawn")).collect();
    let fighters = game.fight()["fighters"].take();
    let crickets =
        spawns.iter().zip(fighters.as_array().unwrap()).filter(|(spawn, _)| spawn["kind"] == "cricket");
    let crickets: Vec<_> = crickets.map(|(_, it)| json!([it["team"], it["cold_lit"]])).collect();
    assert_eq!(crickets, [json!(["Cold", true])]);
}

#[test]
fn every_mode_passes_the_sync_test() {
    for game in [
        "--mode duel --fighter cricket --opponent magpie --arena lofts",
        "--mode procession --fighter minnow --arena delta",
        "--mode procession --fighter catfish --opponent moth_regent --wave 4",
        "--mode practice",
        "--mode tutorial",
        "--mode night",
    ] {
        let events = run(&format!("sim {game} --bot hard --ticks 330 --sync-test")).succeeded().events();
        assert_eq!(events.last().unwrap()["tick"], 330, "{game}");
    }
}
