//! Mods: folders and zips that hold only what they add or change.
//!
//! They are laid over the content as text, so the logic, a recording and the history see one plain content folder.

mod changes;
mod layers;
mod manifest;
mod package;
mod sheet;
#[cfg(test)]
mod tests;

pub use layers::{Clash, Layered, lay};
pub use manifest::{MANIFEST, Manifest};
pub use package::{Mod, is_zip};
