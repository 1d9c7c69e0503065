//! What Inkroad's HUD and stall say, and their colours.

use crate::interface::Badge;
use paperwick_api::color::Rgba;
use serde::Deserialize;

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
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StanceSign {
    pub title: String,
    pub text: String,
    pub badge: Badge,
}
