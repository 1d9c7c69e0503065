//! The commands that need no window.

mod outputs;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::{Finished, paperwick, repository, run};

#[test]
fn a_simulation_that_runs_out_of_ticks_still_ends_with_an_end_event() {
    let events = run("sim --ticks 5").succeeded().events();
    let last = events.last().unwrap();
    assert_eq!((&last["event"], &last["tick"]), (&"end".into(), &5.into()));
}

#[test]
fn what_the_game_does_not_have_is_wrong_usage_and_lists_what_it_has() {
    run("sim --mode chess").failed_with(2, "vigil");
    run("sim --fighter tatter").failed_with(2, "heron");
    run("sim --arena moon").failed_with(2, "bridge");
    run("sim --bot cat").failed_with(2, "idle, masher, novice, expert");
    run("sim --wave 0").failed_with(2, "--wave");
}

#[test]
fn a_closed_pipe_ends_an_endless_simulation_quietly() {
    let mut command = paperwick();
    command.args(["sim", "--bot", "masher", "--wave", "10", "--invincible"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn commands_without_a_window_write_no_saves() {
    let folder = TempDir::new().unwrap();
    for arguments in ["sim --wave 9 --record a.jsonl", "replay a.jsonl", "check"] {
        let mut command = paperwick();
        command.current_dir(&folder).args(arguments.split(' ')).args(["--data-dir", "saves"]);
        Finished::of(&mut command).succeeded();
    }
    assert!(!folder.path().join("saves").exists());
}

#[test]
fn check_names_each_problem_and_a_missing_folder() {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let check = || Finished::of(paperwick().arg("check").arg(folder.path()));
    check().succeeded();
    for kind in ["heron", "drum"] {
        let path = folder.path().join(format!("fighters/{kind}.ron"));
        fs::write(&path, with_value(&fs::read_to_string(&path).unwrap(), "health", "lots")).unwrap();
    }
    check().failed_with(1, "2 problems").failed_with(1, "heron.ron:").failed_with(1, "drum.ron:");
    run("check no/such/folder").failed_with(1, "no/such/folder");
}

#[test]
fn check_names_every_file_that_it_skips_and_fails_for_one_that_looks_like_content() {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let heron = fs::read(folder.path().join("fighters/heron.ron")).unwrap();
    let put = |name: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &heron).unwrap();
        path
    };
    let check = || Finished::of(paperwick().arg("check").arg(folder.path()));
    let harmless = ["README.md", "fighters/heron.ron~", "fighters/.heron.ron.swp", ".git/HEAD"];
    harmless.into_iter().for_each(|name| drop(put(name)));
    let said = check().succeeded().stderr;
    for name in harmless {
        assert!(said.contains(&format!("{} is skipped", name.trim_end_matches("HEAD"))), "{said}");
    }

    let lost = ["fighters/heron copy.ron", "fighters/egret.RON", "fighters/new/egret.ron", "rules.ron.orig"];
    lost.into_iter().for_each(|name| drop(put(name)));
    let checked = check().failed_with(1, "the game skips 4");
    // The game still opens, with five fighters, and says the same.
    let played = Finished::of(paperwick().args(["sim", "--fighter", "x", "--content"]).arg(folder.path()))
        .failed_with(2, "the game has: catfish, cricket, heron, magpie, minnow\n");
    for (said, name) in [checked.stderr, played.stderr].iter().flat_map(|said| lost.map(|name| (said, name)))
    {
        assert!(said.contains(&format!("{name} is skipped")), "{said}");
    }
    lost.into_iter().for_each(|name| fs::remove_file(put(name)).unwrap());

    put("fighters/heron 2.ron");
    assert!(check().succeeded().stderr.contains("heron 2.ron is read as content of its own"));
    let dictionary = folder.path().join("inkroad/dictionary.words");
    fs::write(&dictionary, fs::read_to_string(&dictionary).unwrap() + ">>>>>>> theirs\n").unwrap();
    check().failed_with(1, "1 entry was skipped");
}

#[test]
fn a_simulation_that_could_neither_end_nor_print_is_refused() {
    for game in ["inkroad", "inkroad --bot expert --wave 2", "tutorial --bot typist", "practice"] {
        run(&format!("sim --mode {game}")).failed_with(2, "would never end");
    }
    // No rule could foresee every way in which content can keep a match from going on.
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let rules = folder.path().join("inkroad/rules.ron");
    fs::write(&rules, with_value(&fs::read_to_string(&rules).unwrap(), "reads", "0.001")).unwrap();
    Finished::of(
        paperwick().args(["sim", "--mode", "inkroad", "--bot", "typist", "--content"]).arg(folder.path()),
    )
    .failed_with(2, "nothing has happened for 10 minutes");
}

#[test]
fn with_no_display_the_game_says_so_and_does_not_run_unseen() {
    let folder = TempDir::new().unwrap();
    let mut command = paperwick();
    // An empty runtime folder hides any Wayland compositor.
    command.env_remove("SDL_VIDEODRIVER").env("XDG_RUNTIME_DIR", folder.path());
    Finished::of(command.args(["--remote", "--data-dir"]).arg(folder.path())).failed_with(1, "display");
}

#[test]
fn a_scenario_passes_or_names_the_expectation_that_failed() {
    let folder = TempDir::new().unwrap();
    let scenario = |text: &str| {
        let path = folder.path().join("jump.ron");
        fs::write(&path, text).unwrap();
        Finished::of(paperwick().args(["sim", "--scenario"]).arg(path))
    };
    let expecting = |times| format!("(ticks: 10, expect: [\n(event: \"parry\", times: {times}),\n])");
    assert_eq!(scenario(&expecting(0)).succeeded().events().last().unwrap()["event"], "end");
    scenario(&expecting(1)).failed_with(1, "jump.ron:2:");
    scenario("(tick: 10)").failed_with(1, "jump.ron:1:");
    run("sim --scenario jump.ron --wave 2").failed_with(2, "cannot be used with");
}

#[test]
fn a_short_soak_of_rooms_over_bad_networks_has_drops_and_no_desync() {
    let said =
        run("soak --minutes 0 --menu-minutes 0 --online-matches 9 --online-seconds 15").succeeded().stdout;
    assert!(said.contains("Online, 9 matches") && said.contains(" 3 drops"), "{said}");
}

#[test]
fn a_short_soak_goes_through_every_mode_and_into_the_menus() {
    let said = run("soak --minutes 6 --match-minutes 1 --menu-minutes 4").succeeded().stdout;
    for part in ["vigil", "duel", "procession", "inkroad", "tutorial", "practice", "Settings", "Lobby"] {
        assert!(said.contains(part), "no {part} in: {said}");
    }
}
