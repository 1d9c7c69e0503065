//! Practice and First Light in the real binary, by a virtual controller.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::game::{Game, plugged_in};
use crate::support::{paperwick, repository, run};

fn press(game: &mut Game, buttons: &str) {
    for button in buttons.split(' ') {
        game.tap(button);
        game.pass_ticks(2);
    }
}

#[test]
fn a_controller_sets_up_the_dummy_and_slow_motion_and_is_told_how_each_parry_was_timed() {
    let folder = TempDir::new().unwrap();
    let recording = folder.path().join("practice.jsonl");
    let command = format!(
        "play --held --mode practice --fighter heron --opponent skewer --record {}",
        recording.display()
    );
    let mut game = plugged_in(Game::start(&command));
    game.until_shown("Skewer", true);

    // The Practice page: the next dummy, its first attack, and a slower game.
    press(
        &mut game,
        "start dpdown a dpdown dpright dpdown dpdown dpdown dpright dpdown dpdown dpdown dpright start",
    );
    game.until_shown("75%", true);
    assert_eq!(
        game.report("the new dummy", |line| line["event"] == "spawn" && line["id"] == 2)["kind"],
        "sparkler"
    );
    game.report("its attack", |line| line["event"] == "move" && line["name"] == "sparkler_fire");
    game.until("a verdict", |game| {
        game.tap("leftshoulder");
        game.pass_ticks(14);
        let text = game.status()["text"].take();
        [" late", " too early", "Parried"].iter().any(|verdict| text.as_str().unwrap().contains(verdict))
    });

    // Record it: one shot, and it does the same by itself.
    press(&mut game, "start dpdown a dpdown dpdown dpdown dpdown dpdown a");
    game.until_shown("Move to begin", true);
    press(&mut game, "b start");
    game.until_shown("Plays back", true);
    for _ in 0..3 {
        game.report("the backstep", |line| line["name"] == "sparkler_backstep");
    }
    game.quit();
    let records =
        fs::read(game.saves().join("records.json")).map(|it| serde_json::from_slice::<Value>(&it).unwrap());
    assert!(records.is_err() || records.is_ok_and(|records| records["runs_played"] == 0));
    let replayed = run(&format!("replay {}", recording.display())).succeeded().events();
    assert!(replayed.iter().filter(|line| line["name"] == "sparkler_backstep").count() >= 3);
}

/// The shipped lessons, with less to wait for and each task asked for once.
fn brisk_content() -> TempDir {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let path = folder.path().join("tutorial.ron");
    let text = fs::read_to_string(&path).unwrap().replace("times: 2,", "").replace("times: 3,", "");
    let waits = ["reading", "praise_lasts", "farewell_lasts"];
    fs::write(path, waits.iter().fold(text, |text, wait| with_value(&text, wait, "5"))).unwrap();
    folder
}

/// Whether the Drum is in the last ticks of its wind-up.
fn is_slam_due(fighters: &Value) -> bool {
    let moves = fs::read_to_string(repository().join("content/data/moves/drum.ron")).unwrap();
    let after = |text: &str, mark: &str| text.split_once(mark).unwrap().1.to_owned();
    let windup: u64 =
        after(&after(&moves, "\"drum_slam\": ("), "windup: ").split(',').next().unwrap().parse().unwrap();
    fighters[1]["act"]["Move"]["age"].as_u64().is_some_and(|age| (windup - 4..windup).contains(&age))
}

fn hold(game: &mut Game, button: &str, ticks: u64) {
    for (position, ticks) in [(1, ticks), (0, 1)] {
        game.ask(&format!("pad {button} {position}"));
        game.pass_ticks(ticks);
    }
}

