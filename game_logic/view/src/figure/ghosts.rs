//! The fighters of an earlier take, drawn behind the present one wherever the two part.

use paperwick_api::color::Rgba;
use paperwick_api::draw::DrawList;
use paperwick_api::take::Ghost;
use paperwick_content::Content;
use paperwick_content::figure::{Attitude, Dress};
use paperwick_query::scene::Scene;
use paperwick_state::Run;

use super::placement;

/// No lantern in the game burns this colour.
const PALE: Rgba = Rgba::new(0.72, 0.8, 1.0, 1.0);
const OPACITY: f32 = 0.55;

pub fn ghosts(run: &Run, content: &Content) -> Vec<Ghost> {
    let posed = run.fight.fighters.iter().filter_map(|it| Some((it, run.animations.of(it.id)?)));
    posed
        .map(|(fighter, animation)| Ghost {
            id: fighter.id,
            rig: content.kinds[fighter.kind].look(fighter.tier).rig,
            attitude: animation.shown.clone(),
            feet: [fighter.previous, fighter.position],
            side: animation.side[1],
        })
        .collect()
}

/// In arena units.
pub fn draw_ghosts(scene: &Scene, list: &mut DrawList) {
    if scene.viewpoint.ghosts.is_empty() {
        return;
    }
    let (figures, present) = (&scene.content.figures, ghosts(scene.run, scene.content));
    for ghost in scene.viewpoint.ghosts.iter().filter(|ghost| !present.contains(ghost)) {
        let (Some(rig), Some(attitude)) = (figures.rigs.get(ghost.rig), Attitude::read(&ghost.attitude))
        else {
            continue;
        };
        let dress =
            Dress { tint: Rgba::WHITE.faded(OPACITY), wash: PALE, wearer: ghost.id, ..Dress::default() };
        let feet = scene.between(ghost.feet[0], ghost.feet[1]);
        figures.draw(rig, &rig.pose(&attitude), placement(feet, ghost.side), &dress, list);
    }
}
