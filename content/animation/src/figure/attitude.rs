//! How a body is held, in terms that fit every rig.

use paperwick_api::{Vec2, vec2};

/// The length of the leg that hips and feet are written for. A rig scales them by its own.
pub(super) const STANDARD_LEG: f32 = 72.0;

/// Indices into an attitude. [`super::Key`] says what each means; a pair takes two places.
pub mod channel {
    pub const HIP: usize = 0;
    pub const FRONT: usize = 2;
    pub const BACK: usize = 4;
    pub const HAND: usize = 6;
    pub const OFF: usize = 8;
    pub const PELVIS: usize = 10;
    pub const LEAN: usize = 11;
    pub const NECK: usize = 12;
    pub const HEAD: usize = 13;
    pub const GRIP: usize = 14;
    pub const BLADE: usize = 15;
    pub const ROUND: usize = 16;
    pub const TILT: usize = 17;
    pub const EDGE: usize = 18;
    pub const SHOVE: usize = 19;
    pub const SHIELD: usize = 20;
    pub const SPIN: usize = 21;
    pub const TWIST: usize = 22;
    pub const GLANCE: usize = 23;
    pub const STRETCH: usize = 24;
    pub const SETTLE: usize = 25;
    pub const PLUCK: usize = 26;
    pub const COUNT: usize = 27;

    /// The angles that can go all the way round.
    pub const TURNING: [usize; 6] = [HAND, OFF, BLADE, SHIELD, SPIN, TWIST];
}

use channel::*;

/// Plain numbers, so that the state can keep one without knowing the content's types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attitude(pub [f32; COUNT]);

impl Attitude {
    /// Standing straight with hanging arms: what a rest leaves out.
    pub const UPRIGHT: Self = {
        let mut values = [0.0; COUNT];
        values[HIP + 1] = -70.0;
        values[FRONT] = 12.0;
        values[BACK] = -12.0;
        values[HAND] = 80.0;
        values[HAND + 1] = 0.9;
        values[OFF] = 95.0;
        values[OFF + 1] = 0.9;
        values[ROUND] = 1.0;
        values[EDGE] = 1.0;
        values[STRETCH] = 1.0;
        Self(values)
    };

    /// Takes back numbers that the state has kept, unless a build with other channels wrote them.
    pub fn read(values: &[f32]) -> Option<Self> {
        values.try_into().ok().map(Self)
    }

    /// Part of the way to `other`, turning each joint the short way.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        self.wound_like(other).lerp(other, share)
    }

    /// Taller and thinner by `factor`, or squatter if it is below 1.
    pub fn stretched(mut self, factor: f32) -> Self {
        self.0[STRETCH] *= factor;
        self
    }

    /// With its arms turned this many degrees down from where the clip points them, and its body following.
    pub fn aimed(mut self, degrees: f32) -> Self {
        for (channel, share) in
            [(HAND, 1.0), (OFF, 1.0), (BLADE, 1.0), (SHIELD, 1.0), (HEAD, 0.75), (LEAN, 0.3)]
        {
            self.0[channel] += degrees * share;
        }
        self
    }

    /// The near foot and the far one.
    pub fn feet(&self) -> [Vec2; 2] {
        [self.pair(FRONT), self.pair(BACK)]
    }

    pub fn with_feet_moved(mut self, [near, far]: [Vec2; 2]) -> Self {
        self.set_pair(FRONT, self.pair(FRONT) + near);
        self.set_pair(BACK, self.pair(BACK) + far);
        self
    }

    pub(super) fn lerp(mut self, other: &Self, share: f32) -> Self {
        for (value, target) in self.0.iter_mut().zip(other.0) {
            *value += (target - *value) * share;
        }
        self
    }

    /// The same attitude, with whole turns added so that each angle is nearest to `other`'s.
    pub(super) fn wound_like(mut self, other: &Self) -> Self {
        for angle in TURNING {
            self.0[angle] += libm::roundf((other.0[angle] - self.0[angle]) / 360.0) * 360.0;
        }
        self
    }

    pub(super) fn pair(&self, channel: usize) -> Vec2 {
        vec2(self.0[channel], self.0[channel + 1])
    }

    pub(super) fn set_pair(&mut self, channel: usize, value: Vec2) {
        (self.0[channel], self.0[channel + 1]) = value.into();
    }
}
