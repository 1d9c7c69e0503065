//! Cues: the named moments that a player sees, hears and feels.

use paperwick_api::output::Rumble;
use paperwick_base::loader::Checker;
use serde::Deserialize;

/// How a moment feels. Its sound and its picture are filed under the same name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Cue {
    /// Added to the camera's trauma, which runs from 0 to 1.
    pub trauma: f32,
    /// For the players that it involves.
    pub rumble: Option<Rumble>,
}

impl Cue {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("trauma", self.trauma, 0.0, 1.0);
        if let Some(rumble) = self.rumble {
            checker.within("rumble.low", rumble.low, 0.0, 1.0);
            checker.within("rumble.high", rumble.high, 0.0, 1.0);
        }
    }
}
