//! No command's output harms a file that the game reads, or an old file when it fails.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::copy::mirror;
use crate::support::{Finished, paperwick, repository};

/// Each ends in the option that names its output.
const WRITERS: [&str; 7] = [
    "sim --ticks 2 --record",
    "play --remote --window 64x36 --record",
    "shot --size 64x36 --out",
    "poses heron --out",
    "listen --ticks 2 --out",
    "balance --runs 1 --ticks 2 --csv",
    "balance --runs 1 --ticks 2 --html",
];

fn in_folder(folder: &TempDir, arguments: &str) -> Command {
    let mut command = paperwick();
    command.current_dir(folder).args(arguments.split_whitespace()).args(["--data-dir", "saves"]);
    command
}

fn run_in(folder: &TempDir, arguments: &str) -> Finished {
    Finished::of(&mut in_folder(folder, arguments))
}

/// Every file under `folder`, but for the saves that a window makes for itself.
fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = |path: PathBuf| match path {
        _ if path.ends_with("saves") => BTreeMap::new(),
        _ if path.is_dir() => snapshot(&path),
        _ => BTreeMap::from([(path.clone(), fs::read(path).ok())]),
    };
    paths.flat_map(files).collect()
}

fn folder_of_inputs() -> TempDir {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    mirror(&repository().join("content/data"), &at("data"));
    fs::write(at("list.txt"), ('a'..='z').map(|first| format!("{first}ix\n")).collect::<String>()).unwrap();
    symlink("list.txt", at("soft")).unwrap();
    fs::hard_link(at("list.txt"), at("hard")).unwrap();
    fs::rename(at("data/bots.ron"), at("bots.txt")).unwrap();
    symlink("../bots.txt", at("data/bots.ron")).unwrap();
    fs::create_dir(at("saves")).unwrap();
    folder
}

#[test]
fn no_output_may_be_an_input_by_any_spelling() {
    let folder = folder_of_inputs();
    let before = snapshot(folder.path());
    let targets = [
        ("list.txt", "the word list"),
        ("data/../list.txt", "the word list"),
        ("soft", "the word list"),
        ("hard", "the word list"),
        ("data/rules.ron", "part of the content"),
        ("data/moves/new.ron", "part of the content"),
        ("bots.txt", "part of the content"),
        ("saves/records.json", "a save"),
        ("saves/progress.json.bak", "a save"),
    ];
    for (index, (target, what)) in targets.into_iter().enumerate() {
        // The check is shared, so every command meets a few of the spellings.
        for writer in WRITERS.iter().skip(index % 3).step_by(3) {
            run_in(&folder, &format!("{writer} {target} --words list.txt --content data"))
                .failed_with(2, &format!("{target} is {what}"));
        }
    }
    assert_eq!(snapshot(folder.path()), before);
}

#[test]
fn nor_may_it_be_an_input_or_an_output_that_only_one_command_has() {
    let folder = folder_of_inputs();
    let scenario = "(ticks: 5, expect: [(event: \"end\")])";
    for name in ["s.ron", "f-0001.png"] {
        fs::write(folder.path().join(name), scenario).unwrap();
    }
    let settings = serde_json::json!({"version": 1, "typing": {"words": folder.path().join("list.txt")}});
    fs::write(folder.path().join("saves/settings.json"), settings.to_string()).unwrap();
    let before = snapshot(folder.path());
    for (arguments, cause) in [
        ("shot --scenario s.ron --out ./s.ron", "is the scenario"),
        ("shot --scenario f-0001.png --frames 2 --numbered --out f.png", "is the scenario"),
        ("balance --against data --csv data/arts.ron", "is part of the content"),
        ("balance --html both --csv ./both", "is the file of --html"),
        ("play --record list.txt", "is the word list"),
    ] {
        run_in(&folder, arguments).failed_with(2, cause);
    }
    assert_eq!(snapshot(folder.path()), before);
    let log = File::create(folder.path().join("log")).unwrap();
    Finished::of(in_folder(&folder, "sim --ticks 2 --record log").stdout(log))
        .failed_with(2, "standard output");
}

#[test]
fn a_command_that_fails_leaves_the_old_file_and_makes_no_new_one() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old"), "precious").unwrap();
    let before = snapshot(folder.path());
    for name in ["old", "new"] {
        let mut launch = in_folder(&folder, &format!("play --record {name}"));
        assert_eq!(Finished::of(launch.env("SDL_VIDEODRIVER", "no-such-driver")).code, Some(1));
        run_in(&folder, &format!("shot --crop 9000,0,1,1 --out {name}")).failed_with(2, "--crop");
        run_in(&folder, &format!("balance --html {name} --csv no/such/runs.csv")).failed_with(1, "no/such");
    }
    assert_eq!(snapshot(folder.path()), before);

    // Its events cannot be printed, so the run fails after it has begun.
    let full = File::options().write(true).open("/dev/full").unwrap();
    let said = Finished::of(in_folder(&folder, "sim --ticks 20 --record old").stdout(full))
        .failed_with(1, "recorded in");
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "precious");
    let part = said.stderr.lines().next().unwrap().split_once("recorded in ").unwrap().1;
    run_in(&folder, &format!("replay {part}")).succeeded();
}

#[test]
fn a_link_a_pipe_and_a_files_permissions_are_kept_and_a_read_only_file_is_refused() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    symlink("real", at("link")).unwrap();
    for writer in WRITERS {
        fs::write(at("real"), "old").unwrap();
        fs::set_permissions(at("real"), PermissionsExt::from_mode(0o640)).unwrap();
        run_in(&folder, &format!("{writer} link")).succeeded();
        let written = fs::metadata(at("real")).unwrap();
        assert!(at("link").is_symlink() && written.len() > 3, "{writer}");
        assert_eq!(written.permissions().mode() & 0o777, 0o640);
    }
    assert_eq!(snapshot(folder.path()).len(), 2);
    fs::set_permissions(at("real"), PermissionsExt::from_mode(0o440)).unwrap();
    run_in(&folder, "sim --ticks 2 --record link").failed_with(1, "it is read-only");

    assert!(Command::new("mkfifo").arg(at("pipe")).status().unwrap().success());
    let pipe = at("pipe");
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    run_in(&folder, "balance --runs 1 --ticks 2 --csv pipe").succeeded();
    assert!(fs::metadata(at("pipe")).unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().starts_with("content,bot,"));
}

#[test]
fn numbered_frames_are_all_that_a_shot_leaves() {
    let folder = TempDir::new().unwrap();
    run_in(&folder, "shot --size 64x36 --frames 2 --numbered --out f.png").succeeded();
    let names: Vec<PathBuf> = snapshot(folder.path()).into_keys().collect();
    assert_eq!(names, ["f-0000.png", "f-0001.png"].map(|name| folder.path().join(name)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
