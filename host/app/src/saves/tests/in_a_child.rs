//! Faults of the disk and the process, which a child process suffers for real.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use super::*;

const FOLDER: &str = "PAPERWICK_TEST_SAVES";

/// Runs the calling test again in a child, which `launch` starts and which saves a record.
fn set_a_record(folder: &TempDir, mut launch: Command) -> Output {
    let test = thread::current().name().unwrap().to_owned();
    launch.args(["--exact", "--nocapture", &test]).env(FOLDER, folder.path()).output().unwrap()
}

fn be_the_child_if_asked() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        eprintln!("{}", play(folder.as_ref(), |profile| profile.records.best_score = 99_999).1);
        std::process::exit(0);
    }
}

/// No file may grow past one block. Going past is a signal, or else an error if `script` ignores that.
fn with_little_room(script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{script}; ulimit -c 0; ulimit -f 1; exec \"$0\" \"$@\"")]);
    shell.arg(std::env::current_exe().unwrap());
    shell
}

fn assert_warned_and_intact(child: &Output, folder: &TempDir, cause: &str) {
    let warnings = String::from_utf8_lossy(&child.stderr);
    assert!(child.status.success() && warnings.contains(cause), "{warnings}");
    assert_eq!(warnings.matches("Cannot save in").count(), 1, "{warnings}");
    assert_eq!(peek(folder.path()), (sample_profile(), Vec::new()));
}

/// Its records are longer than any shell's unit of `ulimit -f`, so a write stops part of the way in.
fn saved_at_length() -> TempDir {
    let folder = saved();
    edit(&folder, "records.json", |file| file["note"] = json!("long ".repeat(1000)));
    folder
}

#[test]
fn a_thousand_kills_during_saving_lose_no_record_that_had_been_saved() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        loop {
            let (before, _) = play(folder.as_ref(), |profile| profile.records.best_score += 1);
            // In one write, so that a kill cannot cut it short.
            io::stderr().write_all(format!("{}\n", before.records.best_score + 1).as_bytes()).unwrap();
        }
    }
    let (folder, test) = (saved(), thread::current().name().unwrap().to_owned());
    for kill in 0..1000 {
        let mut launch = Command::new(std::env::current_exe().unwrap());
        launch.args(["--exact", &test]).env(FOLDER, folder.path());
        let mut child = launch.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut scores = BufReader::new(child.stderr.take().unwrap()).lines();
        // From its first save on it does nothing else, so the kill lands anywhere in a later one.
        let first = scores.next().unwrap();
        thread::sleep(Duration::from_micros(kill * 7919 % 5000));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9));
        let saved: u64 = scores.last().unwrap_or(first).unwrap().parse().unwrap();
        let (mut found, faults) = peek(folder.path());
        assert!((saved..=saved + 1).contains(&found.records.best_score), "after kill {kill}");
        found.records.best_score = sample_profile().records.best_score;
        assert_eq!((found, faults), (sample_profile(), Vec::new()), "after kill {kill}");
    }
}

#[test]
fn a_game_killed_in_the_middle_of_a_write_leaves_the_old_save_whole() {
    be_the_child_if_asked();
    let folder = saved_at_length();
    assert!(set_a_record(&folder, with_little_room("true")).status.signal().is_some());
    assert_eq!(play(folder.path(), |_| {}), (sample_profile(), String::new()));
}

#[test]
fn a_full_disk_gets_a_warning_and_leaves_the_old_save_whole() {
    be_the_child_if_asked();
    let folder = saved_at_length();
    assert_warned_and_intact(
        &set_a_record(&folder, with_little_room("trap '' XFSZ")),
        &folder,
        "os error 27",
    );
}

#[test]
fn a_read_only_folder_gets_a_warning_and_leaves_the_old_save_whole() {
    be_the_child_if_asked();
    let folder = saved();
    let allow = |mode| fs::set_permissions(folder.path(), fs::Permissions::from_mode(mode)).unwrap();
    allow(0o555);
    // Root may write anywhere, so the child gives that up. In a namespace there is no other user to become.
    let mut child = Command::new("setpriv");
    if fs::metadata(folder.path()).unwrap().uid() == 0 {
        child.args(["--bounding-set", "-dac_override", "--inh-caps", "-all"]);
    }
    child.arg("--no-new-privs").arg(std::env::current_exe().unwrap());
    let child = set_a_record(&folder, child);
    allow(0o755);
    assert_warned_and_intact(&child, &folder, "os error 13");
}
