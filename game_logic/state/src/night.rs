//! The Long Night, as it is being played.

use arrayvec::ArrayVec;
use educe::Educe;
use paperwick_api::event::Art;
use paperwick_api::id::LineId;
use paperwick_api::night::{Channel, Voyage};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Night {
    pub voyage: Voyage,
    /// Since it came to its stop, or was dealt its cards.
    pub age: Ticks,
    /// The number of the fight that the arena is set for, from 0. It lags behind the voyage's until the next begins.
    pub scene: u32,
    /// From 0 at dusk to 1 as the sun is about to rise.
    pub hour: f32,
    /// Since the sunrise began, if it has.
    pub daylight: Option<Ticks>,
    /// What there is to choose from.
    pub cards: ArrayVec<Card, 6>,
    /// The one that is pointed at.
    pub cursor: u8,
    /// The line that has been taken, and is yet to be given a rib.
    pub covering: Option<LineId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    Channel(Channel),
    Line(LineId),
    Art(Art),
    /// To cover, by its place.
    Rib(u8),
    /// Leaves the ribs as they are, or goes back to the lines.
    Pass,
    Sea,
    Onward,
}
