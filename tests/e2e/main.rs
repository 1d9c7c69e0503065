//! Tests of the real binary.

mod balance;
mod commands;
mod company;
mod controller;
mod designer;
mod desktop;
#[cfg(feature = "reload")]
mod editing;
mod failures;
mod flashes;
mod golden;
mod inkroad;
mod keyboard;
mod layers;
mod live_content;
mod mods;
mod night;
mod online;
mod pictures;
mod poses;
mod practice;
mod released;
#[cfg(feature = "reload")]
mod reload;
mod replays;
mod saves;
mod searches;
mod sound;
mod support;
#[cfg(feature = "reload")]
mod workbench;
#[cfg(feature = "reload")]
mod workspace;
