//! `paperwick workbench`, which needs no source and no compiler.

use std::fs::{self, File};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::game::Game;
use crate::support::{Finished, paperwick, repository};

fn bench(game: &mut Game) -> Value {
    game.ask("bench status")
}

fn full_health(game: &mut Game) -> Value {
    game.fight()["fighters"][0]["health"]["most"].take()
}

fn click(game: &mut Game, text: &str) {
    game.until(text, |game| game.ask("bench texts").as_array().unwrap().iter().any(|it| it[0] == text));
    game.ask(&format!("bench click {text}"));
}

#[test]
fn an_edit_in_a_text_editor_is_swapped_by_controller_listed_exported_and_reverted() {
    let mut game = Game::start("workbench --invincible --seed 1");
    let changes = game.saves().join("workbench/changes.ron");
    fs::write(&changes, r#"(set: {"fighters.heron.health": 50})"#).unwrap();
    game.until("the edit", |game| full_health(game) == 50.0);
    game.ask("plug");
    game.tap("rightstick");
    game.until("A", |game| bench(game)["tuning"] == "A" && full_health(game) == 100.0);
    game.ask("bench key F6");
    game.until("B", |game| bench(game)["tuning"] == "B" && full_health(game) == 50.0);

    let mut game = Game::with_saves(paperwick().args(["workbench", "--invincible"]), game.kill());
    let listed = json!([{ "place": { "file": "fighters/heron.ron", "path": ["health"] }, "before": "100", "after": "50" }]);
    assert_eq!(game.ask("bench changes")["values"], listed);
    let exported = game.ask("bench export");
    let sim = Finished::of(paperwick().args(["sim", "--ticks", "1", "--mod", exported.as_str().unwrap()]));
    assert_eq!(sim.succeeded().events()[0]["health"], 50.0);
    click(&mut game, "Compare");
    click(&mut game, "Revert");
    game.until("the old value", |game| full_health(game) == 100.0);
    game.until("the file", |_| !fs::read_to_string(&changes).unwrap().contains("health"));
    game.quit();
}

#[test]
fn a_recording_opens_with_its_own_values_as_the_history_and_a_span_becomes_a_gif() {
    let folder = TempDir::new().unwrap();
    let recording = folder.path().join("run.jsonl");
    let sim = "sim --bot masher --ticks 200 --set fighters.heron.health=77 --record";
    Finished::of(paperwick().args(sim.split(' ')).arg(&recording)).succeeded();
    let mut game = Game::of(paperwick().arg("workbench").arg(&recording));
    assert!(!game.saves().join("workbench").exists(), "edits to other content have a mod of their own");
    game.ask("bench seek 155");
    let status = bench(&mut game);
    assert_eq!((&status["history"]["end"], &status["fidelity"]), (&json!(199), &json!("exact")));
    assert_eq!(full_health(&mut game), 77.0);
    game.ask("bench mark 150 160");
    game.ask("bench clip");
    game.notice("Saved");
    let file = File::open(game.saves().join("exports/ticks_150_to_160.gif")).unwrap();
    let frames = Vec::from_iter(gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap));
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.delay)), [3, 3, 4, 3, 3, 4]);
    assert_ne!(frames[0].buffer, frames[5].buffer);
    game.quit();
}

#[test]
fn a_scenario_opens_with_the_blows_that_sim_gives_it() {
    let scenario = repository().join("tests/scenarios/parry_then_finish.ron");
    let events = Finished::of(paperwick().args(["sim", "--scenario"]).arg(&scenario)).succeeded().events();
    let mut game = Game::of(paperwick().arg("workbench").arg(&scenario));
    let is_parry = |line: &Value| line["event"] == "parry";
    assert_eq!(Some(game.report("the parry", is_parry)), events.into_iter().find(is_parry));
    game.quit();
    Finished::of(paperwick().arg("workbench").arg(repository().join("README.md")))
        .failed_with(1, "not a Paperwick recording");
}
