//! Compiles one library again with the command that cargo last used for it.
//!
//! Cargo takes a fifth of a reload to find that nothing else has changed, which the watcher knows already. Its own
//! records stay stale, so that its next build is right whatever was done here.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use paperwick_api::boundary::LIBRARIES;

use crate::library::file_name;

pub struct Shortcut {
    pub library: &'static str,
    /// The folder of its source.
    source: PathBuf,
    command: Vec<String>,
    workspace: PathBuf,
    /// The workspace's manifest has the profiles, and is not watched.
    manifest_saved: Option<SystemTime>,
    /// Where cargo leaves the library.
    pub folder: PathBuf,
}

impl Shortcut {
    /// From a line that `cargo build --verbose` printed. It quotes for a Unix shell only there.
    pub fn learn(line: &str, workspace: &Path, folder: &Path) -> Option<Self> {
        let quoted = line.trim().strip_prefix("Running `")?.strip_suffix('`').filter(|_| cfg!(unix))?;
        let command = shlex::split(quoted)?;
        let name = command.iter().skip_while(|&word| word != "--crate-name").nth(1)?;
        let root = command.iter().find(|word| word.ends_with("/lib.rs"))?;
        Some(Self {
            library: LIBRARIES.into_iter().find(|library| library == name)?,
            source: workspace.join(root).parent()?.canonicalize().ok()?,
            command,
            workspace: workspace.to_owned(),
            manifest_saved: manifest_saved(workspace),
            folder: folder.to_owned(),
        })
    }

    pub fn is_enough_for(&self, changed: &[PathBuf]) -> bool {
        changed.iter().all(|path| path.starts_with(&self.source))
            && self.manifest_saved == manifest_saved(&self.workspace)
    }

    /// Gives the compiler's messages, as lines of JSON. After any failure, cargo is the one to say why.
    pub fn build(&self) -> Option<String> {
        // Another game may be building here.
        let lock = File::open(self.folder.join(".cargo-lock")).ok()?;
        lock.lock().ok()?;
        let mut rustc = Command::new(&self.command[0]);
        let output =
            rustc.args(&self.command[1..]).current_dir(&self.workspace).stdin(Stdio::null()).output();
        let output = output.ok().filter(|output| output.status.success())?;
        let file = file_name(self.library);
        fs::remove_file(self.folder.join(&file)).ok()?;
        fs::hard_link(self.folder.join("deps").join(&file), self.folder.join(&file)).ok()?;
        String::from_utf8(output.stderr).ok()
    }
}

fn manifest_saved(workspace: &Path) -> Option<SystemTime> {
    fs::metadata(workspace.join("Cargo.toml")).and_then(|file| file.modified()).ok()
}
