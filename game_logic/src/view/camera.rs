//! The picture's framing: the fight's camera, with shake and zoom on top.

use super::Scene;
use paperwick_api::{Affine2, VIEW};

/// From arena units to view units.
pub fn to_view(scene: &Scene) -> Affine2 {
    let camera = scene.run.fight.camera;
    Affine2::from_translation(VIEW / 2.0 - scene.between(camera.previous, camera.centre))
}
