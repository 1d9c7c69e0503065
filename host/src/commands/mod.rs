//! One module for each command.

pub mod check;
pub mod listen;
pub mod poses;
pub mod saves;
pub mod shot;
pub mod sim;

use crate::cli::{Cli, Command};
use crate::exit::Usage;
use anyhow::Result;

pub fn run(Cli { command, globals }: Cli) -> Result<()> {
    match command {
        None => Err(Usage("name a command; --help lists them".into()).into()),
        Some(Command::Sim(args)) => sim::run(&args, &globals),
        Some(Command::Shot(args)) => shot::run(&args, &globals),
        Some(Command::Poses(args)) => poses::run(&args, &globals),
        Some(Command::Listen(args)) => listen::run(&args, &globals),
        Some(Command::Check(args)) => check::run(&args, &globals),
        Some(Command::Saves) => saves::run(&globals),
    }
}
