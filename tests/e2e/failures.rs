//! A game that cannot start, and files that are past the limits of docs/tuning/limits.md.

use std::fs::{self, File};
use std::process::Stdio;

use tempfile::TempDir;

use crate::support::copy::mirror;
use crate::support::display::Display;
use crate::support::{Finished, paperwick, repository, run};

#[test]
fn a_game_that_cannot_start_writes_a_log_and_shows_a_box_until_it_is_dismissed() {
    let (display, saves) = (Display::start(), TempDir::new().unwrap());
    let mut command = display.paperwick();
    command.args(["--words", "lost.txt", "--data-dir"]).arg(saves.path());
    // In a UTF-8 locale, SDL gives the box a title that xdotool cannot read.
    let mut game = command.env("LC_ALL", "C").stderr(Stdio::null()).spawn().unwrap();
    let message_box = display.window();
    let log = fs::read_to_string(saves.path().join("paperwick.log")).unwrap();
    assert!(log.contains("error: cannot read the word list lost.txt"), "{log}");
    assert!(game.try_wait().unwrap().is_none());
    display.run(&format!("xdotool windowfocus --sync {message_box} key Return"));
    assert_eq!(game.wait().unwrap().code(), Some(1));
}

#[test]
fn where_sdl_can_show_no_box_the_desktop_shows_one() {
    let folder = TempDir::new().unwrap();
    // A link, because a script that was just written may be too busy to run. It prints its arguments.
    std::os::unix::fs::symlink("/bin/echo", folder.path().join("kdialog")).unwrap();
    let mut command = paperwick();
    command.args(["--words", "lost.txt", "--data-dir"]).arg(folder.path());
    let failed =
        Finished::of(command.env("PATH", folder.path()).env("DISPLAY", "")).failed_with(1, "lost.txt");
    assert!(failed.stdout.contains("--error Paperwick cannot go on"), "{}", failed.stdout);
    assert!(failed.stdout.contains("cannot read the word list lost.txt"), "{}", failed.stdout);
}

#[test]
fn a_file_that_is_too_large_is_refused_by_its_size_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let huge = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, r#"{"format": "paperwick-replay""#).unwrap();
        // It takes no room on the disk.
        File::options().write(true).open(&path).unwrap().set_len(2 << 30).unwrap();
        path.display().to_string()
    };
    let (file, save, root) = (huge("rules.ron"), huge("records.json"), folder.path().display());
    for command in [
        format!("sim --content {root}"),
        format!("sim --words {file}"),
        format!("sim --scenario {file}"),
        format!("saves --data-dir {root}"),
    ] {
        run(&command).failed_with(1, "larger than 16 MB");
    }
    run(&format!("replay {file}")).failed_with(1, "larger than 1024 MB");
    Finished::of(paperwick().args(["--remote", "--data-dir"]).arg(folder.path())).succeeded();
    assert_eq!(fs::metadata(save).unwrap().len(), 2 << 30);
}

#[test]
fn content_that_is_too_deep_too_long_too_wrong_or_too_many_is_refused() {
    let folder = TempDir::new().unwrap();
    mirror(&repository().join("content/data"), folder.path());
    let check = || run(&format!("sim --ticks 1 --content {}", folder.path().display()));
    for (file, text, cause) in [
        ("rules.ron", "(".repeat(100_000), "rules.ron:1:"),
        ("moves/new.ron", format!("[{}]", "NaN,\n".repeat(200_000)), "500 problems"),
        ("inkroad/upriver.story", "> So.\n".repeat(20_001), "at most 20000 lines"),
    ] {
        let path = folder.path().join(file);
        let before = fs::read(&path).unwrap_or_else(|_| "{}".into());
        fs::write(&path, text).unwrap();
        check().failed_with(1, cause);
        fs::write(&path, before).unwrap();
    }
    (0..4096).for_each(|number| fs::write(folder.path().join(format!("moves/{number}.ron")), "{}").unwrap());
    check().failed_with(1, "at most 4096 files");
}
