//! What a match looks like beyond its rules: effects, numbers and shake.

use educe::Educe;
use paperwick_api::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::id::{CueId, FighterId, ProjectileId};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::random::Random;
use crate::remains::Body;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Vfx {
    /// Runs on through hit-stop, and on the title screen, where the fight's own does not.
    pub clock: Ticks,
    pub random: Random,
    /// The oldest first.
    pub bursts: Vec<Burst>,
    pub bodies: Vec<Body>,
    pub numbers: Vec<Number>,
    /// Until the flash limit allows another.
    pub flash_rest: Ticks,
    /// From 0 to 1.
    pub trauma: Smooth<f32>,
    /// The zoom that the camera has leaned in by, from 0, and what it leans towards.
    pub lean: Smooth<f32>,
    pub focus: Smooth<Vec2>,
    /// The first player's rank, eased, so that its signs come and go gently.
    pub rank: Smooth<f32>,
    /// How far the flame over the first player's head lags behind it.
    pub flame: Smooth<Vec2>,
    /// Since the players chose to go out to sea. It runs on under the results.
    pub adrift: Ticks,
}

/// A value with what it was a tick ago, for interpolation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Smooth<T> {
    pub previous: T,
    pub now: T,
}

impl<T: Copy> Smooth<T> {
    pub fn set(&mut self, now: T) {
        (self.previous, self.now) = (self.now, now);
    }
}

/// One playing of an effect. Its particles follow from these few values, and are never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Burst {
    pub source: Source,
    pub at: Vec2,
    pub direction: Vec2,
    pub subject: Option<FighterId>,
    pub light: Rgba,
    pub dye: Rgba,
    pub seed: u32,
    pub age: Ticks,
    pub length: Ticks,
    /// The age at which the flash limit lets it flash, if at all.
    pub flash_from: Option<Ticks>,
    /// No person had a part in it, and it must not hide what they do.
    pub quiet: bool,
}

impl Burst {
    /// The age of its flash when it is itself `age` ticks old, if that has begun.
    pub fn flash_age(&self, age: f32) -> Option<f32> {
        self.flash_from.map(|from| age - from.0 as f32).filter(|&age| age > 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Cue(CueId),
    Wake(Shedder),
}

impl Default for Source {
    fn default() -> Self {
        Self::Cue(CueId::default())
    }
}

/// Something that leaves a wake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shedder {
    /// The subject of this cue.
    Subject(CueId),
    Projectile(ProjectileId),
    Kite,
    Hazard(paperwick_api::id::HazardId),
    Shadowplay,
    Soaked,
    Rank(usize),
}

/// The damage that one fighter has just taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Number {
    pub subject: Option<FighterId>,
    pub amount: f32,
    /// Where it comes to rest, clear of the others.
    pub at: Vec2,
    /// Since the latest blow was added to it.
    pub age: Ticks,
    /// Whether that was a later blow than its first.
    pub merged: bool,
    pub on_player: bool,
}
