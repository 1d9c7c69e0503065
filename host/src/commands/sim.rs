//! `paperwick sim`: a match with no window or sound.

use crate::cli::{Globals, MatchArgs};
use crate::events::Printer;
use crate::headless::Headless;
use anyhow::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stops after this many ticks, of 60 a second, if the match has not ended
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let mut game = Headless::open(globals, &args.game)?;
    let mut printer = Printer::new();
    for _ in 0..args.ticks.unwrap_or(u32::MAX) {
        printer.print(&game.step().events)?;
        if game.is_over() {
            return Ok(printer.finish()?);
        }
    }
    printer.print(&[game.end_event()])?;
    Ok(printer.finish()?)
}
