//! `paperwick check`: validates content.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use paperwick_app::exit::tell;

use crate::cli::Globals;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder laid out like content/data [default: --content, or the built-in content]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source =
        Globals { content: args.dir.clone().or(globals.content.clone()), ..globals.clone() }.read_source()?;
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
