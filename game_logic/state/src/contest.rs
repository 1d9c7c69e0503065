//! What a match is played for, and how far it has got.

use educe::Educe;
use paperwick_api::id::{FighterId, GameId, KindId};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::lessons::Lessons;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
pub enum Contest {
    #[default]
    Vigil,
    Rounds(Rounds),
    Siege(Siege),
    /// With the time since the player was last hurt.
    Practice {
        unhurt: Ticks,
    },
    Tutorial(Lessons),
    Inkroad(Box<crate::inkroad::Road>),
    Night(Box<crate::night::Night>),
}

/// Two sides, round after round. The first player's side is always `Team::Warm`, and counts as side 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rounds {
    pub format: Format,
    /// The game whose `rounds` these are.
    pub game: Option<GameId>,
    /// From 1.
    pub round: u32,
    pub wins: [u32; 2],
    pub stage: RoundStage,
    /// Since the stage began.
    pub age: Ticks,
    /// A rule has ended the match, whatever the score.
    pub called: Option<crate::open::Call>,
    /// Whose posture a parry has broken, for as long as it stays so.
    pub broken_by_parry: Option<FighterId>,
    /// A round was won by a parry finisher on the one who burns cold.
    pub cold_fire_out: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Duel,
    Procession,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoundStage {
    /// Nobody can move yet.
    #[default]
    Bow,
    Fighting,
    /// With the side that won it, unless it was drawn.
    Decided(Option<u8>),
}

/// A set number of waves, and then a boss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Siege {
    pub boss: KindId,
    /// A duel with the boss: no friends, and no waves before it.
    pub alone: bool,
    /// The one who burns cold, until it comes with the last wave.
    pub turncoat: Option<KindId>,
    /// Since the boss fell.
    pub won: Option<Ticks>,
}

/// What one of the five has done in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deeds {
    pub damage: f32,
    pub parries: u32,
    pub falls: u32,
    pub relights: u32,
}

/// A fallen fighter's way back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ember {
    /// How long a friend has been at it.
    pub tended: Ticks,
    /// Who is at it now.
    pub by: Option<FighterId>,
    /// How often it has been relit in this round or wave.
    pub relit: u32,
}
