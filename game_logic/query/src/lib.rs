//! What the reloadable modules share: read-only questions about a fight, the [`world::World`] that a tick works
//! on, and the tables through which they call one another.
//!
//! An edit here rebuilds every module, so rules that are tuned belong in `game_logic`.

pub mod abilities;
pub mod boxes;
pub mod cues;
pub mod flow;
pub mod modes;
pub mod modules;
pub mod navigate;
pub mod open;
pub mod placing;
pub mod report;
pub mod sandbox;
pub mod scene;
pub mod sky;
pub mod strike;
pub mod versus;
pub mod world;
