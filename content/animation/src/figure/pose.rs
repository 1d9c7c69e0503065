//! From an attitude to the place of every bone.

use std::ops::{BitOr, Index, Not};

use paperwick_api::{Affine2, Vec2, vec2};
use serde::Deserialize;
use strum::VariantArray;

use super::attitude::channel::*;
use super::attitude::{Attitude, STANDARD_LEG};
use super::{Rig, heading};

/// A panel's origin is its bone's joint. Limbs are drawn hanging down, a weapon pointing right, and the
/// rest upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantArray)]
pub enum Bone {
    Hips,
    Chest,
    Neck,
    Head,
    NearArm,
    NearForearm,
    FarArm,
    FarForearm,
    NearThigh,
    NearShin,
    NearFoot,
    FarThigh,
    FarShin,
    FarFoot,
    /// In the near hand.
    Weapon,
    /// In the far hand.
    Shield,
}

/// A set of bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bones(pub u16);

impl Bones {
    pub const ALL: Self = Self(u16::MAX);
    pub const HEAD: Self = Self::of(&[Bone::Neck, Bone::Head]);
    pub const HELD: Self = Self::of(&[Bone::Weapon, Bone::Shield]);
    pub const TRUNK: Self = Self::of(&[Bone::Hips, Bone::Chest, Bone::Neck, Bone::Head]);
    pub const FAR: Self =
        Self::of(&[Bone::FarArm, Bone::FarForearm, Bone::FarThigh, Bone::FarShin, Bone::FarFoot]);

