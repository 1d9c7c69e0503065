//! The picture of a match, as draw commands.

pub mod camera;
mod crease;
mod guests;
mod scene;
mod scenery;

pub use scene::Scene;
pub use scenery::Painter;

use crate::{effects, figure};
use paperwick_api::draw::DrawList;

/// Draws the world, and leaves the list in view units for the HUD.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (painter, to_view) = (Painter::new(scene), camera::to_view(scene));
    painter.draw_behind(list);
    list.camera(to_view);
    let in_front = effects::draw(scene, list);
    crate::finisher::draw_remains(scene, list);
    figure::draw_ghosts(scene, list);
    figure::draw_fighters(scene, list);
    in_front.draw(list);
    painter.draw_in_front(list);
    // Nothing, not even the foreground, may hide the warning of an attack.
    list.camera(to_view);
    figure::draw_tells(scene, list);
    painter.finish(effects::glare(scene), list);
    effects::draw_overlay(scene, list);
}
