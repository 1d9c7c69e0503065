//! `paperwick dev`: the game, with its code and content reloaded as they are edited.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use paperwick_app::live::watch;
use paperwick_reload::{WatchedLinked, builder};

use super::play;
use super::workbench::{home, own_folder, session_folder};
use crate::cli::{Globals, MatchArgs};
use crate::window;
use crate::workbench::{self, Folders, Home, Opening};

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
    let folders = Folders {
        home: home(&globals).unwrap_or(Home::Content(content.clone())),
        is_scratch: false,
        scenarios: args.source.join("tests/scenarios"),
        exports: own_folder(&globals, "exports"),
        session: Some(session_folder(&(args.title, &args.game), args.fresh, &globals)?),
    };
    let fitting = workbench::fitting(folders, Opening::Closed, &plan.game);
    let mut watches = play::watch_mods(&mut plan, &updates);
    watches.push(watch::content(&content, updates.clone())?);
    if !args.no_build {
        watches.push(builder::watch(&args.source, &staged, updates)?);
    }
    window::run(plan, Some(fitting), &globals.window)
}
