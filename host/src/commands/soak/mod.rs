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

/// Seeded chance.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        (self.0 % bound as u64) as usize
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())]
    }
}

/// The bytes on the heap, each time that the game has come back to a like place.
#[derive(Default)]
struct Levels(Vec<i64>);

impl Levels {
    /// Buffers keep the size of their busiest moment, and records are added.
    const SLACK: i64 = 1_000_000;

    fn take(&mut self) {
        self.0.push(heap::usage().bytes);
    }

    /// Compares the highest of the first half with the highest of the second.
    fn verdict(&self) -> Result<String> {
        let (early, late) = self.0.split_at(self.0.len().div_ceil(2));
        let early = early.iter().copied().max().unwrap_or_default();
        let late = late.iter().copied().max().unwrap_or(early);
        let words = format!("the heap went from {:.2} to {:.2} MB", early as f64 / 1e6, late as f64 / 1e6);
        ensure!(late <= early + Self::SLACK, "{words}");
        Ok(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leak_fails_and_a_ripple_does_not() {
        assert!(Levels((0..20).map(|step| step * 200_000).collect()).verdict().is_err());
        assert!(Levels((0..20).map(|step| step % 3 * 900_000).collect()).verdict().is_ok());
    }
}
