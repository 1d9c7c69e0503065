//! `paperwick check`: validates content.

use crate::cli::Globals;
use crate::content::Source;
use crate::exit::tell;
use anyhow::Result;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder laid out like content/data [default: --content, or the built-in content]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source = Source::read(args.dir.as_deref().or(globals.content.as_deref()))?;
    source.open()?;
    tell(format_args!("{source}: {} files, no problems", source.files.len()));
    Ok(())
}
