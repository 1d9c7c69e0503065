//! Whole matches and their pictures, against those that are checked in: a change of structure must leave them alone.
//!
//! They use the released content, so that no retune touches them. `just golden` remakes them.

use std::fs;
use std::path::PathBuf;

use paperwick_render::Image;

use crate::pictures::assert_matches;
use crate::support::{Finished, paperwick, repository};

const REMAKE: &str = "PAPERWICK_REMAKE_GOLDEN";

fn golden(name: &str) -> PathBuf {
    repository().join("tests/golden").join(name)
}

/// Each name in the file, and the arguments that follow it.
fn listed(file: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(golden(file)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(' ').unwrap());
    lines.map(|(name, arguments)| (name.to_owned(), arguments.trim().to_owned())).collect()
}

fn command(name: &str, arguments: &str) -> std::process::Command {
    let mut command = paperwick();
    command
        .arg(name)
        .args(arguments.split(' '))
        .arg("--content")
        .arg(repository().join("tests/released/content"));
    command
}

/// Less the last line's checksum, which changes with the layout of the state.
fn events(arguments: &str) -> Vec<String> {
    let without_checksum = |line: &str| match line.split_once(r#""checksum":"#) {
        Some((before, rest)) => format!("{before}{}", rest.split_once(',').unwrap().1),
        None => line.to_owned(),
    };
    Finished::of(&mut command("sim", arguments)).succeeded().stdout.lines().map(without_checksum).collect()
}

#[test]
fn matches_of_every_mode_give_the_events_that_they_always_have() {
    let mut differences = Vec::new();
    for (name, arguments) in listed("matches.txt") {
        let found = events(&arguments);
        let path = golden(&format!("events/{name}.jsonl"));
        if std::env::var_os(REMAKE).is_some() {
            fs::write(&path, found.join("\n") + "\n").unwrap();
        }
        let text = fs::read_to_string(&path).unwrap();
        let wanted: Vec<&str> = text.lines().collect();
        let pair = |index: usize| (wanted.get(index).copied(), found.get(index).map(String::as_str));
        if let Some(index) = (0..wanted.len().max(found.len())).find(|&index| pair(index).0 != pair(index).1)
        {
            let (wanted, found) = pair(index);
            let [wanted, found] = [wanted, found].map(|line| line.unwrap_or("the end"));
            differences.push(format!("{}:{}\n  was {wanted}\n  is  {found}", path.display(), index + 1));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn matches_of_every_mode_look_as_they_always_have() {
    let folder = tempfile::tempdir().unwrap();
    for (name, arguments) in listed("pictures.txt") {
        let out = folder.path().join(format!("{name}.png"));
        Finished::of(command("shot", &arguments).args(["--size", "384x216", "--out"]).arg(&out)).succeeded();
        assert_matches(
            &Image::load(&out).unwrap(),
            &golden(&format!("pictures/{name}.png")),
            REMAKE,
            "just golden",
        );
    }
}
