//! Pictures of cues, arts, projectiles and ranks.

mod bursts;
mod flying;
mod glare;
pub(crate) mod kite;
mod markers;
mod numbers;
mod ranks;
mod snares;

pub(crate) use bursts::count_particles;
pub use glare::{flash_limit, glare};
use paperwick_api::draw::DrawList;
use paperwick_api::profile::Quality;
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, vec2};
use paperwick_content::Content;
use paperwick_content::effect::{Canvas, InFront, Region};
use paperwick_content::schema::Phase;
use paperwick_query::scene::Scene;
use paperwick_state::fighter::{Fighter, Team};
use paperwick_state::vfx::Smooth;

use crate::camera;

/// The show's clock, which never stops for hit-stop.
pub fn seconds(scene: &Scene) -> f32 {
    scene.age(scene.run.vfx.clock, false) * TICK
}

pub(crate) fn smooth(scene: &Scene, value: Smooth<f32>) -> f32 {
    value.previous + (value.now - value.previous) * scene.viewpoint.blend
}

/// What lies over the finished picture and under the HUD, in view units.
pub fn draw_overlay(scene: &Scene, list: &mut DrawList) {
    let to_view = camera::to_view(scene);
    ranks::draw_prism(scene, list);
    if scene.settings.damage_numbers {
        numbers::draw(scene, to_view, &clearings(scene), list);
    }
    markers::draw(scene, to_view, list);
}

/// Draws what lies behind the fighters, in arena units, and gives what lies over them. None of that covers an
/// enemy that is winding up.
pub fn draw(scene: &Scene, list: &mut DrawList) -> InFront {
    let to_view = camera::to_view(scene);
    let (min, max) = scene.viewpoint.corners();
    flying::draw_hazards(scene, list);
    let canvas = &mut Canvas {
        list,
        in_front: InFront::roomy(),
        arena: &scene.content.arenas[scene.run.fight.arena],
        to_view,
        picture: region_of(to_view.inverse(), Region { min, max }),
        clearings: &clearings(scene),
        density: scene.content.effects.staging.density[scene.settings.particle_quality as usize],
        gore: scene.settings.gore,
        dimmed: scene.dimmed(),
        cut_out: (scene.shadowplay(), scene.content.effects.staging.cut_out),
        haze: scene.settings.picture_quality > Quality::Low,
    };
    if !crate::tableau::has_fleet(scene) {
        ranks::draw(scene, canvas);
    }
    ranks::draw_others(scene, canvas);
    flying::draw_arts(scene, canvas);
    bursts::draw(scene, canvas);
    kite::draw(scene, canvas);
    snares::draw(scene, canvas);
    // Last, as a rocket can hurt and must not be lost among the sparks, or behind a wind-up.
    canvas.clearings = &[];
    flying::draw_projectiles(scene, canvas);
    std::mem::take(&mut canvas.in_front)
}

fn region_of(transform: Affine2, region: Region) -> Region {
    Region { min: transform.transform_point2(region.min), max: transform.transform_point2(region.max) }
}

/// Whether it is an enemy in the wind-up of an attack, or of a move that leads to one.
pub fn is_winding_up(fighter: &Fighter, content: &Content) -> bool {
    fighter.team == Team::Cold
        && fighter.active_move().is_some_and(|active_move| {
            let action = &content.moves[active_move.of];
            action.phase(active_move.age) == Phase::Windup && (action.is_attack() || action.then.is_some())
        })
}

/// The room that each wind-up needs to be seen: the body, with its raised weapon and its tell.
pub fn clearings(scene: &Scene) -> Vec<Region> {
    let margin = scene.content.effects.staging.clearing;
    let winding_up = scene.run.fight.fighters.iter().filter(|fighter| is_winding_up(fighter, scene.content));
    let clearing = |fighter: &Fighter| {
        let (feet, body) = (scene.feet(fighter), scene.content.kinds[fighter.kind].body);
        let reach = vec2(body.width / 2.0, body.height) + margin;
        Region { min: feet - reach, max: feet + vec2(reach.x, 0.0) }
    };
    winding_up.map(clearing).collect()
}
