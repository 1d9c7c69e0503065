//! Paperwick's host: the command line, the window, the devices and the files. It knows no game rule.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod audio;
mod cli;
mod commands;
mod console;
mod content;
mod events;
mod exit;
mod fatal;
#[cfg(test)]
mod fuzz;
mod gl;
mod headless;
mod heap;
mod history;
mod input;
mod live;
mod output;
mod recording;
mod saves;
mod shell;
mod window;
#[cfg(feature = "reload")]
mod workbench;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    console::attach();
    exit::code(commands::run(cli::Cli::parse()))
}
