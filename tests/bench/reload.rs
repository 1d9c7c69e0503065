//! Times real edits to a copy of the workspace, from the save to their effect in a running game.

#[allow(dead_code, reason = "shared with the end-to-end tests")]
#[path = "../e2e/support/mod.rs"]
mod support;
#[allow(dead_code, reason = "shared with the end-to-end tests")]
#[path = "../e2e/workspace.rs"]
mod workspace;

use std::fs;
use std::process::Command;
use std::time::Instant;

use support::copy::{save_by_rename, with_value};
use support::game::Game;
use workspace::Workspace;

const ROUNDS: usize = 7;
const SLOW_ROUNDS: usize = 3;
const FRAME_MILLIS: f64 = 1000.0 / 60.0;

/// What is edited, in which file and function, and the most that it may cost in units.
const FUNCTIONS: [(&str, &str, &str, f64); 8] = [
    ("a rule in combat", "game_logic/src/combat/guard.rs", "pub fn parried(", 7.0),
    ("a rule in director", "game_logic/src/director/mod.rs", "pub fn step(", 7.0),
    ("a rule in ninjutsu", "game_logic/src/ninjutsu/mod.rs", "pub fn cool_down(", 7.0),
    ("a rule in finisher", "game_logic/src/finisher/mod.rs", "pub fn finish(", 7.0),
    ("the AI", "game_logic/fighter_ai/src/defence.rs", "pub fn answer(", 10.0),
    ("a mode", "game_logic/modes/src/rounds.rs", "pub(super) fn step(", 10.0),
    ("the picture", "game_logic/view/src/figure/draw.rs", "pub fn draw_fighters(", 10.0),
    ("a menu", "game_logic/ui/src/menus/draw/mod.rs", "pub fn draw(", 10.0),
];

fn main() {
    println!("Reloading, on a copy of the workspace (the first run builds its dependencies)");
    let copy = Workspace::fresh("bench", "");
    let mut game = copy.game("--wave 10 --invincible");
    game.until("22 enemies", |game| {
        game.pass_ticks(60);
        game.fight()["fighters"].as_array().unwrap().len() > 22
    });
    row("22 enemies: step and draw list, in the libraries", frame_millis(&mut game), "ms", Some(8.0));

    let heron = copy.root.join("content/data/fighters/heron.ron");
    let text = fs::read_to_string(&heron).unwrap();
    let ron = median(3 * ROUNDS, |round| {
        let edited = with_value(&text, "run", &(300 + round).to_string());
        save_to_effect(&mut game, "Reloaded the content", || save_by_rename(&heron, edited))
    });
    row("Save to effect: a RON value", ron / FRAME_MILLIS, "frames", Some(2.0));

    let unit = empty_rebuild(&copy);
    row("The unit: cargo's rebuild of an empty cdylib", unit, "ms", None);
    let report = |name: &str, millis: f64, most: f64| {
        row(&format!("Save to effect: {name} ({millis:.0} ms)"), millis / unit, "units", Some(most));
    };
    for (name, file, function, most) in FUNCTIONS {
        let millis = median(ROUNDS, |round| {
            // New lines, so that all below them in the file moves too.
            let code = "\nstd::hint::black_box(1_u8);".repeat(round + 1);
            save_to_effect(&mut game, "Reloaded the code", || copy.insert(file, function, &code))
        });
        report(name, millis, most);
    }

    let state = median(SLOW_ROUNDS, |round| {
        let field = format!("pub probe_{round}: u32,");
        let save = || copy.insert("game_logic/state/src/fight.rs", "pub struct Fight ", &field);
        save_to_effect(&mut game, "Reloaded the code", save)
    });
    report("a state field", state, 50.0);

    let schema = median(SLOW_ROUNDS, |round| {
        save_to_effect(&mut game, "Reloaded the code and content", || {
            let field = format!("#[serde(default)] pub probe_{round}: u32,");
            copy.insert("content/rules/src/moves.rs", "pub struct Move ", &field);
            copy.replace("content/data/moves/heron.ron", "windup: ", &format!("probe_{round}: 1, windup: "));
        })
    });
    report("a field on Move, used from RON", schema, 90.0);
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

/// In a package of its own, with the game running beside it as it does beside every other build.
fn empty_rebuild(copy: &Workspace) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let manifest =
        "[package]\nname = 'empty'\nedition = '2024'\n[lib]\npath = 'lib.rs'\ncrate-type = ['cdylib']\n";
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    copy.confine(cargo.args(["build", "--quiet"])).current_dir(folder.path()).env_remove("CARGO_TARGET_DIR");
    median(3 * ROUNDS, |round| {
        millis(|| {
            save_by_rename(&folder.path().join("lib.rs"), format!("// {round}\n"));
            assert!(cargo.status().unwrap().success());
        })
    })
}

fn millis(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

fn median(rounds: usize, measure: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<f64> = (0..rounds).map(measure).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn row(name: &str, value: f64, unit: &str, most: Option<f64>) {
    let verdict = |most| format!("at most {most}: {}", if value <= most { "met" } else { "MISSED" });
    println!("  {name:<52} {value:>9.1} {unit:<8} {}", most.map(verdict).unwrap_or_default());
}
