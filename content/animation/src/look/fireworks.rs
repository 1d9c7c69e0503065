//! Far-off fireworks: a rocket climbs, opens into a flower of sparks, and they droop and go out.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::{Affine2, Vec2, vec2};
use serde::Deserialize;

use super::{LayerFrame, between, chance};
use crate::quick;

/// The share of a firework's life that its rocket climbs for.
const CLIMB: f32 = 0.22;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fireworks {
    /// Its head is at the origin, and its tail reaches 32 to the left.
    pub spark: ShapeId,
    /// Of radius 32.
    pub halo: ShapeId,
    /// The y that rockets leave from.
    pub ground: f32,
    pub across: (f32, f32),
    pub down: (f32, f32),
    pub radius: (f32, f32),
    pub sparks: u32,
    /// Seconds from one to the next, on average, and that each lasts.
    pub every: f32,
    pub lasts: f32,
    pub colors: Vec<Rgba>,
}

impl Fireworks {
    pub fn draw(&self, stage: &LayerFrame, list: &mut DrawList) {
        let latest = (stage.seconds / self.every) as i32;
        for index in latest - (self.lasts / self.every) as i32 - 2..=latest {
            let age = (stage.seconds - (index as f32 + chance(index, 0) * 0.8) * self.every) / self.lasts;
            if (0.0..1.0).contains(&age) {
                self.one(index, age, stage, list);
            }
        }
    }

    fn one(&self, index: i32, age: f32, stage: &LayerFrame, list: &mut DrawList) {
        let centre = vec2(between(self.across, chance(index, 1)), between(self.down, chance(index, 2)));
        let color = |ring: i32| {
            stage.airy(self.colors[(index + ring * 2).rem_euclid(self.colors.len() as i32) as usize])
        };
        // Half of it covers the sky, whose blue would turn purely added colours pale.
        let mut stamp =
            |shape, transform, tint| list.sprite(Sprite { tint, glow: 0.5, ..Sprite::new(shape, transform) });
        let streak = |head: Vec2, tail: Vec2| {
            let along = head - tail;
            Affine2::from_cols(
                along.clamp_length_min(5.0) / 32.0,
                along.normalize_or_zero().perp() * 1.3,
                head,
            )
        };
        if age < CLIMB {
            let climbed =
                |age: f32| vec2(centre.x - 24.0, self.ground).lerp(centre, 1.0 - (1.0 - age / CLIMB).powi(2));
            return stamp(
                self.spark,
                streak(climbed(age), climbed(age - 0.02)),
                color(0).faded(1.0 - age / CLIMB * 0.7),
            );
        }
        let (open, radius) = ((age - CLIMB) / (1.0 - CLIMB), between(self.radius, chance(index, 3)));
        let halo = Affine2::from_scale_angle_translation(Vec2::splat(radius / 22.0), 0.0, centre);
        stamp(self.halo, halo, color(0).faded(0.3 * (open * 9.0).min(1.0) * (1.0 - open).powi(3)));
        // While they are still bunched they would add up to a bright ring, which is what a tell looks like.
        let kindled = (open * 6.0).min(1.0).powi(2);
        for spark in 0..self.sparks as i32 {
            let own = |what| chance(spark.wrapping_add(index.wrapping_mul(977)), what);
            // The sparks of a ball, seen flat: most at the rim, the rest in rings of other colours.
            let (ring, reach) = [(0, 1.0), (1, 0.45), (0, 0.95), (0, 0.74), (1, 0.56)][spark as usize % 5];
            let way = quick::unit((spark as f32 + own(4) * 0.8) / self.sparks as f32)
                * reach
                * (0.93 + own(5) * 0.14);
            let flown = |open: f32| {
                centre + (way * (1.0 - (1.0 - open).powi(5)) + vec2(0.0, 0.42 * open * open)) * radius
            };
            let left = (1.0 - open / (0.7 + 0.3 * own(6))).max(0.0);
            let glitter = 1.0 - open * open * (0.5 + 0.5 * quick::sin(open * 8.0 + own(7)));
            stamp(
                self.spark,
                streak(flown(open), flown((open - 0.4).max(open * 0.22))),
                color(ring).faded(kindled * left.sqrt() * glitter),
            );
        }
    }
}