    pub const fn of(bones: &[Bone]) -> Self {
        match bones {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    pub fn has(self, bone: Bone) -> bool {
        self.0 & 1 << bone as u16 != 0
    }
}

impl Not for Bones {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitOr for Bones {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A posed rig that faces right, from between its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    bones: [Affine2; Bone::VARIANTS.len()],
    /// The two ends of the part that strikes.
    pub hilt: Vec2,
    pub tip: Vec2,
    pub candle: Vec2,
    /// How far the near hand has its cords, from 0 to 1.
    pub pluck: f32,
}

impl Index<Bone> for Pose {
    type Output = Affine2;
    fn index(&self, bone: Bone) -> &Affine2 {
        &self.bones[bone as usize]
    }
}

impl Rig {
    /// What an attitude's hips and feet, and a gait's stride, are multiplied by.
    pub fn scale(&self) -> f32 {
        (self.skeleton.leg.0 + self.skeleton.leg.1) / STANDARD_LEG
    }

    pub fn pose(&self, attitude: &Attitude) -> Pose {
        let mut bones = [Affine2::IDENTITY; Bone::VARIANTS.len()];
        let mut hip = attitude.pair(HIP) * self.scale();
        self.place_trunk(attitude, hip, &mut bones);
        let settle = attitude.0[SETTLE];
        if settle > 0.0 {
            hip.y -= self.depth(Bones::TRUNK, &bones) * settle;
            self.place_trunk(attitude, hip, &mut bones);
        }
        self.place_legs(attitude, &mut bones);
        self.place_arms(attitude, [0.0; 2], &mut bones);
        if settle > 0.0 {
            let lifts =
                [Bone::Weapon, Bone::Shield].map(|held| self.depth(Bones::of(&[held]), &bones) * settle);
            self.place_arms(attitude, lifts, &mut bones);
        }

        let stretch = attitude.0[STRETCH];
        let whole = Affine2::from_scale(vec2(1.0 / stretch, stretch))
            * joint(hip, heading(attitude.0[SPIN]), 1.0)
            * Affine2::from_translation(-hip);
        let bones = bones.map(|bone| whole * bone);
        let striker = bones[self.weapon.bone as usize];
        Pose {
            hilt: striker.transform_point2(self.weapon.hilt),
            tip: striker.transform_point2(self.weapon.tip),
            candle: bones[Bone::Chest as usize].transform_point2(self.candle),
            pluck: attitude.0[PLUCK],
            bones,
        }
    }

    /// How far under the ground the panels on these bones go.
    fn depth(&self, among: Bones, bones: &[Affine2]) -> f32 {
        let panels = self.panels().filter(|panel| among.has(panel.bone) && panel.is_firm());
        let depths = panels.flat_map(|panel| {
            panel.outline.iter().map(|&point| bones[panel.bone as usize].transform_point2(point).y)
        });
        depths.fold(0.0, f32::max)
    }

    fn place_trunk(&self, attitude: &Attitude, hip: Vec2, bones: &mut [Affine2]) {
        let (values, skeleton) = (&attitude.0, &self.skeleton);
        let (trunk, face) = (breadth(values[TWIST]), breadth(values[TWIST] + values[GLANCE]));
        let hips = joint(hip, heading(values[PELVIS] + values[LEAN] * 0.35), trunk);
        let chest = joint(hips.transform_point2(skeleton.waist), heading(values[LEAN]), trunk);
        let neck = joint(chest.transform_point2(skeleton.neck), heading(values[LEAN] + values[NECK]), face);
        let head = joint(neck.transform_point2(skeleton.head), heading(values[HEAD]), face);
        bones[..=Bone::Head as usize].copy_from_slice(&[hips, chest, neck, head]);
    }

    fn place_legs(&self, attitude: &Attitude, bones: &mut [Affine2]) {
        let skeleton = &self.skeleton;
        for (thigh, channel, side) in [(Bone::NearThigh, FRONT, 1.0), (Bone::FarThigh, BACK, -1.0)] {
            let socket = vec2(skeleton.hip_width * side / 2.0, 0.0);
            let sole = attitude.pair(channel) * self.scale() + socket;
            let root = bones[Bone::Hips as usize].transform_point2(socket);
            let bend = if skeleton.knees_back { 1.0 } else { -1.0 };
            let [_, mut knee, ankle] = reach(root, sole - vec2(0.0, skeleton.ankle), skeleton.leg, bend);
            // A knee that comes down rests on the ground, unless the whole leg hangs below it.
            knee.y = knee.y.min(ankle.y.max(root.y).max(-skeleton.ankle) - 2.0);
            let [upper, lower] = limb([root, knee, ankle], skeleton.leg);
            // A foot is level on the ground, and trails its shin as it leaves it.
            let lifted = (sole.y.abs() / 14.0).min(1.0);
            let trailing = heading(25.0).rotate(lower.matrix2.x_axis);
            let foot = joint(ankle, Vec2::X.lerp(trailing, lifted).normalize_or(Vec2::X), 1.0);
            bones[thigh as usize..][..3].copy_from_slice(&[upper, lower, foot]);
        }
    }

    fn place_arms(&self, attitude: &Attitude, lifts: [f32; 2], bones: &mut [Affine2]) {
        let (values, skeleton) = (&attitude.0, &self.skeleton);
        let (chest, length) = (bones[Bone::Chest as usize], skeleton.arm.0 + skeleton.arm.1);
        let swung = |angle| heading(values[TILT]).rotate(heading(angle) * vec2(1.0, values[ROUND]));

        let shoulder = chest.transform_point2(skeleton.near_shoulder);
        let target = shoulder + swung(values[HAND]) * values[HAND + 1] * length;
        let near @ [.., hand] = reach(shoulder, target - Vec2::Y * lifts[0], skeleton.arm, 1.0);
        let along = swung(values[BLADE]);
        let across = along.normalize_or(Vec2::X).perp() * 1.0_f32.copysign(values[EDGE]);
        let weapon = Affine2::from_cols(along, across, hand + along * values[SHOVE]);

        let shoulder = chest.transform_point2(skeleton.far_shoulder);
        let free = shoulder + heading(values[OFF]) * values[OFF + 1] * length;
        let target = free.lerp(hand + along * self.weapon.second_hand, values[GRIP]);
        let far @ [.., other_hand] = reach(shoulder, target - Vec2::Y * lifts[1], skeleton.arm, 1.0);

        bones[Bone::NearArm as usize..][..2].copy_from_slice(&limb(near, skeleton.arm));
        bones[Bone::FarArm as usize..][..2].copy_from_slice(&limb(far, skeleton.arm));
        bones[Bone::Weapon as usize] = weapon;
        bones[Bone::Shield as usize] = joint(other_hand, heading(values[SHIELD]), 1.0);
    }
}

fn joint(at: Vec2, turn: Vec2, breadth: f32) -> Affine2 {
    Affine2::from_cols(turn * breadth, turn.perp(), at)
}

/// How wide a lantern looks when turned this far from the viewer. It is round, so it never goes flat.
fn breadth(degrees: f32) -> f32 {
    let cos = heading(degrees).x;
    (0.55 + 0.45 * cos.abs()).copysign(cos)
}

/// The three joints of a limb that reaches from `root` for `target`. `bend` is the side of the middle one.
fn reach(root: Vec2, target: Vec2, (upper, lower): (f32, f32), bend: f32) -> [Vec2; 3] {
    const MOST_STRETCH: f32 = 1.2;
    let (way, wanted) = ((target - root).normalize_or(Vec2::Y), root.distance(target));
    let stretch = (wanted / (upper + lower)).clamp(1.0, MOST_STRETCH);
    let (first, second) = (upper * stretch, lower * stretch);
    let distance = wanted.min(first + second).max((first - second).abs() + 0.5);
    let along = (first * first - second * second + distance * distance) / (2.0 * distance);
    let aside = libm::sqrtf((first * first - along * along).max(0.0));
    [root, root + way * along + way.perp() * aside * bend, root + way * distance]
}

/// The two bones between three joints, each stretched to fit.
fn limb([root, middle, end]: [Vec2; 3], (upper, lower): (f32, f32)) -> [Affine2; 2] {
    [(root, middle, upper), (middle, end, lower)].map(|(from, to, length)| {
        let down = (to - from).normalize_or(Vec2::Y);
        Affine2::from_cols(-down.perp(), down * (from.distance(to) / length).max(0.5), from)
    })
}
