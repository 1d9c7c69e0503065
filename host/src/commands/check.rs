//! `paperwick check`: validates content.

use crate::cli::Globals;
use crate::exit::tell;
use anyhow::Result;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder laid out like content/data [default: --content, or the built-in content]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source =
        Globals { content: args.dir.clone().or(globals.content.clone()), ..globals.clone() }.source()?;
    source.open()?;
    tell(format_args!("{source}: {} files, no problems", source.files.len()));
    Ok(())
}
