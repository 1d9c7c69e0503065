//! What the open rules keep: a fighter's statuses and variables, and the hazards that have been placed.

use arrayvec::ArrayVec;
use paperwick_api::Vec2;
use paperwick_api::id::{FighterId, HazardId, KindId, StatusId, VariableId};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fighter::{Facing, Team};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// The ticks that its rules have run for.
    pub age: Ticks,
    /// The oldest first.
    pub statuses: ArrayVec<Mark, 8>,
    /// Those that are not 0.
    pub variables: ArrayVec<(VariableId, f32), 8>,
}

impl Marks {
    pub fn status(&self, id: StatusId) -> Option<&Mark> {
        self.statuses.iter().find(|mark| mark.status == id)
    }

    pub fn variable(&self, id: VariableId) -> f32 {
        self.variables.iter().find(|(other, _)| *other == id).map_or(0.0, |&(_, value)| value)
    }
}

/// One status on one fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    pub status: StatusId,
    pub stacks: u8,
    /// Since it was first applied, and since it was last.
    pub age: Ticks,
    pub renewed: Ticks,
    /// An arena's own hazard is nobody.
    pub owner: Option<Maker>,
}

/// Who answers for something, kept because it may fall first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Maker {
    pub id: FighterId,
    pub kind: KindId,
    pub team: Team,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placed {
    pub hazard: HazardId,
    /// Tells it from the others.
    pub number: u32,
    pub maker: Option<Maker>,
    pub at: Vec2,
    pub facing: Facing,
    pub age: Ticks,
}
