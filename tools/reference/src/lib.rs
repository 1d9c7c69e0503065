//! Makes the manual's reference from the source: the fields of every file, the events and the commands.
//!
//! It reads the Rust as text and links none of the game, so it builds in seconds, even while the game does not.
//! To document a new file or folder of content, add a line to `roots.rs`.

mod attributes;
mod commands;
mod defaults;
mod fields;
mod layout;
pub mod markdown;
mod roots;
mod schema;
mod shipped;
mod source;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub const FOLDER: &str = "docs/reference";
pub const REMAKE: &str = "cargo run -p paperwick_reference";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The text of each page, by its file's name.
pub fn pages(repository: &Path) -> Result<BTreeMap<String, String>> {
    let source = source::Source::read(repository, &["content", "game_logic/api", "host/src"])?;
    let mut pages = fields::pages(&source, &repository.join("content/data"))?;
    pages.extend(commands::page(&source).map(|text| ("commands.md".to_owned(), text)));
    for text in pages.values_mut() {
        *text = format!("<!-- Made from the source by `{REMAKE}`. Do not edit. -->\n\n{}\n", text.trim_end());
    }
    Ok(pages)
}

/// Every file under `folder`, in order, as a path from `base` with `/` between its parts.
pub fn files_under(base: &Path, folder: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(base.join(folder)).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(base).ok()?.to_str()?.replace('\\', "/")))
        .collect()
}
