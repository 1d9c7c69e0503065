//! Who has joined, and what they have picked.

use educe::Educe;
use paperwick_api::Name;
use paperwick_api::input::Station;
use paperwick_api::setup::{Mode, Side};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Lobby {
    pub mode: Mode,
    pub game: Option<Name>,
    /// A procession of the five against the Guttered, and not of Sun against Moon.
    pub guttered: bool,
    /// In the order of the players.
    pub seats: Vec<Seat>,
    /// `None` leaves it to chance.
    pub opponent: Option<Name>,
    pub arena: Name,
    pub outing: Outing,
    /// The almanac's night that a link named, in place of today's.
    pub day: Option<paperwick_api::night::Day>,
    /// Some dye is unlocked.
    pub has_dyes: bool,
}

/// Which Long Night it is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outing {
    #[default]
    New,
    Almanac,
    /// One for two, by its place on the shelf.
    PutBy(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    pub station: Station,
    pub fighter: Name,
    pub side: Side,
    /// Its livery in the Long Night, from 1.
    pub dye: u8,
    /// Each person has a focus of their own.
    pub row: Row,
    pub ready: bool,
    /// Since its fighter or its readiness last changed.
    pub age: Ticks,
}

/// Something to pick. The first three are each person's own, and the rest are shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    #[default]
    Fighter,
    Side,
    Dye,
    Opponent,
    Arena,
    Difficulty,
}
