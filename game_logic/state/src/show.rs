//! What a match looks like beyond its rules: effects, numbers and shake.

use crate::random::Random;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    /// Runs on through hit-stop, and on the title screen, where the fight's own does not.
    pub clock: Ticks,
    pub random: Random,
}
