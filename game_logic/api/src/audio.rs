//! Sounds and music as data, and the logic's requests to play them.

use crate::id::{CueId, ThemeId};
use serde::{Deserialize, Serialize};

/// Plays a cue's sound once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundCue {
    pub cue: CueId,
    /// From -1, the left edge of the picture, to 1.
    pub pan: f32,
    /// From 0 to 1: less for what happens off screen.
    pub gain: f32,
}

/// What the band should be playing now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Music {
    pub theme: Option<ThemeId>,
    /// From 0 to 100.
    pub flow: f32,
    /// From 0 to 5.
    pub rank: u8,
    pub shadowplay: bool,
    pub paused: bool,
}

/// Every sound and theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Library {}
