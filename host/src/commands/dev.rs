//! `paperwick dev`: the game, with its code and content reloaded as they are edited.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use paperwick_app::live::watch;
use paperwick_app::saves;
use paperwick_reload::{WatchedLinked, builder};

use super::play;
use crate::cli::{Globals, MatchArgs};
use crate::{window, workbench};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Opens the title screen in place of a match
    #[arg(long)]
    title: bool,
    /// The workspace to watch and build
    #[arg(long, value_name = "DIR", default_value = ".")]
    source: PathBuf,
    /// Where the running libraries are copied to [default: `staging`, beside this program]
    #[arg(long, value_name = "DIR")]
    staging: Option<PathBuf>,
    /// Reloads only the content, and never runs cargo
    #[arg(long)]
    no_build: bool,
    /// Starts anew, in place of resuming the last session that had these arguments
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let content = globals.content.clone().unwrap_or_else(|| args.source.join("content/data"));
    let staged = match &args.staging {
        Some(folder) => folder.clone(),
        None => std::env::current_exe()?.with_file_name("staging"),
    };
    let globals = Globals { content: Some(content.clone()), ..globals.clone() };
    let (mut plan, updates) =
        play::plan((!args.title).then_some(&args.game), None, Arc::new(WatchedLinked), &globals)?;
    plan.pause_unfocused = args.game.bot.is_none();
    let folders = workbench::Folders {
        content: content.clone(),
        scenarios: args.source.join("tests/scenarios"),
        session: session_folder(args, &globals)?,
    };
    let mut watches = play::watch_mods(&mut plan, &updates);
    watches.push(watch::content(&content, updates.clone())?);
    if !args.no_build {
        watches.push(builder::watch(&args.source, &staged, updates)?);
    }
    window::run(plan, Some(workbench::fitting(folders)), &globals.window)
}

/// Each match in each content folder has a session of its own, and the latest few are kept.
fn session_folder(args: &Args, globals: &Globals) -> Result<PathBuf> {
    const KEPT: usize = 4;
    let all = saves::folder(globals.data_dir.as_deref()).unwrap_or_else(std::env::temp_dir).join("sessions");
    let mut name = DefaultHasher::new();
    let content = globals.content.as_deref().map(Path::canonicalize).transpose()?;
    (content, &globals.mods, args.title, format!("{:?}", args.game)).hash(&mut name);
    let folder = all.join(format!("{:016x}", name.finish()));
    if args.fresh && folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    let mut others: Vec<_> =
        fs::read_dir(&all).into_iter().flatten().flatten().filter(|it| it.path() != folder).collect();
    others.sort_by_key(|other| std::cmp::Reverse(other.metadata().and_then(|it| it.modified()).ok()));
    others.iter().skip(KEPT - 1).for_each(|old| _ = fs::remove_dir_all(old.path()));
    Ok(folder)
}
