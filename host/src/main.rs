//! Paperwick's host: the command line, the window, the devices and the files. It knows no game rule.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod audio;
mod cli;
mod commands;
mod console;
mod devices;
mod fatal;
#[cfg(test)]
mod fuzz;
mod gl;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc;
mod headless;
mod heap;
mod output;
mod simulated;
mod unseen;
mod window;
mod workbench;

use std::process::ExitCode;

use clap::Parser;
use paperwick_app::exit;

fn main() -> ExitCode {
    console::attach();
    let code = exit::code(commands::run(cli::Cli::parse()));
    #[cfg(feature = "online")]
    paperwick_link::wait_for_goodbyes();
    code
}
