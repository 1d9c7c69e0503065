//! `paperwick dev`: the game, with its code and content reloaded as they are edited.

use super::play;
use crate::cli::{Globals, MatchArgs};
use crate::live::{builder, staging, watch};
use crate::{window, workbench};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Opens the title screen in place of a match
    #[arg(long)]
    title: bool,
    /// The workspace to watch and build
    #[arg(long, value_name = "DIR", default_value = ".")]
    source: PathBuf,
    /// Where finished libraries are handed over [default: `staging`, beside this program]
    #[arg(long, value_name = "DIR")]
    staging: Option<PathBuf>,
    /// Reloads only the content, and never runs cargo
    #[arg(long)]
    no_build: bool,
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
    let (mut plan, updates) = play::plan((!args.title).then_some(&args.game), None, &globals)?;
    plan.pause_unfocused = args.game.bot.is_none();
    let folders =
        workbench::Folders { content: content.clone(), scenarios: args.source.join("tests/scenarios") };
    plan.tool = Some(workbench::fitting(folders));
    let mut watches = vec![watch::content(&content, updates.clone())?];
    if !args.no_build {
        watches.push(staging::watch(&staged, updates.clone())?);
        watches.push(builder::watch(&args.source, &staged, updates)?);
    }
    window::run(plan, &globals.window)
}
