//! The console twin, which works alike on every system.

use std::fs::{self, File};
use std::process::Command;

const TWIN: &str = env!("CARGO_BIN_EXE_paperwick-console");

#[test]
fn the_twin_waits_for_the_game_and_hands_on_its_arguments_output_and_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let printed = folder.path().join("events.jsonl");
    let status =
        Command::new(TWIN).args(["sim", "--ticks", "5"]).stdout(File::create(&printed).unwrap()).status();
    assert_eq!(status.unwrap().code(), Some(0));
    assert!(fs::read_to_string(printed).unwrap().lines().last().unwrap().contains(r#""event":"end""#));

    let output = Command::new(TWIN).args(["sim", "--arena", "the moon"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("\"the moon\""));
}

#[test]
fn a_twin_with_no_game_beside_it_says_so() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = folder.path().join("paperwick.com");
    // Not a copy: another test's child could hold that open for writing, and it would not start.
    fs::hard_link(TWIN, &alone).unwrap();
    let output = Command::new(alone).arg("--version").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot start"));
}
