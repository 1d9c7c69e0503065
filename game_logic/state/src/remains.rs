//! What is left of a fighter that was finished.

use arrayvec::ArrayVec;
use paperwick_api::Vec2;
use paperwick_api::draw::HalfPlane;
use paperwick_api::id::{FighterId, FinisherId, RigId};
use paperwick_api::time::Ticks;
use paperwick_base::pieces::{Hull, MOST_PIECES};
use serde::{Deserialize, Serialize};

use crate::fighter::Facing;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub id: FighterId,
    pub rig: RigId,
    pub elite: bool,
    pub finisher: FinisherId,
    /// The way that the killing blow travelled. The body faces against it.
    pub way: Facing,
    /// Where its feet were.
    pub origin: Vec2,
    /// The blade's path, from the feet. The normal points to the upper side.
    pub cut: HalfPlane,
    pub age: Ticks,
    /// Set for the one tick of the killing blow.
    pub flash: bool,
    /// One for each of its finisher's piece rules. The first is the one that counts as the body.
    pub pieces: ArrayVec<Piece, MOST_PIECES>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Piece {
    /// Its feet while it is posed, and its middle once it is stiff.
    pub position: Vec2,
    pub previous: Vec2,
    pub velocity: Vec2,
    pub stiff: Option<Stiff>,
    /// How far its lowest point is below its position.
    pub below: f32,
    /// It is touching a surface.
    pub down: bool,
    pub resting: bool,
}

/// A piece that tumbles as one rigid thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stiff {
    /// Its middle, from the feet of the pose that it stiffened in.
    pub middle: Vec2,
    /// From its middle, unturned.
    pub hull: Hull,
    /// An angle at which it lies flattest. All angles are radians, clockwise.
    pub flat: f32,
    pub angle: f32,
    pub previous_angle: f32,
    pub spin: f32,
}
