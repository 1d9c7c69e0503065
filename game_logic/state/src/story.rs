//! How far a scene of Inkroad's story has been told.

use paperwick_api::Name;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Telling {
    pub scene: Name,
    /// An index into the scene. Its words are looked up afresh, so an edit shows at once.
    pub step: usize,
    /// Since that step was come to.
    pub age: Ticks,
    /// A key has asked for the whole line at once.
    pub is_hurried: bool,
    /// What was said before a choice, which stays up beside it.
    pub said: Option<usize>,
    /// How far the camera has come in, and how far the lamps have gone down, from 0.
    pub closer: f32,
    pub dimmed: f32,
    pub is_stopped: bool,
}
