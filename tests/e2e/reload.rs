//! A copy of the logic, edited and rebuilt under a fight.

use crate::support::copy::save_by_rename;
use crate::support::game::Game;
use crate::support::{Finished, paperwick};
use crate::workbench::{record_and_loop_a_parry, see_the_parry_miss};
use crate::workspace::{RUN, Workspace};
use std::fs;

/// The copy is built to be tested, not to be fast.
const UNOPTIMISED: &str = r#"
[profile.dev]
opt-level = 0
[profile.dev.package]
"*".codegen-units = 256
game_logic.debug = false
paperwick_api.opt-level = 0
paperwick_content.opt-level = 0
paperwick_state.debug = false
"#;

fn fight_on_a_copy() -> (Workspace, Game) {
    let workspace = Workspace::fresh("reload", UNOPTIMISED);
    let game = workspace.game("--invincible --seed 1");
    (workspace, game)
}

fn tick(game: &mut Game) -> u64 {
    game.fight()["tick"].as_u64().unwrap()
}

/// The fight is running, and has had as many ticks as the window: none was lost, and it never restarted.
#[track_caller]
fn assert_same_fight(game: &mut Game) {
    game.pass_ticks(3);
    let window_ticks = game.status()["totals"]["ticks"].as_u64().unwrap();
    assert!(tick(game) >= window_ticks);
}

#[test]
fn an_edit_to_the_rules_takes_effect_in_the_same_fight_and_a_failed_build_changes_nothing() {
    let (workspace, mut game) = fight_on_a_copy();
    assert_eq!(game.fight()["score"], 0);
    workspace.begin_each_tick_with("run.fight.score = 4242;");
    game.until("the new rule", |game| game.fight()["score"] == 4242);
    assert_same_fight(&mut game);

    workspace.begin_each_tick_with("run.fight.score = \"plenty\";");
    let cause = game.notice("The build failed");
    assert!(cause.contains(&format!("{RUN}:")) && cause.contains("mismatched types"), "{cause}");
    game.until_shown("mismatched types", true);
    assert_same_fight(&mut game);

    workspace.begin_each_tick_with("run.fight.score = 7;");
    game.until("the mended rule", |game| game.fight()["score"] == 7);
    game.until_shown("mismatched types", false);
}

#[test]
fn code_that_panics_is_rolled_back_with_all_that_its_tick_had_changed() {
    let (workspace, mut game) = fight_on_a_copy();
    workspace
        .begin_each_tick_with("run.fight.score = 999; assert!(run.fight.score < 9, \"the wick is wet\");");
    let cause = game.notice("Rolled back to the last good code");
    assert!(cause.contains(&format!("{RUN}:")) && cause.contains("the wick is wet"), "{cause}");
    game.until_shown("the wick is wet", true);
    assert_same_fight(&mut game);
    assert_eq!(game.fight()["score"], 0);

    // This build lacks the fault, and so stands for the one that mends it.
    let folder = fs::read_dir(game.saves().join("panics")).unwrap().next().unwrap().unwrap().path();
    let replayed = Finished::of(paperwick().arg("replay").arg(folder.join("replay.jsonl"))).succeeded();
    assert!(replayed.stderr.contains("does not panic now") && replayed.stderr.contains("the wick is wet"));
}

#[test]
fn a_looped_parry_misses_once_its_window_is_narrowed_in_rust_and_the_past_stays_as_it_was() {
    let (workspace, mut game) = fight_on_a_copy();
    let blow = record_and_loop_a_parry(&mut game);
    let window = "parry_window.ticks()";
    workspace.replace("game_logic/src/combat/guard.rs", window, &format!("{window}.scaled(0.5)"));
    see_the_parry_miss(&mut game, blow);

    game.ask("bench unloop");
    game.ask(&format!("bench seek {}", blow + 3));
    assert_eq!(game.ask("bench status")["fidelity"], "exact");
    assert!(game.fight()["fighters"][0]["timers"]["parried"].as_u64().unwrap() > 0);
}

