//! The few terms of a fight that content, expressions and the state all use.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Name;

/// Why a fighter cannot act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
pub enum Stun {
    Hurt,
    /// Its attack was parried, or bounced off a shield.
    Deflected,
    /// It blocked, and still guards.
    Blocked,
    /// Its posture is full: it is open to a finisher.
    Broken,
    /// Tied in string. Blows do not free an enemy.
    Bound,
    /// Caught in a net.
    Snared,
    /// A boss flares up into its next phase, and cannot be hit.
    Rekindle,
}

/// The type of a blow, which a finisher is chosen by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
pub enum Style {
    #[default]
    Cut,
    Thrust,
    Sweep,
    Plunge,
    Dash,
    Blunt,
    Fire,
    Dye,
}

/// What has become of a move's blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contact {
    Hit,
    Blocked,
    Parried,
}

/// A direction that is held with a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Lean {
    /// A stick or the d-pad held upwards, or jump held outside a jump.
    Up,
    Down,
    Ahead,
    Back,
}

/// A list of 2 to 6 multipliers, evenly spaced through some time and joined by straight lines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Points", into = "Points")]
pub struct Curve {
    points: [f32; MOST_POINTS],
    count: u8,
}

const MOST_POINTS: usize = 6;
type Points = arrayvec::ArrayVec<f32, MOST_POINTS>;

impl Curve {
    /// `share` runs from 0 to 1.
    pub fn at(&self, share: f32) -> f32 {
        let last = usize::from(self.count) - 1;
        let place = share.clamp(0.0, 1.0) * last as f32;
        let before = (place as usize).min(last - 1);
        self.points[before] + (self.points[before + 1] - self.points[before]) * (place - before as f32)
    }
}

impl TryFrom<Points> for Curve {
    type Error = &'static str;
    fn try_from(given: Points) -> Result<Self, Self::Error> {
        if given.len() < 2 || given.iter().any(|point| point.abs() > 10.0) {
            return Err("a curve has 2 to 6 multipliers, each from -10 to 10");
        }
        let mut points = [0.0; MOST_POINTS];
        points[..given.len()].copy_from_slice(&given);
        Ok(Self { points, count: given.len() as u8 })
    }
}

impl From<Curve> for Points {
    fn from(curve: Curve) -> Self {
        curve.points[..usize::from(curve.count)].iter().copied().collect()
    }
}

/// A name that RON writes with no quotes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BareName(pub Name);

impl<'de> Deserialize<'de> for BareName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Unquoted)
    }
}

struct Unquoted;

impl Visitor<'_> for Unquoted {
    type Value = BareName;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name with no quotes")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<BareName, E> {
        Name::from(name).map(BareName).map_err(|_| E::custom("a name has at most 32 bytes"))
    }
}
