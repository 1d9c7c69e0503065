//! Arenas: a ground between two walls, and one-way platforms.

use paperwick_api::Vec2;
use paperwick_api::id::{HazardId, SceneryId, ThemeId};
use paperwick_api::time::Ticks;
use serde::Deserialize;

/// The walls stand at x = 0 and x = `width`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    pub title: String,
    pub scenery: SceneryId,
    pub theme: ThemeId,
    pub width: f32,
    /// The y of the ground.
    pub ground: f32,
    /// No fighter's feet and no piece go above this y.
    pub ceiling: f32,
    pub platforms: Vec<Surface>,
    #[serde(default)]
    pub hazards: Vec<Fixture>,
}

/// A hazard that is part of an arena.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub hazard: HazardId,
    /// Its foot.
    pub at: Vec2,
    /// Its age when the match begins, so that several can take turns.
    #[serde(default)]
    pub ahead: Ticks,
}

/// Something to stand on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub left: f32,
    pub right: f32,
    pub y: f32,
}

impl Surface {
    pub fn spans(&self, x: f32) -> bool {
        self.left <= x && x <= self.right
    }

    /// The level distance between the nearest edges, or 0 if one lies over the other.
    pub fn gap_to(&self, other: &Self) -> f32 {
        (other.left - self.right).max(self.left - other.right).max(0.0)
    }
}

/// How far a fighter can jump.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub height: f32,
    pub distance: f32,
    /// Upwards, at take-off.
    pub speed: f32,
}

impl Leap {
    fn joins(self, from: &Surface, to: &Surface) -> bool {
        to.y < from.y && from.y - to.y <= self.height && from.gap_to(to) <= self.distance
    }
}

impl Arena {
    pub fn floor(&self) -> Surface {
        Surface { left: 0.0, right: self.width, y: self.ground }
    }

    /// The highest platform that spans `x` and is not above `y`, else the ground.
    pub fn surface_below(&self, x: f32, y: f32) -> Surface {
        let below = self.platforms.iter().filter(|platform| platform.spans(x) && platform.y >= y);
        below.min_by(|a, b| a.y.total_cmp(&b.y)).copied().unwrap_or(self.floor())
    }

    /// The platform to jump to next on a climb from `from` to `goal`, if jumps alone lead there.
    pub fn next_climb(&self, from: &Surface, goal: &Surface, leap: Leap) -> Option<Surface> {
        if leap.joins(from, goal) {
            return Some(*goal);
        }
        // Each step of the search is strictly lower, so it ends.
        let mut steps = self.platforms.iter().filter(|step| step.y < from.y && leap.joins(step, goal));
        steps.find_map(|step| self.next_climb(from, step, leap))
    }
}
