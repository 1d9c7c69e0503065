//! A copy of the logic, edited and rebuilt under a fight.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::game::Game;
use crate::support::{Finished, paperwick};
use crate::workbench::{record_and_loop_a_parry, see_the_parry_miss};
use crate::workspace::{RUN, Workspace};

/// The copy is built to be tested, not to be fast.
const UNOPTIMISED: &str = r#"
[profile.dev]
opt-level = 0
[profile.dev.package]
"*".codegen-units = 256
paperwick_api.opt-level = 0
paperwick_base.opt-level = 0
paperwick_animation.opt-level = 0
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
    workspace.begin_each_tick_with("world.fight.score = 4242;");
    game.until("the new rule", |game| game.fight()["score"] == 4242);
    assert_same_fight(&mut game);

    workspace.begin_each_tick_with("world.fight.score = \"plenty\";");
    let cause = game.notice("The build failed");
    assert!(cause.contains(&format!("{RUN}:")) && cause.contains("mismatched types"), "{cause}");
    game.until_shown("mismatched types", true);
    assert_same_fight(&mut game);

    workspace.begin_each_tick_with("world.fight.score = 7;");
    game.until("the mended rule", |game| game.fight()["score"] == 7);
    game.until_shown("mismatched types", false);

    // This one is built without cargo, which must not then take its own last build for the latest.
    workspace.begin_each_tick_with("world.fight.score = 8;");
    game.until("the next rule", |game| game.fight()["score"] == 8);
    workspace.insert("game_logic/modes/src/rounds.rs", "fn step(", "std::hint::black_box(1);");
    workspace.begin_each_tick_with("world.fight.score = 7;");
    game.until("the earlier rule", |game| game.fight()["score"] == 7);
    assert_same_fight(&mut game);
}

