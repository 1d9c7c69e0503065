//! A failure that ends the game, for a player who has no terminal to read it in.

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use anyhow::{Result, anyhow};
use paperwick_app::saves;
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

use crate::cli::Globals;

const TITLE: &str = "Paperwick";
const LOG: &str = "paperwick.log";
/// A message box does not scroll, and a long one hides its button.
const BOX_LINES: usize = 12;
const BOX_COLUMNS: usize = 100;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs `game`. If that fails or panics, writes a log, and shows the cause where nobody would else see it.
pub fn reported(globals: &Globals, game: impl FnOnce() -> Result<()>) -> Result<()> {
    let last_panic = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        *last_panic() = info.to_string();
        print(info);
    }));
    let played = panic::catch_unwind(AssertUnwindSafe(game));
    played.unwrap_or_else(|_| Err(anyhow!("the game {}", last_panic()))).inspect_err(|error| {
        let cause = format!("{error:#}");
        let log = write_log(globals, &cause);
        if !globals.window.remote && !io::stderr().is_terminal() {
            show(&message(&cause, log));
        }
    })
}

/// Waits until it is dismissed. With no display there is no box, and the log is all that is left.
fn show(message: &str) {
    let shown = show_simple_message_box(MessageBoxFlag::ERROR, TITLE, message, None).is_ok();
    // Under X11, SDL's box needs the server's old bitmap fonts, which many desktops no longer install.
    if !shown && env::var_os("DISPLAY").is_some() {
        let ran = |program, arguments: &[&str]| Command::new(program).args(arguments).status().is_ok();
        let _ = ran("zenity", &["--error", "--no-markup", "--title", TITLE, "--text", message])
            || ran("kdialog", &["--title", TITLE, "--error", message]);
    }
}

/// Beside the saves, or else in the folder for temporary files. Gives its path.
fn write_log(globals: &Globals, cause: &str) -> Option<PathBuf> {
    let (version, system, processor) = (env!("CARGO_PKG_VERSION"), env::consts::OS, env::consts::ARCH);
    let text =
        format!("Paperwick {version} on {system} {processor}, with SDL {}\n", sdl2::version::version());
    let folders = saves::folder(globals.data_dir.as_deref()).into_iter().chain([env::temp_dir()]);
    folders.map(|folder| (fs::create_dir_all(&folder), folder.join(LOG))).find_map(|(made, path)| {
        made.and_then(|()| fs::write(&path, format!("{text}error: {cause}\n"))).ok().map(|()| path)
    })
}

fn message(cause: &str, log: Option<PathBuf>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in cause.replace('\0', "").lines() {
        lines.push(String::new());
        for word in paragraph.split_inclusive(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() <= BOX_COLUMNS) {
                Some(line) => line.push_str(word),
                None => lines.push(word.chars().take(BOX_COLUMNS).collect()),
            }
        }
    }
    if lines.len() > BOX_LINES {
        lines.splice(BOX_LINES - 1.., ["...".to_owned()]);
    }
    let log = log.map_or_else(String::new, |path| format!("\n\nThis is also in {}", path.display()));
    format!("Paperwick cannot go on:\n\n{}{log}", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_cause_is_wrapped_and_cut_to_fit_a_box_that_names_the_log() {
        let text = message(&"many words ".repeat(900), Some(LOG.into()));
        assert!(text.lines().all(|line| line.len() <= BOX_COLUMNS));
        assert_eq!(text.lines().count(), BOX_LINES + 4);
        assert!(text.ends_with("...\n\nThis is also in paperwick.log"));
    }

    #[test]
    fn a_panic_becomes_an_error_and_a_log_that_say_where_it_was() {
        let folder = tempfile::TempDir::new().unwrap();
        let mut globals = Globals { data_dir: Some(folder.path().into()), ..Globals::default() };
        globals.window.remote = true;
        assert!(reported(&globals, || panic!("the wick is wet")).is_err());
        let log = fs::read_to_string(folder.path().join(LOG)).unwrap();
        assert!(log.contains("panicked at"), "{log}");
    }
}
