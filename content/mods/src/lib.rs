//! Mods: folders and zips that hold only what they add or change.
//!
//! They are laid over the content as text, so the logic, a recording and the history see one plain content folder.

mod amend;
mod changes;
mod layers;
mod manifest;
mod package;
mod setting;
#[cfg(test)]
mod tests;

pub use amend::dotted;
pub use changes::{CHANGES, value_at};
pub use layers::{Clash, Layered, lay};
pub use manifest::{MANIFEST, Manifest};
pub use package::{Mod, is_zip};
pub use setting::Setting;

/// One error, with a line for each.
pub fn listed(problems: Vec<paperwick_api::source::Problem>) -> anyhow::Error {
    anyhow::anyhow!("{}", Vec::from_iter(problems.iter().map(ToString::to_string)).join("\n"))
}