/// A slide towards the left wall and a jump off it, and then back to the foe for a plunge.
fn try_footwork(game: &mut Game) {
    let x = |game: &mut Game, index: usize| game.fight()["fighters"][index]["position"][0].as_f64().unwrap();
    game.ask("pad leftx -1");
    game.pass_ticks(30);
    hold(game, "dpdown", 3);
    game.until("the wall", |game| {
        let before = x(game, 0);
        game.pass_ticks(40);
        x(game, 0) == before
    });
    (0..4).for_each(|_| hold(game, "a", 16));
    game.until("the foe", |game| {
        let offset = x(game, 1) - x(game, 0);
        game.ask(&format!("pad leftx {}", offset.signum()));
        game.pass_ticks(if offset.abs() > 400.0 { 30 } else { 4 });
        offset.abs() < 90.0
    });
    game.ask("pad leftx 0");
    // A full jump would land on the platform over it.
    hold(game, "dpdown", 3);
    game.pass_ticks(40);
    hold(game, "a", 4);
    hold(game, "y", 60);
}

/// Leans at the nearest foe, and presses what the lesson asks for. Only a dodge needs a sense of timing.
fn try_at(game: &mut Game, lesson: &str, turn: usize) {
    let fighters = game.fight()["fighters"].take();
    let x = |fighter: &Value| fighter["position"][0].as_f64().unwrap();
    let offsets = fighters.as_array().unwrap()[1..].iter().map(|foe| x(foe) - x(&fighters[0]));
    let offset = offsets.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(1.0);
    let buttons: &[&str] = match lesson {
        "movement" => &["a", "", "b", ""],
        "chain" => &["x", "x", "x", "x", "x", "x", "x", "y"],
        "footwork" => return try_footwork(game),
        "block" => {
            game.ask(&format!("pad leftx {}", offset.signum()));
            return hold(game, "leftshoulder", 120);
        }
        "parry" => &["leftshoulder", "", ""],
        "dodge" if is_slam_due(&fighters) => &["b"],
        "dodge" => return game.pass_ticks(1),
        "stances" => &["x", "x", "rightshoulder", "x", "x"],
        "arts" => &["righttrigger x", "righttrigger y", "righttrigger b"],
        "crease" => &["righttrigger a"],
        "shadowplay" => &["lefttrigger", "x", "x", "x"],
        _ => &["x"],
    };
    let held = buttons[turn % buttons.len()].split_whitespace();
    game.ask(&format!("pad leftx {}", offset.signum()));
    for position in [1, 0] {
        for button in held.clone() {
            game.ask(&format!("pad {button} {position}"));
            game.pass_ticks(1);
        }
    }
    game.pass_ticks(3);
}

#[test]
fn a_newcomer_is_offered_first_light_completes_it_by_controller_and_has_it_saved() {
    let content = brisk_content();
    let mut game = plugged_in(Game::newcomer(paperwick().args(["--held", "--content"]).arg(content.path())));
    press(&mut game, "a");
    game.until_shown("First time lit?", true);
    press(&mut game, "a");
    let end = |game: &Game| game.log.iter().find(|line| line["event"] == "end").cloned();
    let mut turn = 0;
    game.until("the last lesson", |game| {
        let latest = game.log.iter().rfind(|line| line["event"] == "lesson").cloned();
        match latest.filter(|line| line["done"] == false) {
            Some(lesson) => try_at(game, lesson["name"].as_str().unwrap(), turn),
            None => game.pass_ticks(1),
        }
        turn += 1;
        end(game).is_some()
    });
    assert_eq!(end(&game).unwrap()["completed"], true);
    assert_eq!(game.log.iter().filter(|line| line["event"] == "lesson" && line["done"] == true).count(), 12);
    game.quit();
    let progress: Value =
        serde_json::from_slice(&fs::read(game.saves().join("progress.json")).unwrap()).unwrap();
    assert_eq!(progress["tutorial"], json!("completed"));
}

#[test]
fn a_bot_that_reads_completes_the_shipped_lessons_within_five_minutes() {
    for arena in ["bridge", "lofts", "delta"] {
        let game = format!("sim --mode tutorial --arena {arena} --bot novice --ticks 18000");
        assert_eq!(run(&game).succeeded().events().last().unwrap()["completed"], true, "{arena}");
    }
}

#[test]
fn a_simulation_that_would_never_end_asks_for_a_length() {
    for game in ["--mode practice --bot expert", "--mode tutorial --bot idle"] {
        run(&format!("sim {game}")).failed_with(2, "--ticks");
    }
}
