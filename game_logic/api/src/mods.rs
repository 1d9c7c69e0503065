//! What the menus are told of the player's mods.

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::Name;

/// The names of the mods that are on, with commas between, for as many as fit.
pub type ModNames = ArrayString<200>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModCard {
    /// It has none if its manifest cannot be used.
    pub name: Option<Name>,
    pub title: String,
    /// Its version, author and licence.
    pub byline: String,
    pub about: String,
    /// Why it is left out.
    pub fault: Option<String>,
    pub clash: Option<String>,
    /// It was named on the command line, and so stays on.
    pub is_given: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModShelf {
    pub cards: Vec<ModCard>,
    /// Where they are installed.
    pub folder: String,
}
