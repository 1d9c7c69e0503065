//! Where a run of Inkroad stands.

pub mod ideas;
pub mod kit;
pub mod legs;
pub mod slate;
pub mod story;
pub mod tableau;

use paperwick_content::Content;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::{Leg, Road};

pub fn road(fight: &Fight) -> Option<&Road> {
    match &fight.contest {
        Contest::Inkroad(road) => Some(road),
        _ => None,
    }
}

/// Where the camera is to look, if this is Inkroad. A battle holds it still.
pub fn camera_aim(fight: &Fight, content: &Content) -> Option<f32> {
    let road = road(fight)?;
    let ahead = content.inkroad.rules.field.camera;
    Some(if matches!(road.leg, Leg::Battle(_)) {
        road.home + ahead
    } else {
        fight.hero().position.x + ahead * 0.7
    })
}

pub mod cue {
    paperwick_api::named_ids!(paperwick_api::id::CueId {
        LETTER = "ink_letter",
        LINE = "ink_line",
        SLIP = "ink_slip",
        DROP = "ink_drop",
        WORD = "ink_word",
        DASH = "ink_dash",
        GUARD = "ink_guard",
        GATHER = "ink_gather",
        TIER = "ink_tier",
        MEND = "ink_mend",
        SHELTER = "ink_shelter",
        BIND = "ink_bind",
        SECRET = "ink_secret",
        BUY = "ink_buy",
        STALL = "ink_stall",
    });
}
