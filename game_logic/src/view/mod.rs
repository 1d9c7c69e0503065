//! The picture of a match, as draw commands.

use crate::figure;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::profile::Settings;
use paperwick_api::{Affine2, VIEW};
use paperwick_content::Content;
use paperwick_content::loader::Loader;
use paperwick_state::Run;

/// All that a picture is made from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a Run,
    pub content: &'a Content,
    pub settings: &'a Settings,
    pub viewpoint: &'a Viewpoint,
}

pub fn require(_loader: &mut Loader) {}

/// Draws the world, and leaves the list in view units for the HUD.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (min, max) = scene.viewpoint.corners();
    list.rectangle(min, max, Rgba::new(0.04, 0.05, 0.14, 1.0), Rgba::new(0.09, 0.13, 0.3, 1.0));
    list.camera(Affine2::from_translation(VIEW / 2.0 - scene.run.fight.camera.centre));
    figure::draw_fighters(scene, list);
    list.camera(Affine2::IDENTITY);
}
