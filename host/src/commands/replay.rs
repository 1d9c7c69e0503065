//! `paperwick replay`: plays a recording again, and checks every tick against it.

use crate::cli::Globals;
use crate::content::Source;
use crate::events::Printer;
use crate::exit::tell;
use crate::headless::Headless;
use crate::live::{Game, Linked};
use crate::recording::Playback;
use crate::saves;
use crate::window::{self, Plan, Tape};
use anyhow::{Result, anyhow};
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::channel;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Made by `play --record` or `sim --record`, or by a panic
    file: PathBuf,
    /// Shows it in a window, in place of printing its events
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let playback = Playback::open(&args.file, &globals.source()?)?;
    let source = playback.source().clone();
    let setup = playback.setup().clone();
    let start = Start { profile: Profile::default(), seed: setup.seed, setup: Some(setup) };
    let panic = playback.panic();
    let played = if args.watch {
        show(playback, source.clone(), start, globals)
    } else {
        print(playback, &source, &start)
    };
    let Some((panic, differences)) = panic else { return played };
    // The call that panicked has its own state, so a fix that changes the ticks before it cannot hide it.
    played.unwrap_or_else(|error| tell(format_args!("{error:#}")));
    panic.repeat(Arc::new(Linked), &source)?;
    tell(format_args!("The logic does not panic now. It was at {}{differences}", panic.cause));
    Ok(())
}

fn print(mut playback: Playback, source: &Source, start: &Start) -> Result<()> {
    let mut game = Headless::start(source.open()?, start)?;
    playback.beginning().map_or(Ok(()), |saved| game.session.rewind(saved)).map_err(misfit)?;
    let mut printer = Printer::new();
    while let Some(input) = playback.input() {
        printer.print(&game.step_with(&input).events)?;
        playback.verify(game.session.checksum())?;
    }
    if !game.is_over() {
        printer.print(&[game.end_event()])?;
    }
    printer.finish()?;
    playback.finish()
}

fn show(playback: Playback, source: Source, start: Start, globals: &Globals) -> Result<()> {
    let folder = saves::folder(globals.data_dir.as_deref());
    let profile = folder.map(|folder| saves::peek(&folder).0).unwrap_or_default();
    let mut game = Game::start(Arc::new(Linked), source, Start { profile: profile.clone(), ..start })?;
    playback
        .beginning()
        .map_or(Ok(()), |saved| game.logic().rewind(saved))
        .map_err(|failure| misfit(format!("{failure:?}")))?;
    let (tape, updates) = (Tape::showing(playback), channel().1);
    window::run(
        Plan {
            game,
            profile,
            saves: None,
            tape,
            tool: None,
            updates,
            warnings: Vec::new(),
            pause_unfocused: false,
        },
        &globals.window,
    )
}

fn misfit(cause: String) -> anyhow::Error {
    anyhow!("the state that the recording begins in no longer fits: {cause}")
}
