//! What becomes of a finished body: the pieces that it parts into, and how each moves and looks.

use crate::figure::{Bones, Figures, Pose, Rig};
use crate::loader::Checker;
use paperwick_api::color::Rgba;
use paperwick_api::draw::HalfPlane;
use paperwick_api::id::{ClipId, CueId};
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use serde::Deserialize;

pub const MOST_PIECES: usize = 4;
/// A piece's outermost points, one for each of this many directions.
pub type Hull = [Vec2; 16];

/// One step's pose gives way to the next's over this many ticks.
const BLEND_TICKS: f32 = 6.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceRule {
    pub part: BodyPart,
    pub steps: Vec<Step>,
    /// After its steps it goes stiff and tumbles. Without this it stays as the last step leaves it.
    #[serde(default)]
    pub tumble: Option<Tumble>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum BodyPart {
    /// All but what it held.
    Body,
    Head,
    Headless,
    /// The two sides of the blade's path.
    OverCut,
    UnderCut,
    /// Its weapon and shield.
    Held,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub clip: ClipId,
    pub ticks: Ticks,
    #[serde(default)]
    pub way: Way,
    /// Its speed at the start: along the blow, and down.
    #[serde(default)]
    pub throw: Vec2,
    /// These three are reached by the end of the step. One that is left out stays as it was.
    #[serde(default)]
    pub squash: Option<Vec2>,
    #[serde(default)]
    pub dark: Option<f32>,
    #[serde(default)]
    pub eaten: Option<f32>,
    /// A bamboo rib stands out of its chest.
    #[serde(default)]
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Way {
    #[default]
    Falling,
    /// It stays where it is, in the air or not.
    Held,
    /// It flies to the wall, and meets it this far up as the step ends.
    ToWall {
        height: f32,
        #[serde(default)]
        cue: Option<CueId>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tumble {
    /// Along the blow, and down.
    pub throw: Vec2,
    /// Degrees a second, in the way that the blow would roll it.
    pub spin: f32,
    /// The speed at which a half leaves the cut.
    #[serde(default)]
    pub part: f32,
}

/// What eats a body away, and what it turns to.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stain {
    pub rim: Rgba,
    pub wash: Rgba,
}

/// A piece at one moment.
pub struct Showing {
    pub pose: Pose,
    pub squash: Vec2,
    pub dark: f32,
    pub eaten: f32,
    pub pinned: bool,
}

impl BodyPart {
    pub fn bones(self) -> Bones {
        match self {
            Self::Body | Self::OverCut | Self::UnderCut => !Bones::HELD,
            Self::Head => Bones::HEAD,
            Self::Headless => !(Bones::HEAD | Bones::HELD),
            Self::Held => Bones::HELD,
        }
    }

    /// The side of `cut` that this part keeps. The normal of `cut` points to the upper side.
    pub fn side(self, cut: HalfPlane) -> Option<HalfPlane> {
        match self {
            Self::OverCut => Some(cut),
            Self::UnderCut => Some(HalfPlane { normal: -cut.normal, ..cut }),
            _ => None,
        }
    }
}

impl PieceRule {
    pub fn length(&self) -> Ticks {
        self.steps.iter().fold(Ticks::ZERO, |length, step| length + step.ticks)
    }

    /// The step in progress at this age, and how long it has been going.
    pub fn step_at(&self, mut age: Ticks) -> Option<(&Step, Ticks)> {
        for step in &self.steps {
            if age < step.ticks {
                return Some((step, age));
            }
            age = age - step.ticks;
        }
        None
    }

    pub fn showing(&self, figures: &Figures, rig: &Rig, mut age: f32) -> Showing {
        let (mut squash, mut dark, mut eaten) = (Vec2::ONE, 0.0, 0.0);
        let (mut before, mut now) = (None, (&self.steps[0], 0.0));
        for (index, step) in self.steps.iter().enumerate() {
            if age < 0.0 {
                break;
            }
            let share = (age / step.ticks.0 as f32).min(1.0);
            squash = squash.lerp(step.squash.unwrap_or(squash), share);
            dark += (step.dark.unwrap_or(dark) - dark) * share;
            eaten += (step.eaten.unwrap_or(eaten) - eaten) * share;
            (before, now) = (index.checked_sub(1).map(|index| &self.steps[index]), (step, age));
            age -= step.ticks.0 as f32;
        }
        let (step, elapsed) = now;
        // A clip that carries on from the step before has played already, and holds its end.
        let time = if before.is_some_and(|before| before.clip == step.clip) {
            1.0
        } else {
            elapsed / step.ticks.0 as f32
        };
        let mut attitude = figures.attitude(rig, step.clip, time.min(1.0));
        let blend = elapsed / BLEND_TICKS.min(step.ticks.0 as f32);
        if let Some(before) = before.filter(|_| blend < 1.0) {
            attitude = figures.attitude(rig, before.clip, 1.0).blend(&attitude, blend);
        }
        Showing { pose: rig.pose(&attitude), squash, dark, eaten, pinned: step.pinned }
    }

    pub(crate) fn check(&self, field: &str, checker: &mut Checker) {
        let timed = !self.steps.is_empty() && self.steps.iter().all(|step| !step.ticks.is_zero());
        checker.require(timed, field, "a piece needs at least one step, each of at least 1 tick");
        let solid = self.steps.iter().filter_map(|step| step.squash).all(|squash| squash.min_element() > 0.0);
        checker.require(solid, field, "a squash must be more than 0 both ways");
    }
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
