//! The fighters, as far as scenery answers them.

use paperwick_api::id::FighterId;
use paperwick_api::{Affine2, Vec2};

use crate::figure::{Pose, Rig};

/// One fighter, in arena units.
#[derive(Clone, Copy, Debug)]
pub struct Guest<'a> {
    pub id: FighterId,
    pub feet: Vec2,
    /// Units a second, to the right.
    pub speed: f32,
    pub width: f32,
    /// Only for one that throws a shadow, as posing is dear.
    pub outline: Option<Outline<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    pub rig: &'a Rig,
    pub pose: Pose,
    /// From the pose to the arena.
    pub placement: Affine2,
}

/// All the fighters, as one layer sees them.
#[derive(Clone, Copy)]
pub struct Company<'a> {
    pub guests: &'a [Guest<'a>],
    /// From the arena to the point of the layer that lies behind it in the picture.
    pub to_layer: Affine2,
}