#[test]
fn code_that_panics_is_rolled_back_with_all_that_its_tick_had_changed() {
    let (workspace, mut game) = fight_on_a_copy();
    workspace.begin_each_tick_with(
        "world.fight.score = 999; assert!(world.fight.score < 9, \"the wick is wet\");",
    );
    let cause = game.notice("Rolled back to the last good code");
    assert!(cause.contains(&format!("{RUN}:")) && cause.contains("the wick is wet"), "{cause}");
    game.until_shown("the wick is wet", true);
    assert_same_fight(&mut game);
    assert_eq!(game.fight()["score"], 0);

    let repeat =
        game.log.iter().find_map(|line| line["text"].as_str()?.strip_prefix("This repeats the panic: "));
    let words = shlex::split(repeat.unwrap()).unwrap();
    Finished::of(paperwick().args(&words[1..])).failed_with(1, "the wick is wet");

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

#[cfg(unix)]
#[test]
fn an_endless_loop_an_overflow_an_abort_and_a_nan_are_each_named_and_taken_back() {
    let (workspace, mut game) = fight_on_a_copy();
    let place = format!("at {RUN}:");
    for (code, what, detail) in [
        ("while world.fight.score > 0 { std::hint::spin_loop() }", "an endless loop", place.as_str()),
        (
            "fn down(n: u64) -> u64 { if n == 0 { 0 } else { 1 + down(n + 1) } } down(1);",
            "overflowed its stack",
            &place,
        ),
        ("if world.fight.score > 0 { std::process::abort() }", "aborted", &place),
        (
            "world.fight.fighters[0].flow.level = 1.0; world.fight.gloom = 0.0; world.fight.waves.form = f32::NAN;",
            "on tick",
            "waves.form",
        ),
    ] {
        workspace.begin_each_tick_with(&format!("world.fight.score = 999; {code}"));
        let cause = game.notice("Rolled back to the last good code");
        assert!(cause.contains(what) && cause.contains(detail), "{cause}");
        assert_same_fight(&mut game);
        assert_eq!(game.fight()["score"], 0);
    }
    workspace.begin_each_tick_with("world.fight.score = 5;");
    game.until("the mended rule", |game| game.fight()["score"] == 5);
}

#[test]
fn the_fight_survives_a_field_that_comes_changes_its_type_and_goes_and_each_is_announced() {
    let (workspace, mut game) = fight_on_a_copy();
    for (field, news, value) in [
        ("pub probe: u32,", "New, and at its default", json!(0)),
        ("pub probe: bool,", "Of another type, and at its default", json!(false)),
        ("", "Dropped", json!(null)),
    ] {
        // First in the struct, so that every other field moves.
        workspace.insert("game_logic/state/src/fight.rs", "pub struct Fight ", field);
        let notice = game.notice("The state's fields have changed");
        assert!(notice.contains(&format!("{news}: run.fight.probe")), "{notice}");
        assert_eq!(game.fight()["probe"], value);
        assert_same_fight(&mut game);
    }
}

#[test]
fn a_library_of_another_api_is_refused() {
    let (workspace, mut game) = fight_on_a_copy();
    let foreign = r#"
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        extern "C" fn game_logic(on_panic: paperwick_api::boundary::OnPanic) -> paperwick_api::boundary::Export {
            paperwick_api::boundary::Export { api: 0, ..paperwick_api::boundary::Export::new(0, &RULES, on_panic) }
        }"#;
    workspace.replace(
        "game_logic/src/lib.rs",
        "paperwick_query::export!(game_logic, Rules, RULES);",
        foreign,
    );
    game.notice("Not reloaded: game_logic/api has changed");
    assert_same_fight(&mut game);
    assert_eq!(game.status()["totals"]["swaps"], 1);
}

#[test]
fn a_build_that_waits_stays_on_screen_and_only_its_own_folder_can_make_it_wait() {
    let (workspace, mut game) = fight_on_a_copy();
    let lock = |folder: &str| {
        let folder = workspace.root.join(folder);
        fs::create_dir_all(&folder).unwrap();
        let file = fs::File::create(folder.join(".cargo-lock")).unwrap();
        file.lock().map(|()| file).unwrap()
    };
    // As rust-analyzer or `cargo test` holds it.
    let _elsewhere = lock("target/debug");
    let own = lock("target/live/debug");
    workspace.begin_each_tick_with("world.fight.score = 31;");
    game.until_shown("Building", true);
    // Longer than any passing notice lasts.
    game.pass_ticks(360);
    assert!(game.status()["text"].as_str().unwrap().contains("Building"));

    drop(own);
    game.until("the new rule", |game| game.fight()["score"] == 31);
    game.until_shown("Building", false);
}

#[cfg(target_os = "linux")]
#[test]
fn a_breakpoint_in_the_rules_fires_after_a_reload() {
    let workspace = Workspace::fresh("reload", UNOPTIMISED);
    let log = workspace.root.join("gdb.log");
    let mut gdb = Command::new("gdb");
    gdb.envs(paperwick().get_envs().filter_map(|(name, value)| Some((name, value?))));
    let redirect = format!("set logging file {}", log.display());
    let orders = [
        &redirect,
        "set logging overwrite on",
        "set logging redirect on",
        "set logging enabled on",
        "set breakpoint pending on",
    ];
    gdb.args(["--batch", "--nx"]).args(orders.iter().flat_map(|order| ["-ex", order]));
    // Nothing spends Flow until the edit below does.
    let flow = fs::read_to_string(workspace.root.join("game_logic/src/flow.rs")).unwrap();
    let line = flow.lines().position(|line| line.starts_with("pub fn spend(")).unwrap() + 2;
    gdb.args(["-ex", &format!("break game_logic/src/flow.rs:{line}"), "-ex", "run", "-ex", "backtrace 2"]);
    gdb.arg("--args").arg(paperwick().get_program());
    let mut game = Workspace::once_built(Game::of(&mut workspace.dev(gdb, "--invincible")));

    workspace.begin_each_tick_with("flow::spend(world, 0, 0.0);");
    game.exit_code();
    let said = fs::read_to_string(log).unwrap();
    assert!(said.contains("hit Breakpoint 1") && said.contains(&format!("at {RUN}:")), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
fn swaps_leave_no_library_or_descriptor_behind() {
    let (workspace, mut game) = fight_on_a_copy();
    let process = std::path::PathBuf::from(format!("/proc/{}", game.id()));
    let descriptors = || fs::read_dir(process.join("fd")).unwrap().count();
    let mut swap = |scores: std::ops::Range<u32>| {
        for score in scores {
            workspace.begin_each_tick_with(&format!("world.fight.score = {score};"));
            game.until("the new rule", |game| game.fight()["score"] == score);
        }
        game.until_shown("Building", false);
        let maps = fs::read_to_string(process.join("maps")).unwrap();
        let libraries = maps.lines().filter_map(|line| line.split_once("/loaded-")).map(|(_, name)| name);
        libraries.collect::<std::collections::BTreeSet<_>>().len()
    };
    let (libraries, open) = (swap(1..5), descriptors());
    assert!(libraries > 6, "the older rules are kept, for a rollback");
    assert_eq!(swap(5..15), libraries);
    // A compiler's three pipes may be open at either count, and ten swaps would leak more than that.
    assert!(descriptors() <= open + 3, "{} from {open}", descriptors());
    assert_same_fight(&mut game);
}
