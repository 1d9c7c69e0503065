//! Paperwick's rules and pictures, as a pure step over one serialisable state.
//!
//! Nothing here touches a device, a file, a clock or a thread.

pub mod ai;
pub mod bots;
pub mod boundary;
pub mod combat;
pub mod cues;
pub mod director;
pub mod effects;
pub mod fight;
pub mod figure;
pub mod finisher;
pub mod flow;
pub mod frame_data;
pub mod framing;
pub mod guttered;
pub mod handles;
pub mod hud;
mod look;
pub mod mechanics;
pub mod menus;
pub mod modes;
pub mod ninjutsu;
mod reconcile;
pub mod report;
pub mod rival;
pub mod run;
pub mod scenario;
pub mod session;
pub mod show;
pub mod stage;
pub mod study;
mod tally;
mod transcribe;
pub mod trial;
pub mod ui;
pub mod view;
pub mod world;

pub use session::Session;
