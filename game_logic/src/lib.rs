//! Paperwick's rules and pictures, as a pure step over one serialisable state.
//!
//! Nothing here touches a device, a file, a clock or a thread.

pub mod cues;
pub mod effects;
pub mod fight;
pub mod figure;
pub mod menus;
pub mod report;
pub mod run;
pub mod session;
pub mod show;
pub mod view;

pub use session::Session;
