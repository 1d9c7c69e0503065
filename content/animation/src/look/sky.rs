//! How scenery turns through the Long Night.
//!
//! An hour runs from 0 at dusk to 1 at the last boss. From the sunrise on, each second adds a hundredth.

use paperwick_api::color::Rgba;
use paperwick_api::{Affine2, Vec2};
use serde::Deserialize;

use super::{Layer, between};
use crate::quick;

/// The hour at so many seconds after the sunrise began.
pub fn hour_of_day(seconds: f32) -> f32 {
    1.0 + seconds / 100.0
}

/// The matches that a layer is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Shown {
    #[default]
    Always,
    InTheNight,
    OutsideTheNight,
}

/// Multiplies red, green and blue. Above 1 it brightens.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Cast(pub f32, pub f32, pub f32);

impl Default for Cast {
    fn default() -> Self {
        Self::NONE
    }
}

impl Cast {
    pub const NONE: Self = Self(1.0, 1.0, 1.0);

    #[inline]
    pub fn on(self, color: Rgba) -> Rgba {
        Rgba::new(color.r * self.0, color.g * self.1, color.b * self.2, color.a)
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from, to| between((from, to), share);
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    pub(super) fn is_sound(self) -> bool {
        [self.0, self.1, self.2].iter().all(|channel| (0.0..=8.0).contains(channel))
    }
}

/// A layer at one hour. It goes evenly from each to the next, and holds before the first and after the last.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Turn {
    /// From 0 at dusk to 1 at the last boss. From the sunrise on, each second adds a hundredth.
    pub hour: f32,
    /// From 0, which hides it, to 1.
    pub opacity: f32,
    /// In place of the scenery's `light`.
    pub cast: Cast,
    /// Moves the whole layer.
    pub shift: Vec2,
    /// Turns it clockwise about its origin.
    pub degrees: f32,
}

impl Default for Turn {
    fn default() -> Self {
        Self { hour: 0.0, opacity: 1.0, cast: Cast::NONE, shift: Vec2::ZERO, degrees: 0.0 }
    }
}

impl Turn {
    pub fn placement(&self) -> Affine2 {
        quick::placement(Vec2::ONE, self.degrees, self.shift)
    }
}

/// The light at one hour on each layer that has no `turns` of its own, but for what flickers.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Daylight {
    /// As for a layer's `turns`.
    pub hour: f32,
    /// At parallax 0.
    pub far: Cast,
    /// At parallax 1 and nearer.
    pub near: Cast,
}

/// Colours down the picture that change with the hour.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// The y of each colour, from the top down.
    pub down: Vec<f32>,
    /// Each hour with its colours. Outside the Long Night, the first is drawn.
    pub hours: Vec<(f32, Vec<Rgba>)>,
}

impl Sky {
    pub fn stops(&self, hour: f32) -> Vec<(f32, Rgba)> {
        let Some((from, to, share)) = around(&self.hours, hour, |key| key.0) else { return Vec::new() };
        let colors = from.1.iter().zip(&to.1).map(|(from, &to)| from.mix(to, share));
        self.down.iter().copied().zip(colors).collect()
    }
}

impl Layer {
    /// How it lies and is lit at an hour, or outside the Long Night at none. `None` if it is not drawn.
    pub fn turn(&self, hour: Option<f32>, light: &[Daylight]) -> Option<Turn> {
        let Some(hour) = hour else { return (self.shown != Shown::InTheNight).then(Turn::default) };
        let turn = match around(&self.turns, hour, |key| key.hour) {
            Some((from, to, share)) => Turn {
                hour,
                opacity: between((from.opacity, to.opacity), share),
                cast: from.cast.mix(to.cast, share),
                shift: from.shift.lerp(to.shift, share),
                degrees: between((from.degrees, to.degrees), share),
            },
            None => {
                let here = |key: &Daylight| key.far.mix(key.near, self.parallax.min(1.0));
                let keys = around(light, hour, |key| key.hour);
                let cast = keys.map_or(Cast::NONE, |(from, to, share)| here(from).mix(here(to), share));
                Turn { hour, cast, ..Turn::default() }
            }
        };
        (self.shown != Shown::OutsideTheNight && turn.opacity > 0.0).then_some(turn)
    }
}

/// The keys on each side of a time, and how far it lies from the first to the second.
pub(super) fn around<K>(keys: &[K], time: f32, time_of: impl Fn(&K) -> f32) -> Option<(&K, &K, f32)> {
    let next = keys.partition_point(|key| time_of(key) <= time);
    let from = keys.get(next.saturating_sub(1))?;
    let to = keys.get(next).unwrap_or(from);
    let span = time_of(to) - time_of(from);
    Some((from, to, if span > 0.0 { (time - time_of(from)) / span } else { 0.0 }))
}
