//! Recordings, replays and the sync test.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::game::Game;
use crate::support::{Finished, paperwick, repository, run};

fn record(folder: &TempDir, arguments: &str) -> (PathBuf, Finished) {
    let path = folder.path().join("match.jsonl");
    let made =
        Finished::of(paperwick().arg("sim").args(arguments.split_whitespace()).arg("--record").arg(&path));
    (path, made.succeeded())
}

fn replay(path: &Path) -> Finished {
    Finished::of(paperwick().arg("replay").arg(path))
}

fn rewrite(path: &Path, change: impl FnOnce(&mut Vec<String>)) -> PathBuf {
    let mut lines = fs::read_to_string(path).unwrap().lines().map(String::from).collect();
    change(&mut lines);
    let changed = path.with_file_name("changed.jsonl");
    fs::write(&changed, lines.join("\n") + "\n").unwrap();
    changed
}

#[test]
fn a_replay_prints_the_events_of_the_match_it_recorded() {
    let folder = TempDir::new().unwrap();
    for arguments in ["--bot expert --seed 7 --wave 4 --ticks 900", "--wave 9 --difficulty hard", "--ticks 0"]
    {
        let (path, made) = record(&folder, arguments);
        assert_eq!(made.events().iter().filter(|event| event["event"] == "end").count(), 1);
        assert_eq!(replay(&path).succeeded().stdout, made.stdout);
    }
}

#[test]
fn a_replay_fails_at_the_first_tick_that_differs() {
    let folder = TempDir::new().unwrap();
    let (path, _) = record(&folder, "--ticks 60");
    let jump = r#"","input":{"players":[{"held":4,"pressed":4}]}}"#;
    let changed = rewrite(&path, |lines| lines[41] = lines[41].replace("\"}", jump));
    replay(&changed).failed_with(1, "differs at tick 40");
    Finished::of(paperwick().args(["replay", "--watch", "--window", "320x180"]).arg(&changed))
        .failed_with(1, "differs at tick 40");
}

#[test]
fn a_replay_that_differs_says_that_the_content_is_not_the_same() {
    let folder = TempDir::new().unwrap();
    let (path, _) = record(&folder, "--ticks 60");
    let content = folder.path().join("data");
    mirror(&repository().join("content/data"), &content);
    let heron = content.join("fighters/heron.ron");
    fs::write(&heron, with_value(&fs::read_to_string(&heron).unwrap(), "health", "77")).unwrap();
    let finished = Finished::of(paperwick().arg("replay").arg(&path).arg("--content").arg(&content));
    finished
        .failed_with(1, "differs at tick 0")
        .failed_with(1, "it was made with content")
        .failed_with(1, "\n  fighters/heron.ron was edited\n");
}

#[test]
fn a_recording_made_with_edited_content_replays_by_itself() {
    let folder = TempDir::new().unwrap();
    let content = folder.path().join("data");
    mirror(&repository().join("content/data"), &content);
    let heron = content.join("fighters/heron.ron");
    fs::write(&heron, with_value(&fs::read_to_string(&heron).unwrap(), "health", "77")).unwrap();
    fs::rename(content.join("moves/tatter.ron"), content.join("moves/rags.ron")).unwrap();
    let (path, made) = record(&folder, &format!("--bot expert --ticks 300 --content {}", content.display()));
    fs::remove_dir_all(content).unwrap();
    assert_eq!(replay(&path).succeeded().stdout, made.stdout);
    // A folder that is named is the one that is tried.
    Finished::of(
        paperwick().arg("replay").arg(&path).arg("--content").arg(repository().join("content/data")),
    )
    .failed_with(1, "fighters/heron.ron was edited");
}

#[test]
fn a_damaged_recording_gets_its_cause() {
    let folder = TempDir::new().unwrap();
    let (path, _) = record(&folder, "--ticks 20");
    let fails = |change: fn(&mut Vec<String>), cause| replay(&rewrite(&path, change)).failed_with(1, cause);
    fails(|lines| *lines = vec!["{}".into()], "not a Paperwick recording");
    fails(|lines| lines[0].truncate(40), "first line is damaged");
    fails(|lines| lines[0] = lines[0].replace("\"version\":2", "\"version\":9"), "it is version 9");
    fails(|lines| lines[0] = lines[0].replace("bridge", "moon"), "moon");
    fails(|lines| lines[5] = "{\"checksum\":\"xyz\"}".into(), "changed.jsonl:6: the recording is damaged");
    fails(|lines| drop(lines.remove(5)), "should have 20 ticks, but has 19");
    fails(|lines| lines.push("more".into()), "after its last line");
    fails(|lines| lines.truncate(11), "cut short after 10 ticks");
    replay(&folder.path().join("missing.jsonl")).failed_with(1, "missing.jsonl");

    let whole = fs::read(&path).unwrap();
    for (length, cause) in [(whole.len() - 20, "cut short after 19 ticks"), (0, "empty")] {
        fs::write(&path, &whole[..length]).unwrap();
        replay(&path).failed_with(1, cause);
    }
}

#[test]
fn a_recording_still_replays_after_notepad_has_saved_it() {
    let folder = TempDir::new().unwrap();
    let (path, made) = record(&folder, "--ticks 20");
    let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().trim_end().replace('\n', "\r\n"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(replay(&path).succeeded().stdout, made.stdout);
    }
}

#[test]
fn a_match_played_in_a_window_replays_through_its_pause_with_and_without_one() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("played.jsonl");
    let mut game = Game::of(paperwick().args(["play", "--invincible", "--record"]).arg(&path));
    for command in ["plug", "pad leftx 0.6", "pad start 1", "pad start 0", "pad start 1", "pad x 1"] {
        game.ask(command);
        game.pass_ticks(8);
    }
    game.quit();
    let played: Vec<_> = game.log.iter().filter(|line| line["event"].is_string()).cloned().collect();
    assert!(played.iter().any(|event| event["event"] == "move"));
    assert_eq!(replay(&path).succeeded().events().split_last().unwrap().1, played);

    let saves = folder.path().join("saves");
    let mut watch = paperwick();
    watch.args(["replay", "--watch", "--window", "320x180", "--data-dir"]).args([&saves, &path]);
    assert!(Finished::of(&mut watch).succeeded().stderr.contains("The replay has ended"));
    assert!(!saves.exists());
}

#[test]
fn every_tick_of_a_boss_wave_goes_the_same_from_a_snapshot() {
    let arguments = "sim --bot expert --wave 6 --invincible --ticks 600";
    let checked = run(&format!("{arguments} --sync-test")).succeeded();
    assert!(checked.events().iter().any(|event| event["event"] == "damage"));
    assert_eq!(checked.stdout, run(arguments).succeeded().stdout);
}
