//! `paperwick saves`: where the saves are, and what the game reads in them.

use std::io::{Write, stdout};

use anyhow::{Context, Result, ensure};
use paperwick_app::{exit, saves};

use crate::cli::Globals;

pub fn run(globals: &Globals) -> Result<()> {
    let folder = saves::folder(globals.data_dir.as_deref())
        .context("this user has no home folder; name a folder with --data-dir")?;
    let (profile, faults) = saves::peek(&folder);
    exit::tell(format_args!("The saves are kept in {}", folder.display()));
    faults.iter().for_each(exit::tell);
    writeln!(stdout(), "{}", serde_json::to_string_pretty(&profile)?)?;
    ensure!(faults.is_empty(), "not every save can be used as it is; nothing was changed");
    Ok(())
}
