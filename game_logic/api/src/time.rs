//! Units of time.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A count of simulation steps: a duration, an age, or a moment since the match began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    pub fn advance(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// Runs a timer down by one tick, and says whether it ran out on this very tick.
    pub fn count_down(&mut self) -> bool {
        let ran_out = self.0 == 1;
        self.0 = self.0.saturating_sub(1);
        ran_out
    }

    /// How far this age is through `length`, from 0 to 1.
    pub fn fraction_of(self, length: Self) -> f32 {
        if self >= length { 1.0 } else { self.0 as f32 / length.0 as f32 }
    }

    /// Scales the duration, to the nearest tick.
    pub fn scaled(self, factor: f32) -> Self {
        Self((self.0 as f32 * factor + 0.5) as u32)
    }
}

impl Add for Ticks {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero, as no duration is negative.
impl Sub for Ticks {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A duration that the design gives in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Millis(pub u32);

impl Millis {
    /// Rounds up, so that nothing lasts less than its stated time.
    pub fn ticks(self) -> Ticks {
        Ticks((u64::from(self.0) * u64::from(TICKS_PER_SECOND)).div_ceil(1000) as u32)
    }
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_duration(deserializer, "ticks").map(Self)
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_duration(deserializer, "milliseconds").map(Self)
    }
}

fn read_duration<'de, D: Deserializer<'de>>(deserializer: D, unit: &'static str) -> Result<u32, D::Error> {
    // Text is read as any number, so that `-3` and `2.5` get a reason and `5.0` is taken for 5.
    if deserializer.is_human_readable() {
        deserializer.deserialize_f64(WholeDuration(unit))
    } else {
        u32::deserialize(deserializer)
    }
}

struct WholeDuration(&'static str);

impl Visitor<'_> for WholeDuration {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a whole number of {}", self.0)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<u32, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<u32, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<u32, E> {
        if value < 0.0 {
            Err(E::custom(format_args!("a duration cannot be negative, but this is {value} {}", self.0)))
        } else if f64::from(value as u32) == value {
            Ok(value as u32)
        } else {
            Err(E::custom(format_args!("{value} is not a whole number of {} below 2^32", self.0)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn milliseconds_round_up_to_whole_ticks() {
        let ticks = [0, 1, 100, 220, 850, 3500].map(|millis| Millis(millis).ticks().0);
        assert_eq!(ticks, [0, 1, 6, 14, 51, 210]);
    }
}
