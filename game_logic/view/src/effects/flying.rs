//! Rockets, moths, tides and hazards, where the fight has them.

use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::effect::{Canvas, Pose};
use paperwick_query::open;
use paperwick_query::scene::Scene;
use paperwick_state::open::Maker;

use crate::vfx::wakes::projectile_colors;

/// The size that the parts of a hazard that pours are laid out at, up to the top of its crest.
const TIDE_AS_DRAWN: Vec2 = vec2(260.0, 120.0);
/// The tide wells up and sinks away over this many ticks.
const TIDE_SWELL: f32 = 6.0;
const HANG_SWELL: f32 = 14.0;
const HAZARD_SWELL: f32 = 8.0;

pub(super) fn draw_projectiles(scene: &Scene, canvas: &mut Canvas) {
    let fight = &scene.run.fight;
    for shot in &fight.projectiles {
        let Some(prop) = scene.content.effects.props.projectiles.get(&shot.kind) else { continue };
        // One that hangs is small, and swells as its turn comes.
        let size = match shot.waits.0 as f32 {
            0.0 => 1.0,
            waits => 0.8 + 0.6 * (1.0 - waits / HANG_SWELL).max(0.0),
        };
        // Mirrored, so that one flying left is not upside down.
        let place = Affine2::from_scale_angle_translation(
            vec2(1.0, 1.0_f32.copysign(shot.velocity.x)) * size,
            shot.velocity.to_angle(),
            scene.between(shot.previous, shot.position),
        );
        let colors = projectile_colors(shot, scene.content);
        prop.draw(&Pose { place, seconds: super::seconds(scene), opacity: 1.0, colors }, canvas);
    }
}

pub(super) fn draw_arts(scene: &Scene, canvas: &mut Canvas) {
    let (fight, effects) = (&scene.run.fight, &scene.content.effects);
    let pose = |scale: Vec2, at: Vec2, seconds: f32, opacity: f32| {
        let place = Affine2::from_scale_angle_translation(scale, 0.0, at);
        Pose { place, seconds, opacity, colors: effects.staging.colors }
    };
    for (placed, was_placed) in open::hazards(fight, scene.content) {
        let (hazard, age) = (&scene.content.hazards[placed.hazard], scene.age(placed.age, fight.held));
        let Some(prop) = hazard.prop.and_then(|name| effects.props.of_hazard(&name)) else { continue };
        let (at, side) = (scene.between(placed.previous, placed.at), vec2(placed.facing.sign(), 1.0));
        let pose = if hazard.pours && was_placed {
            let swell = ((age + 1.0).min(hazard.lasts.0 as f32 - age) / TIDE_SWELL).clamp(0.0, 1.0);
            let size =
                vec2(hazard.area.width, hazard.area.height * hazard.swell_at(age) * swell * (2.0 - swell));
            pose(size * side / TIDE_AS_DRAWN, at, age * TICK, (swell * 3.0).min(1.0))
        } else {
            pose(side.with_y(hazard.swell_at(age)), at, age * TICK, 1.0)
        };
        // A friend's cannot hurt, and so need not be watched.
        let is_a_friends =
            |by: Maker| crate::crowd::is_company(fight, by.id) && fight.people().all(|it| it.team == by.team);
        if placed.maker.is_some_and(is_a_friends) {
            canvas.quietly(effects.staging.quiet, |canvas| prop.draw(&pose, canvas));
        } else {
            prop.draw(&pose, canvas);
        }
    }
}

pub(super) fn draw_hazards(scene: &Scene, list: &mut DrawList) {
    let fight = &scene.run.fight;
    for (placed, was_placed) in open::hazards(fight, scene.content) {
        let (hazard, age) = (&scene.content.hazards[placed.hazard], scene.age(placed.age, fight.held));
        let Some(shape) = hazard.shape else { continue };
        // One that is placed springs up, and sinks as its time ends.
        let risen = if was_placed {
            (age.min(hazard.lasts.0 as f32 - age) / HAZARD_SWELL).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let place = Affine2::from_scale_angle_translation(
            vec2(placed.facing.sign(), risen * (2.0 - risen) * hazard.swell_at(age)),
            0.0,
            scene.between(placed.previous, placed.at),
        );
        list.sprite(Sprite { lit: 0.5, ..Sprite::new(shape, place) });
    }
}
