//! One module for each command.

pub mod balance;
pub mod bench;
pub mod check;
mod columns;
#[cfg(feature = "reload")]
pub mod dev;
pub mod exploit;
pub mod listen;
pub mod mods;
pub mod moves;
pub mod online;
pub mod play;
pub mod poses;
pub mod replay;
pub mod saves;
mod search;
pub mod shot;
pub mod sim;
pub mod soak;
pub mod tune;
pub mod workbench;

use anyhow::Result;

use crate::cli::{Cli, Command};
use crate::fatal;

pub fn run(Cli { command, globals }: Cli) -> Result<()> {
    match command {
        None => fatal::reported(&globals, || play::run(None, &globals)),
        Some(Command::Play(args)) => play::run(Some(&args), &globals),
        Some(Command::Host(args)) => online::host(&args, &globals),
        Some(Command::Join(args)) => online::join(&args, &globals),
        Some(Command::Replay(args)) => replay::run(&args, &globals),
        Some(Command::Bench(args)) => bench::run(&args, &globals),
        #[cfg(feature = "reload")]
        Some(Command::Dev(args)) => dev::run(&args, &globals),
        Some(Command::Sim(args)) => sim::run(&args, &globals),
        Some(Command::Shot(args)) => shot::run(&args, &globals),
        Some(Command::Poses(args)) => poses::run(&args, &globals),
        Some(Command::Listen(args)) => listen::run(&args, &globals),
        Some(Command::Check(args)) => check::run(&args, &globals),
        Some(Command::Moves(args)) => moves::run(&args, &globals),
        Some(Command::Balance(args)) => balance::run(&args, &globals),
        Some(Command::Workbench(args)) => workbench::run(&args, &globals),
        Some(Command::Tune(args)) => tune::run(&args, &globals),
        Some(Command::Exploit(args)) => exploit::run(&args, &globals),
        Some(Command::Soak(args)) => soak::run(&args, &globals),
        Some(Command::Mod(args)) => mods::run(&args, &globals),
        Some(Command::Saves(args)) => saves::run(&args, &globals),
    }
}