#[test]
fn the_fight_survives_fields_coming_and_going_and_restarts_when_one_changes_its_type() {
    let (workspace, mut game) = fight_on_a_copy();
    // First in the struct, so that every other field moves.
    let add = |field| workspace.insert("game_logic/state/src/fight.rs", "pub struct Fight ", field);
    add("pub probe: u32,");
    game.until("the new field", |game| game.fight()["probe"] == 0);
    assert_same_fight(&mut game);

    add("pub probe: bool,");
    game.notice("Restarted, because the state no longer fits");
    assert_eq!(game.fight()["probe"], false);
    let behind =
        |game: &mut Game| game.status()["totals"]["ticks"].as_u64().unwrap().saturating_sub(tick(game));
    assert!(behind(&mut game) > 0);

    add("");
    game.until("the field to go", |game| game.fight()["probe"].is_null());
    game.pass_ticks(3);
    assert_eq!(game.log.iter().filter(|line| line["topic"] == "restart").count(), 1);
}

#[test]
fn a_truncated_half_written_or_foreign_library_is_refused() {
    let (workspace, mut game) = fight_on_a_copy();
    let staged = workspace.root.join("staging/game_logic.staged");
    let whole = fs::read(&staged).unwrap();
    let mut hollow = whole.clone();
    hollow[whole.len() / 4..whole.len() / 2].fill(0);
    for bad in [&whole[..whole.len() / 2], &hollow, &[]] {
        save_by_rename(&staged, bad);
        game.notice("Not reloaded: the staged library is cut short or half-written");
    }
    game.until_shown("half-written", true);

    let other_api = "if true { return Identity { fingerprint: 0, ..IDENTITY }; }";
    workspace.insert("game_logic/src/boundary/exports.rs", "fn paperwick_identity", other_api);
    game.notice("Not reloaded: game_logic/api has changed");
    assert_same_fight(&mut game);
    assert_eq!(game.status()["totals"]["swaps"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn two_hundred_swaps_leave_memory_and_descriptors_flat() {
    let (workspace, mut game) = fight_on_a_copy();
    let staged = workspace.root.join("staging/game_logic.staged");
    // The library that was built for these tests parses content several times faster than the copy's.
    let built = std::env::current_exe().unwrap().with_file_name("libgame_logic.so");
    let mut library = fs::read(built).unwrap();
    library.extend(xxhash_rust::xxh3::xxh3_64(&library).to_le_bytes());
    let process = std::path::PathBuf::from(format!("/proc/{}", game.id()));
    let mut swap = |times| {
        for _ in 0..times {
            save_by_rename(&staged, &library);
            game.notice("Reloaded the code");
        }
        game.pass_ticks(1);
        let status = fs::read_to_string(process.join("status")).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        let maps = fs::read_to_string(process.join("maps")).unwrap();
        let libraries = maps.lines().filter_map(|line| line.split_once("/loaded-")).map(|(_, name)| name);
        let kilobytes: u64 = resident.trim_end_matches("kB").trim().parse().unwrap();
        let libraries = libraries.collect::<std::collections::BTreeSet<_>>().len();
        (kilobytes, fs::read_dir(process.join("fd")).unwrap().count(), libraries)
    };
    // The first swaps fill the allocator's pools and the renderer's atlas.
    let (early, late) = (swap(20), swap(200));
    println!("(kB, descriptors, libraries): {early:?}, then {late:?}");
    assert_eq!(late.1, early.1);
    // The one that runs, the one before, and the one that played the history's latest tick if that is another.
    assert!((2..=3).contains(&late.2));
    // One session or library kept for each swap would be hundreds of megabytes.
    assert!(late.0 < early.0 + 24_000, "{} kB grew to {} kB", early.0, late.0);
    assert_same_fight(&mut game);
}
