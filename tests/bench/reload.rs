//! Times real edits to a copy of the workspace, from the save to their effect in a running game.

#[allow(dead_code, reason = "shared with the end-to-end tests")]
#[path = "../e2e/support/mod.rs"]
mod support;
#[path = "../e2e/workspace.rs"]
mod workspace;

use hot_lib_reloader::LibReloader;
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};
use support::copy::{save_by_rename, with_value};
use support::game::Game;
use workspace::Workspace;

const ROUNDS: usize = 7;

type Edit = fn(&Workspace, usize);

/// Each round saves something that no earlier round has.
const EDITS: [(&str, usize, Edit); 3] = [
    ("a changed constant", ROUNDS, |copy, round| {
        copy.begin_each_tick_with(&format!("run.fight.score = {};", 1000 + round))
    }),
    ("a new line", ROUNDS, |copy, round| {
        copy.begin_each_tick_with(&"\nrun.fight.score += 1;".repeat(round + 1))
    }),
    ("a new state field", 3, |copy, round| {
        copy.insert(
            "game_logic/state/src/fight.rs",
            "pub struct Fight ",
            &format!("pub probe_{round}: u32,"),
        );
    }),
];

fn main() {
    println!("Reloading, on a copy of the workspace (the first run builds its dependencies)");
    let copy = Workspace::fresh("bench", "");
    let mut game = copy.game("--wave 10 --invincible");
    game.until("22 enemies", |game| {
        game.pass_ticks(60);
        game.fight()["fighters"].as_array().unwrap().len() > 22
    });
    row("22 enemies: step and draw list, in the library", frame_millis(&mut game), Some(8.0));

    let heron = copy.root.join("content/data/fighters/heron.ron");
    let text = fs::read_to_string(&heron).unwrap();
    let ron = median(0..3 * ROUNDS, |round| {
        let edited = with_value(&text, "run", &(300 + round).to_string());
        save_to_effect(&mut game, "Reloaded the content", || save_by_rename(&heron, edited))
    });
    row("RON save to effect", ron, Some(50.0));
    drop(game);

    for (number, (name, rounds, edit)) in EDITS.into_iter().enumerate() {
        // The bare build has the same game running beside it, so that both share the cores alike.
        let beside = Game::start("play --invincible");
        let bare = median(0..rounds, |round| bare_build(&copy, || edit(&copy, round)));
        let usual = (number == 0).then(|| {
            median(2 * rounds..3 * rounds, |round| by_hot_lib_reloader(&copy, || edit(&copy, round)))
        });
        drop(beside);
        let mut game = copy.game("--invincible");
        let live = median(rounds..2 * rounds, |round| {
            save_to_effect(&mut game, "Reloaded the code", || edit(&copy, round))
        });
        row(&format!("Rust, {name}: bare cargo build"), bare, None);
        usual.into_iter().for_each(|usual| row(&format!("Rust, {name}: hot-lib-reloader"), usual, None));
        row(&format!("Rust, {name}: save to effect"), live, (number == 0).then_some(1000.0));
        row(&format!("Rust, {name}: over the bare build"), live - bare, Some(150.0));
    }
}

/// The mean of one step and of one frame, as the host sees them across the boundary.
fn frame_millis(game: &mut Game) -> f64 {
    let before = game.status()["totals"].take();
    game.pass_ticks(300);
    let after = game.status()["totals"].take();
    let grown = |total: &str| after[total].as_f64().unwrap() - before[total].as_f64().unwrap();
    1000.0 * (grown("step_seconds") / grown("ticks") + grown("view_seconds") / grown("frames"))
}

/// The game gives its notice once it has drawn a frame with the new version.
fn save_to_effect(game: &mut Game, notice: &str, save: impl FnOnce()) -> f64 {
    game.pass_ticks(10);
    millis(|| {
        save();
        game.notice(notice);
    })
}

fn bare_build(copy: &Workspace, save: impl FnOnce()) -> f64 {
    let mut cargo = Command::new(env!("CARGO"));
    copy.confine(cargo.args(["build", "--quiet", "--package", "game_logic"]));
    millis(|| {
        save();
        assert!(cargo.status().unwrap().success());
    })
}

/// At its default settings, with the build started at once. It only loads the library, and carries no fight over.
fn by_hot_lib_reloader(copy: &Workspace, save: impl FnOnce()) -> f64 {
    let mut reloader = LibReloader::new(copy.root.join("target/debug"), "game_logic", None, None).unwrap();
    let changes = reloader.subscribe_to_file_changes();
    millis(|| {
        bare_build(copy, save);
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(reloader.update().unwrap());
    })
}

fn millis(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

fn median(rounds: std::ops::Range<usize>, measure: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<f64> = rounds.map(measure).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn row(name: &str, millis: f64, most: Option<f64>) {
    let verdict = |most| format!("       at most {most}: {}", if millis <= most { "met" } else { "MISSED" });
    println!("  {name:<52} {millis:>9.1} ms{}", most.map(verdict).unwrap_or_default());
}
