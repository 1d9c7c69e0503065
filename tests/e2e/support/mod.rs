//! Ways to run the binary and read what it says.

pub mod builds;
pub mod copy;
pub mod display;
pub mod game;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// The binary, cut off from any real display and sound device.
pub fn paperwick() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_paperwick"));
    command.env("SDL_VIDEODRIVER", "offscreen").env("SDL_AUDIODRIVER", "dummy");
    command.env("XDG_DATA_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"));
    // Nothing listens there. A test that strays into Online must not reach a public relay.
    command.env("PAPERWICK_RELAY", "http://127.0.0.1:9");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn shipped() -> paperwick_content::Content {
    let files = paperwick_content::folder::read(&repository().join("content/data")).unwrap();
    paperwick_linked::load_content(&files).unwrap()
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// How a command ended.
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn failed_with(self, code: i32, message: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(message), "no \"{message}\" in: {}", self.stderr);
        self
    }

    pub fn events(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the binary with arguments that are split at spaces.
pub fn run(arguments: &str) -> Finished {
    Finished::of(paperwick().args(arguments.split_whitespace()))
}
