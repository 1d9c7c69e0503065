//! `paperwick soak`: plays for hours, and fails at a panic, a stall or memory that grows.

mod bots;
mod monkey;
mod online;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use paperwick_api::time::TICKS_PER_SECOND;

use crate::cli::Globals;
use crate::heap;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// Nothing in the game takes this long to happen.
const STALL: u32 = 2 * MINUTE;
/// Drawing costs many ticks, so only one in this many is drawn. It is prime, to fall on every beat in turn.
const DRAWN_EVERY: u32 = 13;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Of simulated play by bots, going round the modes
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(..=100_000))]
    minutes: u32,
    /// The longest that one of their matches is played for
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=1000))]
    match_minutes: u32,
    /// Of simulated random input, from the title screen
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(..=100_000))]
    menu_minutes: u32,
    /// Online matches over simulated networks, with delay, loss, outages and drops
    #[arg(long, default_value_t = 0)]
    online_matches: u64,
    /// The longest that one of those is played for
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    online_seconds: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source = globals.source()?;
    if args.minutes > 0 {
        let summary = bots::play(&source, args.minutes * MINUTE, args.match_minutes * MINUTE, args.seed)?;
        writeln!(io::stdout(), "Bots, {} minutes: {summary}", args.minutes)?;
    }
    if args.menu_minutes > 0 {
        let summary = monkey::play(&source, args.menu_minutes * MINUTE, args.seed)?;
        writeln!(io::stdout(), "Random input, {} minutes: {summary}", args.menu_minutes)?;
    }
    if args.online_matches > 0 {
        let summary =
            online::play(&source, args.online_matches, args.online_seconds * TICKS_PER_SECOND, args.seed)?;
        writeln!(io::stdout(), "Online, {} matches: {summary}", args.online_matches)?;
    }
    Ok(())
}
