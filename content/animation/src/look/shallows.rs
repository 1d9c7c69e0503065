//! Shallow water: rings that spread from whoever stands in it, and the cues that it changes.

use std::collections::BTreeMap;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::id::{CueId, ShapeId};
use paperwick_api::{Affine2, vec2};
use serde::Deserialize;

use super::{Company, LayerFrame, chance};

/// Rings are gone by the time that the feet are this far out of the water.
const CLEAR: f32 = 40.0;
/// A runner at this speed leaves its rings a whole radius behind.
const RUNNING: f32 = 400.0;

/// Rings that spread from everyone on the ground.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ripples {
    /// A ring of radius 32, seen at a slant.
    pub shape: ShapeId,
    /// How many there are round a fighter at once.
    pub rings: u32,
    /// How far beyond the body they spread, and in how many seconds.
    pub spread: f32,
    pub period: f32,
    pub tint: Rgba,
    #[serde(default)]
    pub lit: f32,
}

/// What is seen and heard of a cue that happens on the ground, and not on a platform.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Footing {
    /// Each of these is replaced by another.
    pub instead: BTreeMap<CueId, CueId>,
    /// Each of these is joined by another.
    pub also: BTreeMap<CueId, CueId>,
}

impl Ripples {
    pub fn draw(&self, stage: &LayerFrame, company: &Company, list: &mut DrawList) {
        let (tint, lit, ground) = (stage.airy(self.tint), stage.lit(self.lit), stage.arena.ground);
        for guest in company.guests {
            let wet = 1.0 - (ground - guest.feet.y) / CLEAR;
            for ring in (0..self.rings).filter(|_| wet > 0.0) {
                let turns = stage.seconds / self.period + chance(guest.id.0 as i32, 0);
                let age = (turns + ring as f32 / self.rings as f32).fract();
                let radius = guest.width * 0.4 + self.spread * age * (2.0 - age);
                let behind = (guest.speed / RUNNING).clamp(-1.0, 1.0) * radius * age;
                let at = company.to_layer.transform_point2(vec2(guest.feet.x - behind, ground));
                let size = vec2(radius + behind.abs() * 0.5, radius) / 32.0;
                let tint = tint.faded(wet * (age * 6.0).min(1.0) * (1.0 - age));
                let transform = Affine2::from_scale_angle_translation(size, 0.0, at);
                list.sprite(Sprite { tint, lit, glow: 1.0, ..Sprite::new(self.shape, transform) });
            }
        }
    }
}
