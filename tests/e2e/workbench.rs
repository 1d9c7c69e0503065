//! The workbench in a real window.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::copy::{mirror, save_by_rename};
use crate::support::display::Display;
use crate::support::game::Game;
use crate::support::{Finished, paperwick, repository};

/// Of the 12 ticks that a parry lasts on medium. With half of that window it is 2 too early.
const EARLY: u64 = 7;

fn bench(game: &mut Game) -> Value {
    game.ask("bench status")
}

fn next_event(game: &mut Game, names: &[&str]) -> Value {
    game.report(names[0], |line| names.iter().any(|name| line["event"] == *name))
}

fn step_to(game: &mut Game, tick: u64) {
    let now = bench(game)["tick"].as_u64().unwrap();
    game.ask(&format!("bench step {}", tick - now));
    assert_eq!(bench(game)["tick"], tick);
}

/// Takes a dummy's chop, goes back, parries it with the controller, and loops that. Gives the parry's tick.
pub fn record_and_loop_a_parry(game: &mut Game) -> u64 {
    game.ask("plug");
    game.ask("bench open");
    game.ask(r#"bench stage {"dummy": {"kind": "tatter", "tier": 1}}"#);
    game.ask(r#"bench stage {"conduct": {"repeat": "tatter_chop"}}"#);
    let staged = bench(game)["tick"].as_u64().unwrap();
    let is_chop = |line: &Value| line["event"] == "damage" && line["tick"].as_u64() > Some(staged + 30);
    let blow = game.report("the dummy's chop", is_chop)["tick"].as_u64().unwrap();

    game.ask(&format!("bench seek {}", blow - EARLY - 1));
    game.ask("bench take_over");
    game.ask("bench pause");
    game.ask("pad leftshoulder 1");
    game.until("the button", |game| game.status()["held"] == json!(["parry"]));
    step_to(game, blow - EARLY);
    game.ask("pad leftshoulder 0");
    game.until("its release", |game| game.status()["held"] == json!([]));
    step_to(game, blow + 20);
    let parry = next_event(game, &["parry"]);
    assert_eq!((&parry["tick"], &parry["early"]), (&json!(blow), &json!(EARLY)));

    game.ask(&format!("bench mark {} {}", blow - 20, blow + 20));
    game.ask("bench key F3");
    for _ in 0..2 {
        assert_eq!(next_event(game, &["parry", "damage"]), parry);
    }
    game.until("the first take", |game| bench(game)["loop"] == json!({ "settled": true, "differences": [] }));
    blow
}

/// The loop's inputs now take the blow, and the workbench says by how much the parry misses.
pub fn see_the_parry_miss(game: &mut Game, blow: u64) {
    assert_eq!(next_event(game, &["damage"])["tick"], blow);
    assert_eq!(next_event(game, &["parry", "damage"])["event"], "damage");
    let words = format!("the parry at tick {blow} now misses by 2");
    game.until(&words, |game| game.ask("bench texts").to_string().contains(&words));
    assert_eq!(bench(game)["ghosts"], 2);
}

#[test]
fn a_looped_parry_misses_once_its_window_is_narrowed_in_the_file_and_its_scenario_fails() {
    let root = TempDir::new().unwrap();
    let content = root.path().join("content/data");
    mirror(&repository().join("content/data"), &content);
    let mut game = Game::of(
        paperwick().args(["dev", "--no-build", "--invincible", "--seed", "1", "--source"]).arg(root.path()),
    );
    let blow = record_and_loop_a_parry(&mut game);
    game.ask("bench key F5");
    let scenario = root.path().join(format!("tests/scenarios/ticks_{}_to_{}.ron", blow - 20, blow + 20));
    assert_eq!(game.notice("Saved"), format!("Saved {}", scenario.display()));
    let run = || {
        Finished::of(paperwick().args(["sim", "--scenario"]).arg(&scenario).arg("--content").arg(&content))
    };
    assert!(run().succeeded().events().iter().any(|event| event["event"] == "parry"));

    let rules = fs::read_to_string(content.join("rules.ron")).unwrap();
    save_by_rename(&content.join("rules.ron"), rules.replace("parry_window: 200", "parry_window: 100"));
    see_the_parry_miss(&mut game, blow);
    run().failed_with(1, "expected this \"parry\"");
    game.quit();
}

#[test]
fn a_session_that_is_killed_resumes_with_its_fight_history_and_loop_unless_it_is_begun_fresh() {
    let dev = |more: &[&str], saves| {
        let arguments = ["dev", "--no-build", "--invincible", "--seed", "1", "--source"];
        Game::with_saves(paperwick().args(arguments).arg(repository()).args(more), saves)
    };
    let mut game = dev(&[], TempDir::new().unwrap());
    let blow = record_and_loop_a_parry(&mut game);
    let sessions = game.saves().join("sessions");
    game.until("the loop to be kept", |game| {
        let index =
            fs::read_dir(&sessions).into_iter().flatten().flatten().map(|it| it.path().join("session.json"));
        game.status().is_object()
            && index.flat_map(fs::read_to_string).any(|it| it.contains(r#""is_looping":true"#))
    });

    let mut game = dev(&[], game.kill());
    game.notice("Resumed the last session");
    assert_eq!(next_event(&mut game, &["parry", "damage"])["tick"], blow);
    game.until("the loop", |game| bench(game)["loop"] == json!({ "settled": true, "differences": [] }));
    game.ask("bench unloop");
    game.ask("bench seek 5");
    assert_eq!(bench(&mut game)["fidelity"], "exact");
    game.quit();

    let mut game = dev(&["--fresh", "--held"], game.kill());
    assert_eq!(game.fight()["tick"], 0);
}

fn point_at(display: &Display, game: &mut Game, text: &str) -> String {
    let mut place = None;
    game.until(text, |game| {
        let texts = game.ask("bench texts");
        place =
            texts.as_array().unwrap().iter().find(|it| it[0].as_str().unwrap().starts_with(text)).cloned();
        place.is_some()
    });
    let place = place.unwrap();
    format!("xdotool mousemove --window {} {} {}", display.window(), place[1], place[2])
}

#[test]
fn the_state_tab_shows_statuses_variables_and_the_rules_that_fired() {
    let (display, root) = (Display::start(), repository());
    let mut game = display.game(&format!(
        "dev --no-build --invincible --source {0} --mod {0}/examples/hot_wick --game hot_wick --bot idle",
        root.display()
    ));
    display.run("xdotool key F1");
    display.run(&format!("{} click 1", point_at(&display, &mut game, "State")));
    for text in [": cracker x1", "fuse = ", "cracker, rule 1, on Every, self "] {
        game.until(text, |game| game.ask("bench texts").to_string().contains(text));
    }
}

#[test]
fn keys_and_clicks_for_the_panels_stay_out_of_the_fight() {
    let display = Display::start();
    let mut game = display.game(&format!("dev --no-build --invincible --source {}", repository().display()));
    display.run("xdotool key F1");
    display.run(&format!("{} click 1", point_at(&display, &mut game, "State")));
    display.run(&format!("{} click 1", point_at(&display, &mut game, "Find a field")));
    game.until("text input", |game| game.status()["text_input"] == true);
    display.run("xdotool type jumping");
    game.until("the search", |game| {
        game.ask("bench texts").to_string().contains("fighters.0.locomotion.jumping")
    });
    assert_eq!((game.presses_of("attack"), game.presses_of("pause")), (0, 0));

    display.run("xdotool key Escape");
    game.until("text input to end", |game| game.status()["text_input"] == false);
    display.run("xdotool key j");
    game.until("an attack", |game| game.status().is_object() && game.presses_of("attack") == 1);
    assert_eq!(game.presses_of("pause"), 0);

    display.run("xdotool key comma");
    game.until("a step back", |game| bench(game)["present"] == false);
    game.quit();
}
