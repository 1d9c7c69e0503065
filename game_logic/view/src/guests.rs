//! Tells the scenery where the fighters are, for its ripples, draughts and shadows.

use paperwick_api::event::Role;
use paperwick_api::profile::Quality;
use paperwick_content::look::{Guest, Outline, Scenery};
use paperwick_query::scene::Scene;

use super::camera;
use crate::figure;
use crate::figure::Posed;

/// More of a wave's shadows than this would run together into one stain.
const MOST_WAVE_SHADOWS: usize = 5;
/// Neither a ripple nor a shadow reaches further than this from its fighter.
const REACH: f32 = 320.0;

pub fn gather<'a>(scene: &Scene<'a>, scenery: &Scenery) -> Vec<Guest<'a>> {
    if !scenery.answers_fighters() {
        return Vec::new();
    }
    let to_arena = camera::to_view(scene).inverse();
    let (min, max) = scene.viewpoint.corners();
    let shown = to_arena.transform_point2(min).x - REACH..to_arena.transform_point2(max).x + REACH;
    let (takes_shadows, mut wave) = (scenery.takes_shadows(), 0);
    let most = if scene.settings.picture_quality == Quality::Low { 0 } else { MOST_WAVE_SHADOWS };
    let mut guests = Vec::new();
    for fighter in &scene.run.fight.fighters {
        // Counted whether shown or not, so that no shadow comes or goes as the camera moves.
        let is_common = matches!(fighter.role, Role::Wave | Role::Guard);
        wave += usize::from(is_common);
        if shown.contains(&fighter.position.x) {
            let outline = (takes_shadows && (!is_common || wave <= most)).then(|| {
                let Posed { rig, pose, placement, .. } = figure::posed(scene, fighter);
                Outline { rig, pose, placement }
            });
            let (feet, width) = (scene.feet(fighter), scene.content.kinds[fighter.kind].body.width);
            guests.push(Guest { id: fighter.id, feet, speed: fighter.velocity.x, width, outline });
        }
    }
    guests
}
