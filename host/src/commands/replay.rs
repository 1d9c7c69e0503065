//! `paperwick replay`: plays a recording again, and checks every tick against it.

use crate::cli::Globals;
use crate::content::Source;
use crate::events::Printer;
use crate::headless::Headless;
use crate::live::{Game, Linked};
use crate::recording::Playback;
use crate::saves;
use crate::window::{self, Plan, Tape};
use anyhow::Result;
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::channel;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Made by `play --record` or `sim --record`
    file: PathBuf,
    /// Shows it in a window, in place of printing its events
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source = Source::read(globals.content.as_deref())?;
    let playback = Playback::open(&args.file, &source)?;
    let setup = playback.setup().clone();
    let start = Start { profile: Profile::default(), seed: setup.seed, setup: Some(setup) };
    if args.watch { show(playback, source, start, globals) } else { print(playback, &source, &start) }
}

fn print(mut playback: Playback, source: &Source, start: &Start) -> Result<()> {
    let mut game = Headless::start(source.open()?, start)?;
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
    let game = Game::start(Arc::new(Linked), source, Start { profile: profile.clone(), ..start })?;
    let (tape, updates) = (Tape::showing(playback), channel().1);
    window::run(Plan { game, profile, saves: None, tape, updates, pause_unfocused: false }, &globals.window)
}
