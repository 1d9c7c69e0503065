//! What the workbench keeps of one playing of a span, so that it can be set beside another.

use serde::{Deserialize, Serialize};

use crate::Vec2;
use crate::id::{FighterId, RigId};
use crate::input::MatchInput;

/// A fighter as it stood at one tick of an earlier take. The host only keeps it and hands it back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub id: FighterId,
    pub rig: RigId,
    pub attitude: Vec<f32>,
    /// A tick before, and then.
    pub feet: [Vec2; 2],
    /// From -1, facing left, to 1.
    pub side: f32,
}

/// A span of a match: all that it takes to play it again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt {
    /// The saved state that it begins in.
    pub start: Vec<u8>,
    pub inputs: Vec<MatchInput>,
}

/// How one tick felt to the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feel {
    /// How far its fighter went.
    pub travel: f32,
    /// How far stunned foes did.
    pub knockback: f32,
    /// It could not have attacked, and that was not for hit-stop.
    pub is_busy: bool,
    pub is_stopped: bool,
    /// The furthest that the picture may be thrown.
    pub shake: f32,
}
