//! An X server of a test's own, with real key and mouse events sent by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::game::{Game, signal};
use super::{Finished, paperwick};

pub struct Display {
    server: Child,
    name: String,
}

impl Display {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]);
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("these tests need Xvfb, which scripts/test installs");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self { server, name: format!(":{}", number.trim()) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Opens the game, and gives it the focus.
    pub fn game(&self, arguments: &str) -> Game {
        let mut game = Game::of(self.paperwick().args(arguments.split_whitespace()));
        self.focus(&mut game);
        game
    }

    #[cfg(feature = "reload")]
    pub fn game_with_saves(&self, arguments: &str, saves: tempfile::TempDir) -> Game {
        let mut game = Game::with_saves(self.paperwick().args(arguments.split_whitespace()), saves);
        self.focus(&mut game);
        game
    }

    pub fn paperwick(&self) -> Command {
        let mut command = paperwick();
        command.env("SDL_VIDEODRIVER", "x11").env("DISPLAY", &self.name);
        command
    }

    /// Runs an X client, with arguments that are split at spaces, and gives what it prints.
    pub fn run(&self, line: &str) -> String {
        // xdotool would wait for ever for a window that never comes.
        let mut command = Command::new("timeout");
        command.args(["--verbose", "120"]).args(line.split_whitespace());
        Finished::of(command.env("DISPLAY", &self.name)).succeeded().stdout.trim().to_owned()
    }

    /// The id of the game's window.
    pub fn window(&self) -> String {
        self.run("xdotool search --sync --onlyvisible --name Paperwick")
    }

    pub fn focus(&self, game: &mut Game) {
        self.run(&format!("xdotool windowfocus {}", self.window()));
        game.until("the focus", |game| game.status()["focused"] == true);
    }

    pub fn take_focus_away(&self) {
        let root = self.run("xdotool search --maxdepth 0 --name .*");
        self.run(&format!("xdotool windowfocus {root}"));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked and not killed, so that it removes its socket.
        signal(self.server.id(), "TERM");
        let _ = self.server.wait();
    }
}
