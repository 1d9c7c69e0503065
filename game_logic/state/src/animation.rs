//! How each fighter carries itself: the cosmetic part of its motion.

use arrayvec::ArrayVec;
use educe::Educe;
use paperwick_animation::figure::channel;
use paperwick_api::Vec2;
use paperwick_api::id::{ClipId, FighterId};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Animations {
    /// Runs through hit-stop, and on the title screen.
    pub clock: Ticks,
    /// In order of id.
    pub each: Vec<Animation>,
    /// Of the people of Inkroad's tableau, in its order.
    pub people: Vec<Animation>,
}

impl Animations {
    pub fn of(&self, id: FighterId) -> Option<&Animation> {
        self.each.binary_search_by_key(&id, |animation| animation.id).ok().map(|index| &self.each[index])
    }
}

/// A pair is a value a tick ago and now, for interpolation.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Animation {
    pub id: FighterId,
    /// Stops in hit-stop.
    pub age: Ticks,
    /// What it played in the latest tick, and the attitude that came of it.
    pub clip: ClipId,
    pub time: f32,
    pub shown: Vec<f32>,
    /// The attitude that it had when the clip began, and how long ago that was.
    pub from: Vec<f32>,
    pub since: Ticks,
    /// In cycles of two steps.
    pub stride: [f32; 2],
    /// From -1, facing left, to 1. It turns like a sheet of paper.
    pub side: [f32; 2],
    /// Taller above 0, and squatter below.
    pub stretch: [f32; 2],
    /// From 0 to 1: how far it has stepped back to wait its turn.
    pub lane: [f32; 2],
    pub airborne: bool,
    /// Every foe that it had has gone into the dark.
    pub searching: bool,
    /// Runs down from a landing.
    pub landing: Ticks,
    /// The near foot and the far one.
    pub footholds: [Foothold; 2],
    pub knots: Vec<[Vec2; 2]>,
    pub echoes: Vec<Echo>,
}

/// Keeps a foot where it stands while the body is pushed about above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Foothold {
    /// From where the clip puts the foot.
    pub offset: [Vec2; 2],
    /// It was left too far behind, and is catching up.
    pub stepping: bool,
}

/// An afterimage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Echo {
    pub attitude: ArrayVec<f32, { channel::COUNT }>,
    pub at: Vec2,
    pub side: f32,
    pub age: Ticks,
}
