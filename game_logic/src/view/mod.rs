//! The picture of a match, as draw commands.

pub mod camera;
mod crease;
mod scene;
mod scenery;

pub use scene::Scene;

use crate::{effects, figure};
use paperwick_api::draw::{DrawList, Finish, Glare};
use scenery::Painter;

/// Draws the world, and leaves the list in view units for the HUD.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (painter, to_view) = (Painter::new(scene), camera::to_view(scene));
    painter.draw_behind(list);
    list.camera(to_view);
    effects::draw_behind(scene, list);
    crate::finisher::draw_remains(scene, list);
    figure::draw_fighters(scene, list);
    effects::draw_in_front(scene, list);
    figure::draw_tells(scene, list);
    painter.draw_in_front(list);

    let glare = effects::glare(scene);
    let shadowplay = scene.shadowplay();
    // The cloth is bright all over, and would bloom into the puppets.
    let bloom = (painter.scenery.bloom + glare.bloom) * (1.0 - 0.8 * shadowplay);
    list.finish(Finish {
        quality: scene.settings.picture_quality,
        glare: Glare { bloom, ..glare },
        dusk: painter.scenery.dusk,
        weave: shadowplay,
        fold: crease::fold(scene),
    });
    effects::draw_overlay(scene, list);
}
