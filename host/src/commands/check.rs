//! `paperwick check`: validates content.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use paperwick_app::exit::tell;
use paperwick_mods::{MANIFEST, is_zip};

use crate::cli::Globals;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder laid out like content/data, or a mod [default: --content, or the built-in content]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let mut globals = globals.clone();
    match args.dir.clone() {
        Some(path) if is_zip(&path) || path.join(MANIFEST).exists() => globals.mods.push(path),
        dir => globals.content = dir.or(globals.content),
    }
    let source = globals.read_source()?;
    source.clashes().iter().for_each(tell);
    // First, as a skipped file is often the cause of the problems below.
    let strays = source.strays()?;
    strays.iter().for_each(|stray| tell(&stray.text));
    let content = source.open()?.content;
    let remarks = source.remarks_on(&content.inkroad.dictionary);
    remarks.iter().for_each(tell);
    let unread = strays.iter().filter(|stray| stray.is_lost).count();
    ensure!(unread == 0, "{source}: the game skips {unread} of the files above, which look like content");
    // A player's list is theirs to keep as they like.
    ensure!(
        remarks.is_none() || source.words.is_some(),
        "{source}: the game does not read its dictionary as it is written"
    );
    tell(format_args!("{source}: {} files, no problems", source.files.len()));
    Ok(())
}
