//! What Inkroad's story puts in the picture beside the fighters: people, props, scenery and the fleet.

mod fleet;
mod people;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::id::{SceneryId, ShapeId};
use paperwick_api::{Affine2, vec2};
use paperwick_content::look::Scenery;
use paperwick_query::modes::inkroad::{story, tableau};
use paperwick_query::scene::Scene;
pub use people::step;

use crate::{camera, effects};

/// The tint of a prop where no float's light falls.
const UNLIT: Rgba = Rgba::new(0.66, 0.62, 0.7, 1.0);

pub fn scenery<'a>(scene: &Scene<'a>) -> Option<&'a Scenery> {
    scene.content.look.sceneries.get(SceneryId::named(&tableau::of(&scene.run.fight)?.scenery?))
}

/// The player's float is then drawn as one of it, and no fighter is.
pub fn has_fleet(scene: &Scene) -> bool {
    tableau::of(&scene.run.fight).is_some_and(|it| it.fleet.is_some())
        && scene.content.inkroad.cast.fleet.is_some()
}

pub fn draw_behind(scene: &Scene, list: &mut DrawList) {
    let Some(tableau) = tableau::of(&scene.run.fight) else { return };
    if let Some((fleet, plan)) = tableau.fleet.as_ref().zip(scene.content.inkroad.cast.fleet.as_ref()) {
        fleet::draw(scene, fleet, plan, list);
    }
    list.camera(camera::to_view(scene));
    let ground = scene.content.arenas[scene.run.fight.arena].ground;
    for prop in tableau.props.iter().filter(|prop| scene.content.shapes.contains(ShapeId::named(&prop.shape)))
    {
        let rock = if prop.x == prop.bound_for { 0.0 } else { 0.1 * (effects::seconds(scene) * 5.0).sin() };
        let transform = Affine2::from_angle_translation(rock, vec2(prop.x, ground));
        let tint = UNLIT.brightened(1.0 - scene.shadowplay());
        list.sprite(Sprite { tint, lit: 0.7, ..Sprite::new(ShapeId::named(&prop.shape), transform) });
    }
    // In a battle nobody may hide a blow.
    if story::telling(&scene.run.fight).is_none() {
        people::draw(scene, list);
    }
}

/// In arena units.
pub fn draw_in_front(scene: &Scene, list: &mut DrawList) {
    if story::telling(&scene.run.fight).is_some() {
        people::draw(scene, list);
    }
}
