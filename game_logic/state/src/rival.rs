//! What the AI that plays one of the five has seen and means to do.

use paperwick_api::setup::Difficulty;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rival {
    pub level: Difficulty,
}
