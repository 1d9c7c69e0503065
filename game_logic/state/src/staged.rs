//! What was set up by hand in a fight: the dummy, its tape, and what is kept from running out.

use educe::Educe;
use paperwick_api::id::FighterId;
use paperwick_api::input::{Actions, PlayerInput};
use paperwick_api::staging::{Conduct, DummyStatus, Recruit, Reversal};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fighter::Facing;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Staged {
    pub dummy: Option<Dummy>,
    /// Every person's Flow stays here, and their arts stay ready.
    pub held_flow: Option<u8>,
    /// No foe's posture fills.
    pub unbreakable: bool,
    /// Those of the five who were brought in by hand, and so have no seat in the mode.
    pub visitors: Vec<FighterId>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Dummy {
    pub id: FighterId,
    pub recruit: Recruit,
    pub conduct: Conduct,
    pub mends: bool,
    /// Until it attacks or plays its tape again.
    pub rest: Ticks,
    /// Since it was killed.
    pub gone: Ticks,
    pub tape: DummyRecording,
    /// The oldest first.
    pub shelf: Vec<DummyRecording>,
    pub reversal: Option<Reversal>,
}

impl Dummy {
    pub fn status(&self) -> DummyStatus {
        let &Self { recruit, conduct, mends, reversal, .. } = self;
        DummyStatus {
            recruit,
            conduct,
            mends,
            recorded: self.tape.length(),
            shelved: self.shelf.len(),
            reversal,
        }
    }
}

/// Inputs by the tick, not counting hit-stop, which need not fall where it did when they were given.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct DummyRecording {
    /// Each input, and how long it was kept up.
    pub takes: Vec<(PlayerInput, Ticks)>,
    /// The side that the player was on as it was recorded.
    pub towards: Facing,
    /// Pressed during hit-stop, and so due on the next tick that counts.
    pub carried: Actions,
    pub played: Ticks,
    /// This time round, the player is on the other side.
    pub mirrored: bool,
}

impl DummyRecording {
    pub fn length(&self) -> Ticks {
        self.takes.iter().fold(Ticks::ZERO, |sum, &(_, length)| sum + length)
    }
}
