//! Keyed attitudes with easing, shared by all rigs.

use std::f32::consts::{PI, TAU};

use paperwick_api::{Vec2, vec2};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::Bone;
use super::attitude::Attitude;
use super::attitude::channel::*;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub keys: Vec<Key>,
    /// Moves the feet by the ground covered, so that they do not slide. The clip's time is the share of one
    /// cycle of two steps.
    #[serde(default)]
    pub gait: Option<Gait>,
    #[serde(default)]
    pub smear: Option<Smear>,
    /// The bones whose `edges` leave the smear, in place of the weapon. The first is the blade.
    #[serde(default)]
    pub strikes_with: Vec<Bone>,
    /// The figure points along its aim until the first of these times, and has stopped by the second.
    #[serde(default)]
    pub aimed: Option<(f32, f32)>,
    /// Its feet are left to this gait while the fighter walks.
    #[serde(default)]
    pub shuffle: Option<Gait>,
}

/// The trail that the weapon leaves along its real path, between two times of the clip.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Smear {
    Sweep(f32, f32),
    Thrust(f32, f32),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    /// The ground covered by one cycle.
    pub stride: f32,
    /// The share of the cycle that each foot spends on the ground.
    pub contact: f32,
    pub lift: f32,
    /// How far the hips rise and fall.
    pub bob: f32,
    /// How far the arms swing, in degrees.
    #[serde(default)]
    pub swing: f32,
    /// The middle of a foot's time on the ground, forwards of the feet.
    #[serde(default)]
    pub centre: f32,
}

/// A moment of a clip. What it leaves out stays as in the key before, or at first as the rig rests.
///
/// Angles are degrees clockwise for a figure that faces right. Places are from the feet, for a leg of 72.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Key {
    /// Its time in the clip.
    pub at: f32,
    /// How this key is approached.
    pub ease: Ease,
    /// Starts again from the rig's rest, and not from the key before.
    pub rest: bool,
    pub hip: Option<Vec2>,
    /// The near foot.
    pub front: Option<Vec2>,
    /// The far foot.
    pub back: Option<Vec2>,
    /// The weapon hand from its shoulder: an angle from forwards, and a share of the arm's length.
    pub hand: Option<Vec2>,
    /// The other hand, likewise.
    pub off: Option<Vec2>,
    pub pelvis: Option<f32>,
    pub lean: Option<f32>,
    /// Added to the lean.
    pub neck: Option<f32>,
    /// From level, whatever the neck does.
    pub head: Option<f32>,
    /// At 1 the other hand is on the weapon.
    pub grip: Option<f32>,
    /// The weapon's angle from forwards.
    pub blade: Option<f32>,
    /// Below 1, hand and blade go round a flattened circle: a level swing, seen from the side.
    pub round: Option<f32>,
    /// Turns that flattened circle.
    pub tilt: Option<f32>,
    /// At -1 the weapon is turned over, so that its edge leads a rising cut.
    pub edge: Option<f32>,
    /// Slides the weapon forwards through the hand, in pixels.
    pub shove: Option<f32>,
    /// The angle of what the other hand holds.
    pub shield: Option<f32>,
    /// Rolls the whole figure about its hips.
    pub spin: Option<f32>,
    /// Turns the trunk about the upright; at 180 it faces back.
    pub twist: Option<f32>,
    /// Likewise the neck and head alone.
    pub glance: Option<f32>,
    /// Taller above 1, and squatter below.
    pub stretch: Option<f32>,
    /// At 1 the trunk, and what the hands hold, are lifted until none of them is under the ground.
    pub settle: Option<f32>,
    /// At 1 the near hand holds the rig's cords.
    pub pluck: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Ease {
    #[default]
    Smooth,
    Even,
    /// Gathers speed.
    In,
    /// Starts fast and slows.
    Out,
}

impl Ease {
    pub fn of(self, share: f32) -> f32 {
        let share = share.clamp(0.0, 1.0);
        let left = 1.0 - share;
        match self {
            Self::Smooth => share * share * (3.0 - 2.0 * share),
            Self::Even => share,
            Self::In => share * share,
            Self::Out => 1.0 - left * left * left,
        }
    }
}

impl Clip {
    pub fn sample(&self, rest: &Attitude, time: f32) -> Attitude {
        self.sample_from(rest, rest, time)
    }

    /// Whether it has time before its first key, in which it comes from wherever the figure was.
    pub fn leads_in(&self) -> bool {
        self.keys.first().is_some_and(|key| key.at > 0.0)
    }

