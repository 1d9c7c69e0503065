//! What only some of the Guttered keep track of.

use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EnemyState {
    /// It lies under the surface.
    pub sunk: bool,
    /// How strongly the brightest flame draws it, from 0 to 1.
    pub ardour: f32,
    /// Until its wake, or the sign that it is drawn, is shown again.
    pub sign: Ticks,
    /// Until a boss can be made to flinch again, and until it can be bound again.
    pub steady: Ticks,
    pub unbound: Ticks,
}
