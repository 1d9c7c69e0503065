//! `paperwick bench`: measures this machine. Each part adds its rows to one table.

mod history;
mod launch;
mod logic;
mod online;
mod picture;
mod sound;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, bail};

use crate::cli::{Globals, MatchArgs};
use crate::headless::Headless;

type Part = fn(&Globals, &mut Table) -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    // First, while this process has yet to load the graphics driver.
    ("launch", launch::measure),
    ("logic", logic::measure),
    ("history", history::measure),
    ("picture", picture::measure),
    ("online", online::measure),
    ("sound", sound::measure),
];

/// The most enemies that a wave has.
const CROWD: usize = 22;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Runs only this part: launch, logic, history, picture, online or sound
    #[arg(long, value_name = "PART", value_parser = PARTS.iter().map(|part| part.0).collect::<Vec<_>>())]
    only: Option<String>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let mut table = Table(io::stdout());
    table.note(if cfg!(debug_assertions) { "Development build" } else { "Release build" })?;
    let mut chosen = PARTS.iter().filter(|(name, _)| args.only.as_deref().is_none_or(|only| only == *name));
    chosen.try_for_each(|(_, measure)| measure(globals, &mut table))
}

/// What a figure is held to. A miss is shown and is not an error: a slow machine is not a fault.
#[derive(Clone, Copy)]
pub enum Target {
    None,
    AtMost(f64),
    AtLeast(f64),
}

impl Target {
    /// For what only an optimised build is held to.
    pub fn in_release(self) -> Self {
        if cfg!(debug_assertions) { Self::None } else { self }
    }
}

/// Prints each row as soon as it is measured.
pub struct Table(io::Stdout);

impl Table {
    pub fn note(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.0, "{text}")?)
    }

    pub fn row(&mut self, name: &str, value: f64, unit: &str, target: Target) -> Result<()> {
        let verdict = |met| if met { "met" } else { "MISSED" };
        let target = match target {
            Target::None => String::new(),
            Target::AtMost(most) => format!("at most {most}: {}", verdict(value <= most)),
            Target::AtLeast(least) => format!("at least {least}: {}", verdict(value >= least)),
        };
        let decimals = if value < 100.0 { 2 } else { 0 };
        self.note(format!("  {name:<52} {value:>9.decimals$} {unit:<8} {target}").trim_end())
    }
}

/// The median time of `rounds` calls, in milliseconds.
pub fn median_millis(rounds: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1000.0
    };
    median((0..rounds).map(time).collect())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A real match, played until a whole wave of 22 stands around a player who does not fight back.
pub fn crowd(globals: &Globals) -> Result<Headless> {
    let args = MatchArgs { wave: Some(10), invincible: true, ..MatchArgs::default() };
    let mut game = Headless::open(globals, &args)?;
    for _ in 0..10_000 {
        game.step();
        if game.session.state.run.as_ref().is_some_and(|run| run.fight.fighters.len() > CROWD) {
            return Ok(game);
        }
    }
    bail!("wave 10 never had {CROWD} enemies at once")
}
