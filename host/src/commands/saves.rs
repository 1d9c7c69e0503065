//! `paperwick saves`: where the saves are, and what the game reads in them.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use paperwick_app::draft::Draft;
use paperwick_app::saves::{Saves, transfer};
use paperwick_app::{exit, saves};

use crate::cli::Globals;
use crate::output::Outputs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Writes them as one zip, for another game or a browser to import
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Adds such a zip, or one save file, to them. Nothing is lost, and nothing counts twice
    #[arg(long, value_name = "FILE", conflicts_with = "export")]
    import: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let folder = saves::folder(globals.data_dir.as_deref())
        .context("this user has no home folder; name a folder with --data-dir")?;
    if let Some(path) = &args.import {
        let other =
            transfer::read(path)?.with_context(|| format!("{} has no saves in it", path.display()))?;
        let (mut saves, _) = Saves::open(Some(&folder));
        saves.import(&other);
        saves.close().iter().for_each(exit::tell);
    }
    let (profile, faults) = saves::peek(&folder);
    if let Some(path) = &args.export {
        Outputs::new(globals).claim("--export", Some(path))?;
        Draft::write(path, |draft| Ok(std::fs::write(draft, transfer::export(&profile)?)?))?;
    }
    exit::tell(format_args!("The saves are kept in {}", folder.display()));
    faults.iter().for_each(exit::tell);
    writeln!(stdout(), "{}", serde_json::to_string_pretty(&profile)?)?;
    ensure!(
        faults.is_empty(),
        "not every save can be used as it is{}",
        if args.import.is_none() { "; nothing was changed" } else { "" }
    );
    Ok(())
}
