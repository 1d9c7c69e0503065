//! The floats of other summers, as the story's end has them.

use paperwick_api::color::Rgba;
use paperwick_api::id::{ClipId, RigId, ShapeId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

const MOST_SHAPES: u32 = 600;
/// A rig takes some twenty times as long to draw.
const MOST_RIGS: u32 = 48;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleetPlan {
    /// The y at which the scenery's water ends.
    pub horizon: f32,
    /// Where on that they sail to, from the middle of the picture.
    pub bound_for: f32,
    /// Their light as they gather.
    pub cold: Rgba,
    /// Their light once they are kindled.
    pub gold: Rgba,
    /// The tint of one whose light is out.
    pub dark: Rgba,
    /// The tint of the people by the full light of the morning.
    pub daylight: Rgba,
    /// How long a direction takes to pass from the player's float to the furthest.
    pub spreads: Ticks,
    /// How long each takes to appear, kindle, bow or fall asleep.
    pub takes: Ticks,
    /// How long each takes to get twice as far away. The player's float takes half of this.
    pub sails: Ticks,
    /// The clip that a rig sails with.
    pub walk: ClipId,
    /// The clip that it bows with.
    pub bow: ClipId,
    /// The clip that it falls asleep with.
    pub sleep: ClipId,
    /// The floats themselves.
    pub ranks: Vec<FleetRank>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleetRank {
    /// How many stand in it.
    pub count: u32,
    /// The furthest and the nearest, from 0 on the horizon to 1 beside the player's float.
    pub nearness: (f32, f32),
    /// From the middle of the picture.
    pub across: (f32, f32),
    /// What they are, taken in turn.
    pub of: FleetMembers,
}

#[derive(Clone, Debug, Deserialize)]
pub enum FleetMembers {
    /// Whole figures, for those that are near.
    Rigs(Vec<RigId>),
    /// Pale shapes that face right from an origin on the water. They are tinted by their light.
    Shapes(Vec<ShapeId>),
}

impl FleetPlan {
    pub(super) fn check(&self, checker: &mut Checker) {
        for (field, length) in [("fleet.takes", self.takes), ("fleet.sails", self.sails)] {
            checker.positive(field, length.0 as f32);
        }
        let mut rigs = 0_u32;
        let mut shapes = 0_u32;
        for rank in &self.ranks {
            let (total, kinds) = match &rank.of {
                FleetMembers::Rigs(all) => (&mut rigs, all.len()),
                FleetMembers::Shapes(all) => (&mut shapes, all.len()),
            };
            *total = total.saturating_add(rank.count);
            checker.require(kinds > 0, "fleet.ranks", "each rank needs a rig or a shape");
            let (far, near) = rank.nearness;
            let cause = "nearness is (furthest, nearest), above 0 and at most 1";
            checker.require(0.0 < far && far <= near && near <= 1.0, "fleet.ranks", cause);
        }
        let cause = format_args!("there is room for {MOST_RIGS} rigs and {MOST_SHAPES} shapes");
        checker.require(rigs <= MOST_RIGS && shapes <= MOST_SHAPES, "fleet.ranks", cause);
    }
}
