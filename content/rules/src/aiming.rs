//! What a fighter can aim with. The game finds the mark, and rules say what comes of it.

use paperwick_api::Vec2;
use paperwick_api::id::MoveId;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Kind, Rulebook};

/// It aims for as long as it charges, and `ShootAimed` fires along that.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// The point that the aim turns about, from the feet.
    pub from: Vec2,
    /// How far along the aim a shot begins.
    pub arm: f32,
    /// How far away a foe draws the aim.
    pub range: f32,
    /// An aim within this many degrees of a foe settles on it.
    pub assist: f32,
}

/// `Throw` sends it at a foe or a ledge, for as long as that move is active.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tether {
    /// Where it leaves, from the feet.
    pub from: Vec2,
    pub range: f32,
    /// It looks this many degrees to either side of an aim.
    pub cone: f32,
    pub speed: f32,
    /// The move in which the fighter is hauled along it. It gives up when that is no longer active.
    pub pull: MoveId,
    pub pull_speed: f32,
    /// The gap left between the two bodies.
    pub stand_off: f32,
}

impl Aim {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.positive("aim.range", self.range);
        checker.within("aim.assist", self.assist, 0.0, 180.0);
    }
}

impl Tether {
    pub(crate) fn check(&self, kind: &Kind, content: &Rulebook, checker: &mut Checker) {
        checker.positive("line.range", self.range);
        checker.within("line.cone", self.cone, 0.0, 180.0);
        checker.positive("line.speed", self.speed);
        checker.positive("line.pull_speed", self.pull_speed);
        for throw in kind.abilities.iter().map(|it| &content.moves[it.perform]).filter(|it| it.throws()) {
            let flight = self.speed * throw.active.seconds();
            let cause = format_args!("the line flies only {flight} while its move is active");
            checker.require(flight >= self.range, "line.range", cause);
        }
    }
}
