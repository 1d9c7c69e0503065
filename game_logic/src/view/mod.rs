//! The picture of a match, as draw commands.

pub mod camera;
mod scene;

pub use scene::Scene;

use crate::{effects, figure};
use paperwick_api::Affine2;
use paperwick_api::color::Rgba;
use paperwick_api::draw::DrawList;
use paperwick_content::loader::Loader;

pub fn require(_loader: &mut Loader) {}

/// Draws the world, and leaves the list in view units for the HUD.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (min, max) = scene.viewpoint.corners();
    list.rectangle(min, max, Rgba::new(0.04, 0.05, 0.14, 1.0), Rgba::new(0.09, 0.13, 0.3, 1.0));
    list.camera(camera::to_view(scene));
    effects::draw_behind(scene, list);
    figure::draw_fighters(scene, list);
    effects::draw_in_front(scene, list);
    figure::draw_tells(scene, list);
    list.camera(Affine2::IDENTITY);
}
