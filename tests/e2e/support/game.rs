//! A running window, worked through `--remote`. Every wait is for something that the game reports.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use super::paperwick;

/// Only a broken game takes this long, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Game {
    child: Child,
    lines: Receiver<Value>,
    /// All that the game has reported but its answers.
    pub log: Vec<Value>,
    /// How much of the log has been waited past.
    read: usize,

    /// Started with `--held`: each wait below plays the ticks that it needs, as fast as they go.
    is_held: bool,
    folder: TempDir,
}

impl Game {
    /// With no display, and arguments that are split at spaces.
    pub fn start(arguments: &str) -> Self {
        Self::of(paperwick().args(arguments.split_whitespace()))
    }

    /// In a small window, with saves of its own, in which First Light has been offered.
    pub fn of(command: &mut Command) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("progress.json"), r#"{"version": 1, "tutorial": "offered"}"#).unwrap();
        Self::on_low_quality(command, folder)
    }

    pub fn newcomer(command: &mut Command) -> Self {
        Self::on_low_quality(command, TempDir::new().unwrap())
    }

    fn on_low_quality(command: &mut Command, folder: TempDir) -> Self {
        fs::write(folder.path().join("settings.json"), r#"{"version": 1, "picture_quality": "low"}"#)
            .unwrap();
        Self::with_saves(command, folder)
    }

    pub fn with_saves(command: &mut Command, folder: TempDir) -> Self {
        Self::at_its_own_size(command.args(["--window", "320x180"]), folder)
    }

    pub fn at_its_own_size(command: &mut Command, folder: TempDir) -> Self {
        command.args(["--remote", "--data-dir"]).arg(folder.path());
        command.stderr(fs::File::create(folder.path().join("stderr")).unwrap());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (send, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        let parse = |line: String| serde_json::from_str(&line).unwrap();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| send.send(parse(line)))
        });
        let is_held = command.get_args().any(|argument| argument == "--held");
        let mut game = Self { child, lines, log: Vec::new(), read: 0, is_held, folder };
        game.status();
        game
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn saves(&self) -> &Path {
        self.folder.path()
    }

    /// Kills it, and gives the folder of its saves to the next.
    pub fn kill(mut self) -> TempDir {
        std::mem::replace(&mut self.folder, TempDir::new().unwrap())
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.folder.path().join("stderr")).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, command: &str) -> Value {
        // If the game has gone, the wait below says why.
        let _ = writeln!(self.child.stdin.as_mut().unwrap(), "{command}");
        let deadline = Instant::now() + PATIENCE;
        loop {
            let mut line = self.next_line(command, deadline);
            if line["host"] == "answer" {
                assert_eq!(line["error"], Value::Null);
                return line["answer"].take();
            }
            self.log.push(line);
        }
    }

    #[track_caller]
    pub fn status(&mut self) -> Value {
        self.ask("status")
    }

    #[track_caller]
    pub fn fight(&mut self) -> Value {
        self.ask("state")["run"]["fight"].take()
    }

    pub fn is_playing(&mut self) -> bool {
        self.status()["listening"] == "ToPlay"
    }

    /// Tries `holds` until it does. It should ask the game something, which takes a frame.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "gave up waiting for {what}\n{}\n{}",
                self.status(),
                self.stderr()
            );
            self.let_it_see();
        }
    }

    /// Has a held game play a tick. One that runs by itself plays one between two commands.
    fn let_it_see(&mut self) {
        if self.is_held {
            self.ask("step 1");
        }
    }

    #[track_caller]
    pub fn until_playing(&mut self, playing: bool) {
        self.until(if playing { "play" } else { "a menu" }, |game| game.is_playing() == playing);
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str, shown: bool) {
        self.until(text, |game| game.status()["text"].as_str().unwrap().contains(text) == shown);
    }

    pub fn pass_ticks(&mut self, count: u64) {
        if self.is_held {
            return drop(self.ask(&format!("step {count}")));
        }
        let ticks = |game: &mut Self| game.status()["totals"]["ticks"].as_u64().unwrap();
        let goal = ticks(self) + count;
        self.until("ticks to pass", |game| ticks(game) >= goal);
    }

    /// The next report that `matches`, after the last one waited for.
    #[track_caller]
    pub fn report(&mut self, what: &str, matches: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            while self.is_held && self.read == self.log.len() {
                assert!(Instant::now() < deadline, "gave up waiting for {what}\n{}", self.stderr());
                self.let_it_see();
            }
            if self.read == self.log.len() {
                let line = self.next_line(what, deadline);
                self.log.push(line);
            }
            self.read += 1;
            if matches(&self.log[self.read - 1]) {
                return self.log[self.read - 1].clone();
            }
        }
    }

    /// The whole text of the next notice that begins with `start`.
    #[track_caller]
    pub fn notice(&mut self, start: &str) -> String {
        let notice =
            self.report(start, |line| line["text"].as_str().is_some_and(|text| text.starts_with(start)));
        notice["text"].as_str().unwrap().to_owned()
    }

    pub fn presses_of(&self, action: &str) -> usize {
        let pressed = self.log.iter().filter_map(|line| line["pressed"].as_array());
        pressed.flatten().filter(|pressed| *pressed == action).count()
    }

    pub fn has_landed_a_hit(&self) -> bool {
        self.log.iter().any(|line| line["event"] == "damage" && line["from"] == 0)
    }

    /// Presses a button of the virtual controller, and lets it go.
    pub fn tap(&mut self, button: &str) {
        self.tap_on("pad", button);
    }

    pub fn tap_on(&mut self, pad: &str, button: &str) {
        for position in [1, 0] {
            self.ask(&format!("{pad} {button} {position}"));
            self.let_it_see();
        }
    }

    /// Waits for the game to end by itself, and gives its exit code.
    pub fn exit_code(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            assert!(Instant::now() < deadline, "gave up waiting for the end\n{}", self.stderr());
            self.log.push(line);
        }
        self.child.wait().unwrap().code()
    }

    #[track_caller]
    pub fn quit(&mut self) {
        self.ask("quit");
        assert_eq!(self.exit_code(), Some(0), "{}", self.stderr());
    }

    #[track_caller]
    fn next_line(&self, what: &str, deadline: Instant) -> Value {
        let line = deadline
            .checked_duration_since(Instant::now())
            .and_then(|left| self.lines.recv_timeout(left).ok());
        let Some(line) = line else { panic!("gave up waiting for {what}\n{}", self.stderr()) };
        line
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends a signal, such as `STOP`, to a process that a test started.
pub fn signal(process: u32, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap();
}

/// Once the game has noticed a virtual controller.
pub fn plugged_in(mut game: Game) -> Game {
    game.ask("plug");
    game.until("the controller", |game| game.status()["device"] == "Controller");
    game
}
