//! What Inkroad's HUD and stall say, and their colours.

use paperwick_api::color::Rgba;
use serde::Deserialize;

use crate::interface::Badge;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signs {
    pub attack: StanceSign,
    pub defence: StanceSign,
    pub magic: StanceSign,
    pub riposte: Rgba,
    pub secret: Rgba,
    pub guard: String,
    pub guarded: String,
    pub parry_now: String,
    pub speed: String,
    pub won: String,
    pub stall: String,
    pub experience: String,
    pub blade: String,
    pub in_hand: String,
    pub backwards: String,
    /// Beside Backspace, under a line that is in hand.
    #[serde(default)]
    pub set_down: String,
    /// Beside the space bar, under a line that has been set down.
    #[serde(default)]
    pub take_up: String,
    /// Beside a locked upgrade, with the one that it needs.
    #[serde(default)]
    pub needs: String,
    pub go_on: String,
    pub skip: String,
    pub put_by: String,
    pub nothing_put_by: String,
    pub replaces: String,
    pub no_room: String,
    pub bests: String,
    pub test_help: String,
    pub test_done: String,
    pub list_help: String,
    pub list_built_in: String,
    pub list_taken: String,
    pub finished: String,
    pub fell: String,
    pub resting: String,
    pub battles: String,
    pub accuracy: String,
    pub graph: String,
    pub weakest: String,
    pub no_slips: String,
    pub best: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StanceSign {
    pub title: String,
    pub text: String,
    pub badge: Badge,
}
