//! Where a fighter stands with its own mechanic.

use paperwick_api::Vec2;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fight::BlowId;
use crate::fighter::Facing;

/// Each mechanic uses only its own fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MechanicState {
    /// Until the mechanic can be used again.
    pub cooldown: Ticks,
    /// How much longer its candle stays out.
    pub doused: Ticks,
    /// The way that a bow points or a hook was thrown: a unit vector, once there has been one.
    pub aim: Vec2,
    /// Recoils that have lifted it since it last stood.
    pub recoils: u8,
    /// Damage taken from parried blows, which its next strike adds to its own.
    pub stolen: f32,
    /// What its hook was meant for when the throw began.
    pub mark: Option<Anchor>,
    pub line: Option<Line>,
}

/// A hook that is in the air, or has caught.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub anchor: Anchor,
    pub hook: Vec2,
    pub previous: Vec2,
}

/// What a hook was thrown at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Foe(FighterId),
    Ledge(Vec2),
    /// The end of the line, with nothing there.
    Air(Vec2),
}

/// A body sent flying, which hurts those of its own side that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Batted {
    pub by: FighterId,
    pub blow: BlowId,
    pub way: Facing,
}