    /// Goes from `start` to its first key by the short way, and holds its last key after it ends.
    pub fn sample_from(&self, start: &Attitude, rest: &Attitude, time: f32) -> Attitude {
        let (mut attitude, mut since, time) = (*rest, 0.0, time.max(0.0));
        for (index, key) in self.keys.iter().enumerate() {
            let next = key.after(&attitude, rest);
            if time < key.at {
                let share = key.ease.of((time - since) / (key.at - since));
                attitude = if index == 0 { start.blend(&next, share) } else { attitude.lerp(&next, share) };
                break;
            }
            (attitude, since) = (next, key.at);
        }
        if let Some(gait) = &self.gait {
            gait.walk(&mut attitude, time);
        }
        attitude
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        checker.require(!self.keys.is_empty(), "keys", "a clip needs at least one key");
        checker.require(self.keys.is_sorted_by(|a, b| a.at < b.at), "keys", "keys go from the earliest on");
        for (index, key) in self.keys.iter().enumerate() {
            let mut within = |name: &str, value: Option<f32>, low: f32, high: f32| {
                let holds = value.is_none_or(|value| (low..=high).contains(&value));
                let field = format!("keys{}.{name}", ".at".repeat(index + 1));
                checker.require(holds, &field, format_args!("{name} must be from {low} to {high}"));
            };
            within("stretch", key.stretch, 0.2, 3.0);
            within("grip", key.grip, 0.0, 1.0);
            within("round", key.round, 0.1, 1.0);
            within("edge", key.edge, -1.0, 1.0);
            within("settle", key.settle, 0.0, 1.0);
            within("pluck", key.pluck, 0.0, 1.0);
        }
        if let Some((until, stopped)) = self.aimed {
            checker.require(until < stopped, "aimed", "the earlier time comes first");
        }
        if let Some(shuffle) = &self.shuffle {
            checker.within("shuffle.stride", shuffle.stride, 1.0, 2000.0);
            checker.within("shuffle.contact", shuffle.contact, 0.05, 0.95);
        }
        if let Some(gait) = &self.gait {
            checker.within("gait.stride", gait.stride, 1.0, 2000.0);
            checker.within("gait.contact", gait.contact, 0.05, 0.95);
        }
        if let Some(Smear::Sweep(from, to) | Smear::Thrust(from, to)) = self.smear {
            checker.require(from < to, "smear", "the earlier time comes first");
        }
    }
}

impl Key {
    fn after(&self, before: &Attitude, rest: &Attitude) -> Attitude {
        let mut attitude = if self.rest { rest.wound_like(before) } else { *before };
        let pairs =
            [(HIP, self.hip), (FRONT, self.front), (BACK, self.back), (HAND, self.hand), (OFF, self.off)];
        for (channel, value) in pairs {
            if let Some(value) = value {
                attitude.set_pair(channel, value);
            }
        }
        for (channel, value) in [
            (PELVIS, self.pelvis),
            (LEAN, self.lean),
            (NECK, self.neck),
            (HEAD, self.head),
            (GRIP, self.grip),
            (BLADE, self.blade),
            (ROUND, self.round),
            (TILT, self.tilt),
            (EDGE, self.edge),
            (SHOVE, self.shove),
            (SHIELD, self.shield),
            (SPIN, self.spin),
            (TWIST, self.twist),
            (GLANCE, self.glance),
            (STRETCH, self.stretch),
            (SETTLE, self.settle),
            (PLUCK, self.pluck),
        ] {
            if let Some(value) = value {
                attitude.0[channel] = value;
            }
        }
        attitude
    }
}

impl Gait {
    /// The near foot lands at 0 and the far one at 0.5.
    pub fn walk(&self, attitude: &mut Attitude, cycle: f32) {
        attitude.set_pair(FRONT, self.foot(cycle));
        attitude.set_pair(BACK, self.foot(cycle + 0.5));
        // Each arm goes against its own leg, and the weapon nods a little after it.
        let swing = |lag: f32| self.swing * libm::cosf((cycle - lag) * TAU);
        attitude.0[HAND] += swing(0.0);
        attitude.0[BLADE] += swing(0.15) * 0.45;
        attitude.0[OFF] -= swing(0.0);
        // A runner sinks onto the standing leg, and a walker vaults over it.
        let sink = if self.contact < 0.5 { self.bob } else { -self.bob };
        attitude.0[HIP + 1] += sink * libm::cosf((cycle - self.contact / 2.0) * 2.0 * TAU);
    }

    fn foot(&self, cycle: f32) -> Vec2 {
        let cycle = cycle - libm::floorf(cycle);
        let reach = self.stride * self.contact / 2.0;
        if cycle < self.contact {
            // Exactly as fast as the ground goes by.
            return vec2(self.centre + reach - self.stride * cycle, 0.0);
        }
        let swing = (cycle - self.contact) / (1.0 - self.contact);
        // The heel kicks up behind, and the foot reaches out ahead before it comes down.
        let overshoot = libm::sinf(swing * TAU) * self.lift * 0.6;
        let height = libm::sinf(libm::powf(swing, 0.75) * PI) * self.lift;
        vec2(self.centre - reach + 2.0 * reach * Ease::Smooth.of(swing) - overshoot, -height)
    }
}
