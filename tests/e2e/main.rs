//! Tests of the real binary.

mod commands;
mod controller;
mod keyboard;
mod live_content;
#[cfg(feature = "reload")]
mod reload;
mod replays;
mod flashes;
mod support;
#[cfg(feature = "reload")]
mod workspace;
