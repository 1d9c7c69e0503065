//! The picture's framing: the fight's camera, with shake and zoom on top.

use std::f32::consts::TAU;

use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::effect::dying;
use paperwick_content::schema::Shake;
use paperwick_query::scene::Scene;
use paperwick_state::vfx::Source;

use crate::effects;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The point of the arena in the middle of the picture, shake included.
    pub centre: Vec2,
    /// 1 shows [`VIEW`], and less shows more.
    pub zoom: f32,
}

/// `trauma^2 x max_offset x sin(2 pi f t)`, on each axis.
pub fn shake(rules: &Shake, trauma: f32, seconds: f32) -> Vec2 {
    let angle = rules.frequency * seconds * TAU;
    trauma * trauma * rules.max_offset * vec2(angle.x.sin(), angle.y.sin())
}

pub fn framing(scene: &Scene) -> Framing {
    let (vfx, camera) = (&scene.run.vfx, scene.run.fight.camera);
    let wide = camera.previous_wide + (camera.wide - camera.previous_wide) * scene.viewpoint.blend;
    let framing = Framing { centre: scene.between(camera.previous, camera.centre), zoom: 1.0 / (1.0 + wide) };
    let focus = scene.between(vfx.focus.previous, vfx.focus.now);
    let mut framing = framing.closer(1.0 + effects::smooth(scene, vfx.lean), focus, 1.8);
    if scene.settings.screen_shake {
        // Whatever jolts the picture makes each bright edge in it flicker.
        let share = scene.dimmed().unwrap_or(1.0);
        if let Some((punch, at)) = punch(scene) {
            framing = framing.closer(1.0 + punch * share, at, 1.0);
        }
        let trauma = effects::smooth(scene, vfx.trauma);
        framing.centre += shake(&scene.content.rules.shake, trauma, effects::seconds(scene)) * share;
    }
    framing
}

/// From arena units to view units.
pub fn to_view(scene: &Scene) -> Affine2 {
    framing(scene).to_view()
}

impl Framing {
    pub fn to_view(self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.zoom),
            0.0,
            VIEW / 2.0 - self.centre * self.zoom,
        )
    }

    /// Zooms in without showing anything that was outside the picture. With a `pull` of 1, `focus`
    /// stays where it is on screen; with more, it comes towards the middle.
    fn closer(self, zoom: f32, focus: Vec2, pull: f32) -> Self {
        let room = VIEW / 2.0 / self.zoom;
        let towards = ((focus - self.centre) * pull).clamp(-room, room);
        Self { centre: self.centre + towards * (1.0 - 1.0 / zoom), zoom: self.zoom * zoom }
    }
}

/// The strongest zoom punch now, and its place.
fn punch(scene: &Scene) -> Option<(f32, Vec2)> {
    const RISE_TICKS: f32 = 2.0;
    let effects = &scene.content.effects;
    let lasts = effects.staging.camera.punch_lasts;
    let punches = scene.run.vfx.bursts.iter().filter_map(|burst| {
        let (Source::Cue(cue), false) = (burst.source, burst.quiet) else { return None };
        // A punch that comes with a flash is limited with it, or a run of parries would pump the picture.
        let (effect, age) = (effects.of_cues.get(cue)?, scene.age(burst.age, false));
        let age = if effect.flash.is_some() { burst.flash_age(age)? } else { age };
        Some((effect.punch * (age / RISE_TICKS).min(1.0) * dying(age, lasts), burst.at))
    });
    punches.max_by(|a, b| a.0.total_cmp(&b.0))
}
