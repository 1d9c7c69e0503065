//! Arts that have been cast and have not yet run their course.

use educe::Educe;
use paperwick_api::Vec2;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fighter::{Facing, Team};

/// A Kitestring is not here: it is its caster's move, from `Performance::from`.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct ArtsInPlay {
    pub moths: Vec<Moth>,
    pub tides: Vec<Tide>,
    pub crease: Option<Cast>,
    /// One that was cast on the same tick, and folds next.
    pub next_crease: Option<Cast>,
    pub shadowplay: Option<Cast>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cast {
    pub caster: FighterId,
    pub team: Team,
    pub facing: Facing,
    pub from: Vec2,
    pub age: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moth {
    pub cast: Cast,
    pub position: Vec2,
    pub previous: Vec2,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Tide {
    pub cast: Cast,
    /// The middle of the wave's foot.
    pub position: Vec2,
    pub previous: Vec2,
    pub struck: Vec<Drenching>,
}

/// What one tide has done to one fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drenching {
    pub who: FighterId,
    pub hits: u8,
    /// The tide's age at the latest hit.
    pub latest: Ticks,
}
