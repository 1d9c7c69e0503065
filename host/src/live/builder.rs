//! Rebuilds the logic whenever its source is saved, and publishes the result.

use super::watch::{self, Watch};
use super::{Update, staging};
use crate::exit::tell;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;

/// Builds `workspace` now, and again after each edit to the logic, its state or the content's schema.
pub fn watch(workspace: &Path, staging: &Path, updates: Sender<Update>) -> Result<Watch> {
    let folders = ["game_logic", "content/src"].map(|folder| workspace.join(folder));
    let (workspace, staging) = (workspace.to_owned(), staging.to_owned());
    watch::folders(&folders, is_source, move || {
        let _ = updates.send(Update::Building);
        let built = build(&workspace)
            .and_then(|library| staging::publish(&library, &staging).context("cannot stage the library"));
        let _ = updates.send(Update::Built(built));
    })
}

fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (name.ends_with(".rs") || name == "Cargo.toml") && !name.starts_with(['.', '#'])
}

/// Gives the library's path, or one line for each error. The terminal gets the compiler's whole text.
fn build(workspace: &Path) -> Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        // Unlike `cargo build`, this skips the rlib, which the running game has no use for.
        .args(["rustc", "--quiet", "--package", "game_logic", "--lib", "--crate-type", "cdylib"])
        .arg("--message-format=json")
        .current_dir(workspace)
        .stdin(Stdio::null())
        .output()
        .context("cannot run cargo")?;
    let (mut library, mut errors) = (None, Vec::new());
    let stdout = String::from_utf8_lossy(&output.stdout);
    for line in stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        if let Some(rendered) = line["message"]["rendered"].as_str() {
            tell(rendered.trim_end());
            errors.extend(error_line(&line["message"]));
        } else if line["target"]["name"] == "game_logic" {
            let mut files = line["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
            library = files.find(|file| file.ends_with(env::consts::DLL_SUFFIX)).map(PathBuf::from);
        }
    }
    match library.filter(|_| output.status.success()) {
        Some(library) => Ok(library),
        None if errors.is_empty() => bail!("{}", String::from_utf8_lossy(&output.stderr).trim()),
        None => bail!("{}", errors.join("\n")),
    }
}

fn error_line(diagnostic: &Value) -> Option<String> {
    let message = diagnostic["message"].as_str().filter(|_| diagnostic["level"] == "error")?;
    let span = diagnostic["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let label = span["label"].as_str().map_or_else(String::new, |label| format!(": {label}"));
    let (file, line, column) = (span["file_name"].as_str()?, &span["line_start"], &span["column_start"]);
    Some(format!("{file}:{line}:{column}: {message}{label}"))
}
