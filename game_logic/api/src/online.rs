//! An online room, and its match, as the menus and the network tell each other of them.

mod code;

pub use code::{Code, CodeError};
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::input::{MAX_PLAYERS, MatchInput, PlayerInput};
use crate::setup::{BotKind, Difficulty, MatchSetup, Mode, Side};

/// Players and spectators together.
pub const MOST_MEMBERS: usize = 8;
/// Of a player's own input, in ticks.
pub const MOST_DELAY: u8 = 6;

/// Someone in a room, for as long as the room lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u8);

impl MemberId {
    pub const HOST: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OnlineSettings {
    /// What the others see. If it is empty, they see a number.
    pub name: Name,
    /// Ticks by which your own input is held back, from 0 to 6. More means fewer corrections.
    pub delay: u8,
    /// Up to four URLs, the same and in the same order for everyone in a room. With none, iroh's public ones are used.
    pub relays: Vec<String>,
    /// The address of the browser game. With one, an invitation is a link to it, and not only a code.
    pub page: Option<String>,
}

impl Default for OnlineSettings {
    fn default() -> Self {
        Self { name: Name::new(), delay: 2, relays: Vec::new(), page: None }
    }
}

/// What each member chooses alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub fighter: Name,
    pub side: Side,
    pub watches: bool,
    pub is_ready: bool,
}

/// What the host chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub mode: Mode,
    pub guttered: bool,
    pub game: Option<Name>,
    pub opponent: Option<Name>,
    pub arena: Name,
    pub difficulty: Difficulty,
    /// Nobody new is let in.
    pub is_shut: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// The round trip.
    pub millis: u16,
    /// It does not go through the relay.
    pub is_direct: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub pick: Pick,
    /// From the host.
    pub path: Option<Path>,
    /// The player that it is in the match that is on.
    pub seat: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub terms: Terms,
    /// In the order that they came, so the host is first.
    pub members: Vec<Member>,
    pub is_playing: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Offline,
    Connecting,
    /// The host plays by other content, which this says. It is taken only on [`Wish::Agree`].
    Offered(String),
    In {
        code: Code,
        own: MemberId,
        room: Room,
    },
    /// With why.
    Out(String),
}

/// What the menus ask of the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Host,
    Join(Code),
    Agree,
    Leave,
    Pick(Pick),
    Invite,
    /// These four are the host's alone.
    Terms(Terms),
    /// With the member in each seat.
    Begin(Box<MatchSetup>, Vec<MemberId>),
    End,
    Remove(MemberId),
}

/// Goes online without the menus, for the command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    /// `None` hosts.
    pub join: Option<Code>,
    /// The host's match. A guest gives only its fighter.
    pub setup: MatchSetup,
    pub bot: Option<BotKind>,
    /// The match begins as soon as so many are there.
    pub players: u8,
    pub watches: bool,
}

/// A step of an online match alone, in which the menus do not move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Beat {
    /// A match begins, or one that is under way is joined, as this player or as a spectator.
    Begin { setup: Box<MatchSetup>, seat: Option<u8> },
    /// The host's fight, in place of the one that is confirmed here.
    Adopt(String),
    /// Asks for that.
    Share,
    /// The next tick, for good.
    Confirm(MatchInput),
    /// The picture is of the confirmed fight and then these ticks, some of whose inputs are guesses.
    Foresee {
        ahead: Vec<MatchInput>,
        /// The seats whose people have dropped, and that the AI plays from here.
        vacant: [bool; MAX_PLAYERS],
    },
    /// The content has changed in the middle of the match.
    Tuned,
    /// There will be no more ticks.
    Finish,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OnlineOutput {
    pub wishes: Vec<Wish>,
    /// By seat: what the person here, their bot and the stand-ins do next.
    pub intents: [PlayerInput; MAX_PLAYERS],
    /// After [`Beat::Confirm`].
    pub checksum: Option<u64>,
    /// After [`Beat::Share`].
    pub fight: Option<String>,
    /// Why a beat could not be followed.
    pub refusal: Option<String>,
}
