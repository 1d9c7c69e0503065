//! What the open rules keep: a fighter's statuses and variables, and the hazards that have been placed.

use arrayvec::{ArrayString, ArrayVec};
use paperwick_api::id::{FighterId, HazardId, KindId, LineId, StatusId, VariableId};
use paperwick_api::input::Actions;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use serde::{Deserialize, Serialize};

use crate::fight::BlowId;
use crate::fighter::{Facing, Team};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// The ticks that its rules have run for.
    pub age: Ticks,
    /// The oldest first.
    pub statuses: ArrayVec<Mark, 12>,
    /// Those that are not 0.
    pub variables: ArrayVec<(VariableId, f32), 12>,
    /// What it held when its rules last looked.
    pub held: Actions,
    /// What is written on it: its ribs, then its rhymes, then its vows.
    pub lines: ArrayVec<LineId, 24>,
    /// The buttons of the arts that it cannot cast.
    pub barred: Actions,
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
    /// Since it was first applied.
    pub age: Ticks,
    /// The time that it has left, and that it had when it was last applied.
    pub time: Option<(Ticks, Ticks)>,
    /// An arena's own hazard is nobody.
    pub owner: Option<Maker>,
    /// The way that the blow behind it went.
    pub way: Facing,
    /// That of the move that it lasts for, or else one of its own.
    pub blow: BlowId,
    pub flags: Flags,
}

/// Copied from the status, so that they can be asked about without the content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flags {
    pub hidden: bool,
    pub sunk: bool,
    pub flung: bool,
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
    /// Where it was placed, where it is, and where it was a tick ago.
    pub from: Vec2,
    pub at: Vec2,
    pub previous: Vec2,
    pub facing: Facing,
    pub age: Ticks,
}

/// What one placed hazard has done to one fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visit {
    pub number: u32,
    pub who: FighterId,
    pub hits: u8,
    /// The hazard's age at the latest hit.
    pub latest: Ticks,
}

/// A rule's decision of a round or of the whole match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    pub winner: Option<u8>,
    pub ends_match: bool,
}

/// A rule that has fired, for whoever is watching. It is no part of the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fired {
    pub tick: Ticks,
    /// What has the rule, and its place in that list, from 1.
    pub of: Name,
    pub rule: u32,
    pub on: Name,
    pub id: Option<FighterId>,
    pub other: Option<FighterId>,
    /// What its conditions asked about, with the answers, as far as there is room.
    pub why: ArrayString<160>,
}
