//! `paperwick replay`: plays a recording again, and checks every tick against it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use paperwick_app::Plan;
use paperwick_app::content::Source;
use paperwick_app::events::Printer;
use paperwick_app::exit::tell;
use paperwick_app::live::{Code, Linked};
use paperwick_app::modded::Edits;
use paperwick_app::recording::{Playback, misfit};

use crate::cli::Globals;
use crate::headless::Headless;
use crate::window;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Made by `play --record` or `sim --record`, or by a panic
    file: PathBuf,
    /// Shows it in a window, in place of printing its events. The pause key holds the picture
    #[arg(long)]
    watch: bool,
    /// Runs the libraries that a panic's replay keeps in this folder, in place of this build's logic
    #[cfg(feature = "reload")]
    #[arg(long, value_name = "DIR")]
    code: Option<PathBuf>,
}

impl Args {
    fn code(&self) -> Result<Option<Arc<dyn Code>>> {
        #[cfg(feature = "reload")]
        if let Some(folder) = &self.code {
            return Ok(Some(Arc::new(paperwick_reload::Libraries::kept_in(folder)?)));
        }
        Ok(None)
    }
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let playback = Playback::open(&args.file, &globals.source()?)?;
    let source = playback.source().clone();
    let setup = playback.setup().clone();
    let start = Start { profile: Profile::default(), seed: setup.seed, setup: Some(setup) };
    let panic = playback.panic();
    let kept = args.code()?;
    let code = kept.clone().unwrap_or_else(|| Arc::new(Linked));
    let played = match kept {
        _ if args.watch => {
            let plan = Plan::showing(playback, code.clone(), globals.saved_profile());
            plan.and_then(|plan| window::run(plan, None, &globals.window))
        }
        Some(kept) => print_by(kept, playback, &source, &start),
        None => print(playback, &source, &start),
    };
    let Some((panic, differences)) = panic else { return played };
    // The call that panicked has its own state, so a fix that changes the ticks before it cannot hide it.
    played.unwrap_or_else(|error| tell(format_args!("{error:#}")));
    panic.repeat(code, &source)?;
    tell(format_args!("The logic does not panic now. It was at {}{differences}", panic.cause));
    Ok(())
}

fn print(mut playback: Playback, source: &Source, start: &Start) -> Result<()> {
    let mut game = Headless::start(source.open()?, start)?;
    playback.beginning().map_or(Ok(()), |saved| game.session.rewind(saved)).map_err(misfit)?;
    let mut printer = Printer::to_stdout();
    let mut result = None;
    let is_modded = Edits::in_source(source).content;
    while let Some(input) = playback.input() {
        printer.print(&game.step_with(&Input { is_modded, ..input }).events)?;
        playback.verify(game.session.checksum())?;
        result = game.output.almanac.take().or(result);
    }
    if !game.is_over() {
        printer.print(&[game.end_event()])?;
    }
    printer.finish()?;
    playback.finish()?;
    result.into_iter().for_each(tell);
    Ok(())
}

/// A library does not give the `end` of a match that is cut short.
fn print_by(code: Arc<dyn Code>, mut playback: Playback, source: &Source, start: &Start) -> Result<()> {
    let mut logic = code.session();
    logic.load(&source.files)?;
    logic.start(start)?;
    playback.beginning().map_or(Ok(()), |saved| logic.rewind(saved)).map_err(misfit)?;
    let mut printer = Printer::to_stdout();
    let mut output = Output::default();
    while let Some(input) = playback.input() {
        logic.step(&input, &mut output)?;
        printer.print(&output.events)?;
        playback.verify(logic.checksum()?)?;
    }
    printer.finish()?;
    playback.finish()
}
