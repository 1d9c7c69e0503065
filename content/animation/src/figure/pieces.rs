//! The pose and the outline of a piece of a body.

use paperwick_api::draw::HalfPlane;
use paperwick_api::id::ShapeId;
use paperwick_api::{Vec2, vec2};
use paperwick_base::pieces::{BodyPart, Hull, PieceRule};

use super::{Bones, Figures, Pose, Rig};

/// One step's pose gives way to the next's over this many ticks.
const BLEND_TICKS: f32 = 6.0;

/// A piece at one moment.
pub struct Showing {
    pub pose: Pose,
    pub squash: Vec2,
    pub dark: f32,
    pub eaten: f32,
    pub pinned: bool,
    pub backing: Option<ShapeId>,
}

impl Showing {
    /// The outline of the real panels, from the feet, as far as they are on the kept side of `cut`.
    ///
    /// `facing` is 1 or -1. There is none if the part has no paper, like a shield that it never had.
    pub fn hull(&self, rig: &Rig, bones: Bones, facing: f32, cut: Option<HalfPlane>) -> Option<Hull> {
        // Round the compass, with no trigonometry to differ between platforms.
        let quarter = [vec2(1.0, 0.0), vec2(2.4, 1.0), vec2(1.0, 1.0), vec2(1.0, 2.4)];
        let ways: Hull =
            std::array::from_fn(|index| (0..index / 4).fold(quarter[index % 4], |way, _| way.perp()));
        let mut hull: Option<Hull> = None;
        let include = |point: Vec2| {
            for (outermost, way) in hull.get_or_insert([point; 16]).iter_mut().zip(ways) {
                if point.dot(way) > outermost.dot(way) {
                    *outermost = point;
                }
            }
        };
        self.trace(rig, bones, facing, cut, include);
        hull
    }

    /// How far [`Self::hull`] would reach to the left and to the right, for a fraction of the work.
    pub fn span(&self, rig: &Rig, bones: Bones, facing: f32, cut: Option<HalfPlane>) -> (f32, f32) {
        let mut least = f32::INFINITY;
        let mut most = f32::NEG_INFINITY;
        self.trace(rig, bones, facing, cut, |point| {
            least = if point.x < least { point.x } else { least };
            most = if point.x > most { point.x } else { most };
        });
        if least <= most { (-least, most) } else { (0.0, 0.0) }
    }

    fn trace(
        &self,
        rig: &Rig,
        bones: Bones,
        facing: f32,
        cut: Option<HalfPlane>,
        mut include: impl FnMut(Vec2),
    ) {
        let depth = |point: Vec2| cut.map_or(0.0, |cut| (point - cut.through).dot(cut.normal));
        for panel in rig.panels().filter(|panel| panel.is_firm() && bones.has(panel.bone)) {
            let placed = |&point: &Vec2| {
                self.pose[panel.bone].transform_point2(point) * self.squash * vec2(facing, 1.0)
            };
            let Some(mut from) = panel.outline.last().map(placed) else { continue };
            for to in panel.outline.iter().map(placed) {
                if depth(to) >= 0.0 {
                    include(to);
                }
                if (depth(from) < 0.0) != (depth(to) < 0.0) {
                    include(from.lerp(to, depth(from) / (depth(from) - depth(to))));
                }
                from = to;
            }
        }
    }
}

/// How far a hull reaches in a direction.
pub fn extent(hull: &Hull, way: Vec2) -> f32 {
    hull.iter().map(|point| point.dot(way)).fold(f32::MIN, f32::max)
}

impl Bones {
    pub fn of_part(part: BodyPart) -> Bones {
        match part {
            BodyPart::Body | BodyPart::OverCut | BodyPart::UnderCut => !Bones::HELD,
            BodyPart::Head => Bones::HEAD,
            BodyPart::Headless => !(Bones::HEAD | Bones::HELD),
            BodyPart::Held => Bones::HELD,
        }
    }
}

impl Figures {
    pub fn showing(&self, rule: &PieceRule, rig: &Rig, mut age: f32) -> Showing {
        let (mut squash, mut dark, mut eaten) = (Vec2::ONE, 0.0, 0.0);
        let (mut before, mut now) = (None, (&rule.steps[0], 0.0));
        for (index, step) in rule.steps.iter().enumerate() {
            if age < 0.0 {
                break;
            }
            let share = (age / step.ticks.0 as f32).min(1.0);
            squash = squash.lerp(step.squash.unwrap_or(squash), share);
            dark += (step.dark.unwrap_or(dark) - dark) * share;
            eaten += (step.eaten.unwrap_or(eaten) - eaten) * share;
            (before, now) = (index.checked_sub(1).map(|index| &rule.steps[index]), (step, age));
            age -= step.ticks.0 as f32;
        }
        let (step, elapsed) = now;
        // A clip that carries on from the step before has played already, and holds its end.
        let time = if before.is_some_and(|before| before.clip == step.clip) {
            1.0
        } else {
            elapsed / step.ticks.0 as f32
        };
        let mut attitude = self.attitude(rig, step.clip, time.min(1.0));
        let blend = elapsed / BLEND_TICKS.min(step.ticks.0 as f32);
        if let Some(before) = before.filter(|_| blend < 1.0) {
            attitude = self.attitude(rig, before.clip, 1.0).blend(&attitude, blend);
        }
        Showing { pose: rig.pose(&attitude), squash, dark, eaten, pinned: step.pinned, backing: step.backing }
    }
}
