//! A copy of the workspace, which `paperwick dev` really builds as it is edited.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::copy::{mirror, save_by_rename, write_if_different};
use crate::support::game::Game;
use crate::support::{paperwick, repository};

/// The file and the function that play one tick of a match.
pub const RUN: &str = "game_logic/src/fight.rs";
const STEP: &str = "pub fn step(";

/// It is kept between runs, so that only the first builds its dependencies.
pub struct Workspace {
    pub root: PathBuf,
    _turn: File,
}

impl Workspace {
    /// Waits for its turn at the copy called `name`, and undoes all edits. `config` is Cargo's.
    pub fn fresh(name: &str, config: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(root.join(".cargo")).unwrap();
        let turn = File::create(root.join("turn.lock")).unwrap();
        turn.lock().unwrap();
        for folder in ["content", "game_logic", "host", "tests", "tools"] {
            mirror(&repository().join(folder), &root.join(folder));
        }
        for file in ["Cargo.toml", "Cargo.lock"] {
            write_if_different(&root.join(file), &fs::read(repository().join(file)).unwrap());
        }
        write_if_different(&root.join(".cargo/config.toml"), config.as_bytes());
        let copy = Self { root, _turn: turn };
        // Built before any game starts, so that a test's fight does not run on for minutes beside it.
        assert!(
            copy.confine(paperwick_reload::builder::cargo(Path::new("target")).arg("--quiet"))
                .status()
                .unwrap()
                .success()
        );
        copy
    }

    /// Keeps a command's builds inside the copy, and off the network.
    pub fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", self.root.join("target"));
        // What suits a clean build would make each edit compile its whole crate.
        command.env_remove("CARGO_INCREMENTAL").env_remove("CARGO_PROFILE_DEV_CODEGEN_UNITS");
        command.env("CARGO_NET_OFFLINE", "true")
    }

    /// Runs `paperwick dev` here, as far as the swap to its first library.
    pub fn game(&self, arguments: &str) -> Game {
        Self::once_built(Game::of(&mut self.dev(paperwick(), arguments)))
    }

    /// `program` runs Paperwick with the arguments that it is given.
    pub fn dev(&self, mut program: Command, arguments: &str) -> Command {
        self.confine(program.args(["dev", "--staging", "staging"]).args(arguments.split_whitespace()));
        program
    }

    pub fn once_built(mut game: Game) -> Game {
        let first = game.report("the first build", |line| {
            line["host"] == "notice" && !matches!(line["topic"].as_str(), Some("building" | "workbench"))
        });
        assert_eq!(first["text"], "Reloaded the code");
        game
    }

    /// Saves `file` as the repository has it, with `code` at the top of the block that follows `opening`.
    pub fn insert(&self, file: &str, opening: &str, code: &str) {
        let mut text = fs::read_to_string(repository().join(file)).unwrap();
        let start = text.find(opening).unwrap_or_else(|| panic!("{file} has no `{opening}`"));
        text.insert_str(start + text[start..].find('{').unwrap() + 1, code);
        save_by_rename(&self.root.join(file), text);
    }

    /// Saves `file` as the repository has it, with `old` replaced.
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(repository().join(file)).unwrap();
        assert!(text.contains(old), "{file} has no `{old}`");
        save_by_rename(&self.root.join(file), text.replace(old, new));
    }

    /// Has each tick of a match begin with `code`, and with no earlier edit's.
    pub fn begin_each_tick_with(&self, code: &str) {
        self.insert(RUN, STEP, code);
    }
}
