//! All of the host that needs no window, controller or sound card: input, saves, recordings, the history, and the
//! swapping of code and content. [`App`] ties them together over a [`Platform`].

mod app;
pub mod content;
#[cfg_attr(target_family = "wasm", path = "draft_in_memory.rs")]
pub mod draft;
pub mod events;
pub mod exit;
pub mod history;
pub mod input;
pub mod live;
pub mod modded;
pub mod mods;
pub mod notices;
pub mod pacer;
mod platform;
pub mod recording;
#[cfg(not(target_family = "wasm"))]
mod revisions;
pub mod saves;
pub mod shell;

pub use app::{App, Online, Plan};
pub use platform::Platform;
