//! Rebuilds the logic whenever its source is saved, and hands over the libraries.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result, bail};
use paperwick_api::boundary::LIBRARIES;
use paperwick_app::exit::tell;
use paperwick_app::live::Update;
use paperwick_app::live::watch::{self, Watch};
use serde_json::Value;

use crate::reloader::Reloader;
use crate::shortcut::Shortcut;

/// Builds `workspace` now, and again after each edit to the logic or to the content's schema.
pub fn watch(workspace: &Path, staging: &Path, updates: Sender<Update>) -> Result<Watch> {
    let folders = ["game_logic", "content"].map(|folder| workspace.join(folder));
    let mut builder = Builder { workspace: workspace.to_owned(), shortcuts: BTreeMap::new() };
    let mut reloader = Reloader::new(staging)?;
    watch::folders(&folders, is_source, move |changed| {
        let _ = updates.send(Update::Building);
        let built = builder.build(changed).map(|folder| {
            if let Some(libraries) = reloader.load(&folder).transpose() {
                let _ = updates.send(Update::Code(libraries.map(|libraries| Arc::new(libraries) as _)));
            }
        });
        let _ = updates.send(Update::Built(built));
    })
}

/// The command that builds every library, from the root of the workspace.
pub fn cargo(target: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // A folder of its own has a lock of its own, so an editor's checks and `cargo test` never hold up a reload.
    cargo.args(["build", "--lib", "--target-dir"]).arg(target.join("live"));
    // The host has no library to build. Naming it gives every crate the features that `scripts/dev` has just
    // built it with, so that none is compiled twice.
    cargo.args(["--package", "paperwick", "--features", "paperwick/reload", "--no-default-features"]);
    cargo.args(
        env::var_os("PAPERWICK_ONLINE").filter(|it| !it.is_empty()).map(|_| "--features=paperwick/online"),
    );
    cargo.args(LIBRARIES.iter().flat_map(|name| ["--package", name]));
    cargo
}

struct Builder {
    workspace: PathBuf,
    /// By library. A failed build ends them, as what they depend on may be out of date.
    shortcuts: BTreeMap<&'static str, Shortcut>,
}

impl Builder {
    /// Gives the libraries' folder, or one line for each error. The terminal gets the compiler's whole text.
    fn build(&mut self, changed: Option<&[PathBuf]>) -> Result<PathBuf> {
        let shortcut =
            changed.and_then(|changed| self.shortcuts.values().find(|it| it.is_enough_for(changed)));
        if let Some(shortcut) = shortcut
            && let Some(messages) = shortcut.build()
        {
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).for_each(|it| show(&it));
            return Ok(shortcut.folder.clone());
        }
        self.ask_cargo().inspect_err(|_| self.shortcuts.clear())
    }

    fn ask_cargo(&mut self) -> Result<PathBuf> {
        let mut cargo =
            cargo(env::var_os("CARGO_TARGET_DIR").as_deref().map_or(Path::new("target"), Path::new));
        cargo.args(["--message-format=json", "--verbose", "--color=never"]);
        let output =
            cargo.current_dir(&self.workspace).stdin(Stdio::null()).output().context("cannot run cargo")?;
        let mut folder = None;
        let mut errors = Vec::new();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        // Most lines only say that a dependency is fresh, and a reload waits on this.
        let lines =
            stdout.lines().filter(|line| line.contains("\"cdylib\"") || line.contains("\"rendered\""));
        for line in lines.filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            if line["reason"] == "compiler-message" {
                show(&line["message"]);
                errors.extend(error_line(&line["message"]));
            } else if line["target"]["name"] == LIBRARIES[0] {
                folder = line["filenames"][0]
                    .as_str()
                    .and_then(|file| Path::new(file).parent())
                    .map(Path::to_owned);
            }
        }
        match folder.filter(|_| output.status.success()) {
            Some(folder) => {
                let learnt =
                    stderr.lines().filter_map(|line| Shortcut::learn(line, &self.workspace, &folder));
                self.shortcuts.extend(learnt.map(|shortcut| (shortcut.library, shortcut)));
                Ok(folder)
            }
            None if errors.is_empty() => bail!("{}", stderr[stderr.find("error:").unwrap_or(0)..].trim()),
            None => bail!("{}", errors.join("\n")),
        }
    }
}

fn show(diagnostic: &Value) {
    diagnostic["rendered"].as_str().into_iter().for_each(|text| tell(text.trim_end()));
}

fn error_line(diagnostic: &Value) -> Option<String> {
    let message = diagnostic["message"].as_str().filter(|_| diagnostic["level"] == "error")?;
    let span = diagnostic["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let label = span["label"].as_str().map_or_else(String::new, |label| format!(": {label}"));
    let (file, line, column) = (span["file_name"].as_str()?, &span["line_start"], &span["column_start"]);
    Some(format!("{file}:{line}:{column}: {message}{label}"))
}

fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (name.ends_with(".rs") || name == "Cargo.toml") && !name.starts_with(['.', '#'])
}
