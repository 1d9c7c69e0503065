//! Playing online: the room as the menus have it, and a match whose latest ticks are guesses.

use educe::Educe;
use paperwick_api::Vec2;
use paperwick_api::id::{CueId, FighterId};
use paperwick_api::input::MAX_PLAYERS;
use paperwick_api::online::{Errand, MemberId, Pick, Room, Status, Terms};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::bot::Bot;
use crate::fight::Fight;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Online {
    pub status: Status,
    /// These two are as they were last chosen here, which the room may not have heard yet.
    pub pick: Pick,
    pub terms: Terms,
    /// What is being typed, and why it will not do.
    pub entry: String,
    pub refusal: Option<String>,
    /// Whom the host's row for removing someone is turned to.
    pub unwelcome: MemberId,
    pub is_copied: bool,
    /// Until its match begins.
    pub errand: Option<Errand>,
    /// It plays for the person here.
    pub bot: Option<paperwick_api::setup::BotKind>,
}

impl Online {
    pub fn room(&self) -> Option<(MemberId, &Room)> {
        match &self.status {
            Status::In { own, room, .. } => Some((*own, room)),
            _ => None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.room().is_some_and(|(own, _)| own == MemberId::HOST)
    }
}

#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
pub struct Netplay {
    pub confirmed: Fight,
    /// The player that the person here is.
    pub seat: Option<usize>,
    pub vacant: [bool; MAX_PLAYERS],
    pub bots: [Option<Bot>; MAX_PLAYERS],
    /// The picture did not move on in the latest tick.
    pub is_stalled: bool,
    /// The cues of the ticks that may yet be played again.
    pub heard: Vec<Heard>,
    /// How far the picture still lies from where corrections have put each fighter, and the camera.
    pub slips: Vec<(FighterId, Vec2)>,
    pub camera_slip: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    pub tick: Ticks,
    pub cue: CueId,
    pub subject: Option<FighterId>,
    /// Its tick was taken back, and it has not come about again.
    pub is_cancelled: bool,
}
