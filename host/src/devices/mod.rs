//! SDL's keyboard, mouse and controllers, as the app's device events.

pub mod keys;
pub mod mappings;
pub mod pads;
mod raw;
pub mod text;
