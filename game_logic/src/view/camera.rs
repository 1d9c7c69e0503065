//! The picture's framing: the fight's camera, with shake and zoom on top.

use super::Scene;
use paperwick_api::{Affine2, VIEW, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The point of the arena in the middle of the picture, shake included.
    pub centre: Vec2,
    /// From 1 upwards.
    pub zoom: f32,
}

pub fn framing(scene: &Scene) -> Framing {
    let camera = scene.run.fight.camera;
    Framing { centre: scene.between(camera.previous, camera.centre), zoom: 1.0 }
}

/// From arena units to view units.
pub fn to_view(scene: &Scene) -> Affine2 {
    let Framing { centre, zoom } = framing(scene);
    Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, VIEW / 2.0 - centre * zoom)
}
