//! `paperwick moves` and `paperwick balance`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::{Finished, paperwick, repository, run};

/// Gives the table, and each run's cells.
fn balance(folder: &Path, arguments: &str) -> (String, Vec<Vec<String>>) {
    let mut command = paperwick();
    command.current_dir(folder).args(["balance", "--csv", "runs.csv"]).args(arguments.split_whitespace());
    let finished = Finished::of(&mut command).succeeded();
    assert!(finished.stderr.lines().all(|line| line.starts_with("Wrote")), "a bar, off a terminal");
    let csv = fs::read_to_string(folder.join("runs.csv")).unwrap();
    (finished.stdout, csv.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect())
}

#[test]
fn moves_prints_the_frame_data_of_the_content_that_it_is_given() {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let path = folder.path().join("moves/tatter.ron");
    let mut text = fs::read_to_string(&path).unwrap();
    for (field, value) in [("windup", "41"), ("active", "3"), ("recovery", "7"), ("stun", "25")] {
        text = with_value(&text, field, value);
    }
    fs::write(&path, text).unwrap();
    let table =
        Finished::of(paperwick().args(["moves", "tatter", "--content"]).arg(folder.path())).succeeded();
    let row = table.stdout.lines().find(|line| line.starts_with("tatter_chop ")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().collect();
    assert_eq!((&cells[1..5], cells[9]), (&["41", "3", "7", "51"][..], "+15"));
    run("moves herring").failed_with(2, "heron");
    run("moves tatter --opponent drum").failed_with(2, "never fight");
}

#[test]
fn balance_plays_the_matches_that_sim_does_on_any_number_of_threads() {
    let folder = TempDir::new().unwrap();
    let options = "--bot novice --wave 4 --ticks 500";
    let alone = balance(folder.path(), &format!("{options} --runs 4 --seed 7 --threads 1"));
    assert_eq!(alone, balance(folder.path(), &format!("{options} --runs 4 --seed 7 --threads 3")));
    let end = run(&format!("sim {options} --seed 9")).succeeded().events().pop().unwrap();
    assert_eq!(end["checksum"], *alone.1[2].last().unwrap());
    assert!(alone.0.contains("reached the tick limit: 4"), "{}", alone.0);
}

#[test]
fn balance_finds_that_a_frail_heron_falls_sooner_and_reports_it_in_one_safe_page() {
    let folder = TempDir::new().unwrap();
    let frail = folder.path().join("a&b");
    mirror(&repository().join("content/data"), &frail);
    let path = frail.join("fighters/heron.ron");
    fs::write(&path, with_value(&fs::read_to_string(&path).unwrap(), "health", "1")).unwrap();
    let files = paperwick_content::folder::read(&frail).unwrap();
    for file in files.into_iter().filter(|file| !file.path.starts_with("clips/")) {
        let text = String::from_utf8(file.bytes).unwrap().replace("\"tatter_chop\"", "\"<b>chop\"");
        fs::write(frail.join(file.path), text.replace("clip: \"<b>chop\"", "clip: \"tatter_chop\"")).unwrap();
    }
    let (table, runs) = balance(folder.path(), "--bot idle --runs 6 --against a&b --html report.html");
    let minutes = table.lines().skip_while(|line| !line.starts_with("Minutes")).nth(1).unwrap();
    assert!(minutes.contains(" -0.") && minutes.ends_with('*'), "{table}");
    assert_eq!(runs.len(), 12);
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(page.contains("<svg") && page.contains("a&amp;b") && page.contains("&lt;b&gt;chop"));
    assert!(!page.contains("<b>chop") && !page.contains("src=") && !page.contains("href="));
}

#[test]
fn balance_refuses_what_it_cannot_do_before_it_plays() {
    run("balance --runs 0").failed_with(2, "--runs");
    run("balance --mode practice").failed_with(2, "have no result to measure");
    run("balance --against no/such/folder").failed_with(1, "no/such/folder");
    run("balance --runs 100000 --html no/such/report.html").failed_with(1, "no/such/report.html");
}

#[test]
fn both_sides_get_the_word_list_and_the_command_for_a_stall_repeats_it_from_any_folder() {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), &folder.path().join("it's$A"));
    fs::write(
        folder.path().join("$B;list"),
        ('a'..='z').map(|first| format!("{first}ix\n")).collect::<String>(),
    )
    .unwrap();
    let options = "--mode inkroad --wpm 90 --wave 2 --runs 1 --ticks 2500 --words $B;list --against it's$A";
    let (table, runs) = balance(folder.path(), options);
    assert_eq!(runs[0][1..], runs[1][1..]);
    let commands: Vec<&str> = table.lines().filter_map(|line| line.strip_prefix("  paperwick ")).collect();
    assert!(commands.len() == 2 && commands[1].contains("--content"), "{table}");
    for command in commands {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {command}"), env!("CARGO_BIN_EXE_paperwick")]);
        let events = Finished::of(&mut shell).succeeded().events();
        assert!(events.iter().any(|event| event["word"].as_str().is_some_and(|word| word.ends_with("ix"))));
        assert_eq!(events.last().unwrap()["checksum"], *runs[0].last().unwrap());
    }
}

#[test]
fn a_name_that_looks_like_a_formula_is_text_in_a_spreadsheet() {
    let folder = TempDir::new().unwrap();
    let content = folder.path().join("data");
    mirror(&repository().join("content/data"), &content);
    for name in ["=1+1", "@a;=b", "-2"] {
        fs::copy(content.join("fighters/heron.ron"), content.join(format!("fighters/{name}.ron"))).unwrap();
    }
    for (name, cell) in [("=1+1", "'=1+1"), ("@a;=b", "'@a;'=b"), ("-2", "'-2")] {
        let (table, runs) =
            balance(folder.path(), &format!("--content data --fighter={name} --bot idle --runs 1 --ticks 1"));
        assert_eq!(runs[0][2], cell);
        assert!(name != "-2" || table.contains(" --fighter=-2 "), "{table}");
    }
}
