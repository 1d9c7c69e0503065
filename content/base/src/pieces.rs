//! What becomes of a finished body: the pieces that it parts into, and how each moves and looks.

use paperwick_api::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::draw::HalfPlane;
use paperwick_api::id::{ClipId, CueId, ShapeId};
use paperwick_api::time::Ticks;
use serde::Deserialize;

use crate::loader::Checker;

pub const MOST_PIECES: usize = 4;
/// A piece's outermost points, one for each of this many directions.
pub type Hull = [Vec2; 16];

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
    /// It lies on this shape, which is drawn for a body 130 high, from its feet.
    #[serde(default)]
    pub backing: Option<ShapeId>,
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

impl BodyPart {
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

    pub fn check(&self, field: &str, checker: &mut Checker) {
        let timed = !self.steps.is_empty() && self.steps.iter().all(|step| !step.ticks.is_zero());
        checker.require(timed, field, "a piece needs at least one step, each of at least 1 tick");
        let solid = self.steps.iter().filter_map(|step| step.squash).all(|squash| squash.min_element() > 0.0);
        checker.require(solid, field, "a squash must be more than 0 both ways");
    }
}
