//! Springs: the sleeves, crests and tassels that trail behind a pose.

use paperwick_api::{Affine2, Vec2, vec2};

use super::{Bone, Part, Pose, Rig, Spring, flicker};
use crate::quick;

/// A point of a spring in the arena: where it was a tick ago, and where it is.
pub type Knot = [Vec2; 2];

pub(super) const TAIL_KNOTS: usize = 7;
/// The share of its speed that a knot keeps each tick. The rest is lost to the air, so that it trails.
const GLIDE: f32 = 0.8;
/// A root that moves further than this in a tick has been put there, and drags nothing.
const LEAP: f32 = 140.0;

/// A rig's knots, seen between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Cloth<'a> {
    pub knots: &'a [Knot],
    pub blend: f32,
}

/// The knots of one part, from the root.
pub(super) struct Strand {
    pub points: [Vec2; TAIL_KNOTS],
    pub count: usize,
}

impl Part {
    pub(super) fn knots(&self) -> usize {
        match self {
            Self::Tail(_) => TAIL_KNOTS,
            _ => 2 * usize::from(self.spring().is_some()),
        }
    }

    /// Its bone, its root on that bone, and how far it bends at rest.
    fn mooring(&self) -> Option<(Bone, Vec2, f32)> {
        match self {
            Self::Panel(panel) => panel.spring.map(|_| (panel.bone, panel.at, 0.0)),
            Self::Tail(tail) => Some((tail.bone, tail.at, tail.curl)),
            Self::Flame(_) => None,
        }
    }

    /// In the shape of `knots`, from where its root now is.
    pub(super) fn trailing(
        &self,
        pose: &Pose,
        placement: Affine2,
        knots: &[Knot],
        blend: f32,
    ) -> Option<Strand> {
        let (bone, at, _) = self.mooring()?;
        let now = |[before, latest]: Knot| before.lerp(latest, blend);
        let shift = placement.transform_point2(pose[bone].transform_point2(at)) - now(knots[0]);
        let mut points = [Vec2::ZERO; TAIL_KNOTS];
        for (point, &knot) in points.iter_mut().zip(knots) {
            *point = now(knot) + shift;
        }
        Some(Strand { points, count: knots.len() })
    }

    /// As it lies at rest.
    pub(super) fn strand(&self, pose: &Pose, placement: Affine2) -> Option<Strand> {
        let (bone, at, curl) = self.mooring()?;
        let (&Spring { angle, length, hang, .. }, count) = (self.spring()?, self.knots());
        let (links, bone) = ((count - 1) as f32, pose[bone]);
        let (mut way, bend) = (quick::unit(quick::turns(angle)), quick::unit(quick::turns(curl / links)));
        let (link, mut point) = (length / links, bone.transform_point2(at));
        let (floor, mut points) =
            (if point.y < 0.0 { 0.0 } else { f32::MAX }, [placement.transform_point2(point); TAIL_KNOTS]);
        for placed in &mut points[1..count] {
            let mut step = bone.transform_vector2(way).lerp(way, hang).normalize_or(Vec2::Y) * link;
            // What reaches the ground lies along it.
            if point.y + step.y > floor {
                step.y = floor - point.y;
                step.x = libm::sqrtf((link * link - step.y * step.y).max(0.0)).copysign(step.x);
            }
            (point, way) = (point + step, bend.rotate(way));
            *placed = placement.transform_point2(point);
        }
        Some(Strand { points, count })
    }
}

impl Rig {
    pub(super) fn knot_count(&self) -> usize {
        self.parts.iter().map(Part::knots).sum()
    }

    /// Moves every spring on by a tick. Nothing hangs below `floor`.
    pub fn sway(&self, pose: &Pose, placement: Affine2, floor: f32, seconds: f32, knots: &mut Vec<Knot>) {
        let fresh = knots.len() != self.knot_count();
        knots.resize(self.knot_count(), Knot::default());
        let mut left = knots.as_mut_slice();
        for (index, part) in self.parts.iter().enumerate() {
            let (Some(rest), Some(spring)) = (part.strand(pose, placement), part.spring()) else { continue };
            let own;
            (own, left) = left.split_at_mut(rest.count);
            if fresh || own[0][1].distance(rest.points[0]) > LEAP {
                own.iter_mut().zip(rest.points).for_each(|(knot, point)| *knot = [point; 2]);
                continue;
            }
            own[0] = [own[0][1], rest.points[0]];
            // The faster it goes, the more it flutters.
            let gust = 0.07 + own[0][0].distance(own[0][1]).min(10.0) * 0.05;
            for link in 1..rest.count {
                let ([before, latest], [parent_before, parent]) = (own[link], own[link - 1]);
                let reach = rest.points[link] - rest.points[link - 1];
                let breeze = flicker(seconds * 0.55 - link as f32 * 0.09, index as u32) * gust;
                // Some of the parent's motion is carried, or a long tail would crack like a whip.
                let speed = (latest - before).lerp(parent - parent_before, 0.25) * GLIDE;
                let carried = latest + speed + vec2(breeze * 0.6, breeze);
                let pulled = carried + (parent + reach - carried) * spring.stiffness;
                let held = parent + bent(reach, pulled - parent, spring.stiffness);
                own[link] = [latest, held.with_y(held.y.min(floor))];
            }
        }
    }
}

/// `rest` turned towards `wanted`. The stiffer a spring, the less far round it can be thrown.
fn bent(rest: Vec2, wanted: Vec2, stiffness: f32) -> Vec2 {
    let least = (stiffness * 8.0 - 1.0).min(0.8);
    // Each link waits on the one before, so the usual case takes a single root.
    let scaled = wanted * libm::sqrtf(rest.length_squared() / wanted.length_squared());
    if scaled.is_finite() && scaled.dot(rest) >= least * rest.length_squared() {
        return scaled;
    }
    rest.rotate(vec2(least, libm::sqrtf(1.0 - least * least).copysign(rest.perp_dot(wanted))))
}
