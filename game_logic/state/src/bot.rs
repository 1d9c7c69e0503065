//! What a bot has seen and means to do.

use crate::fight::{BlowId, Projectile};
use crate::fighter::{Act, Facing};
use crate::random::Random;
use arrayvec::ArrayVec;
use paperwick_api::Vec2;
use paperwick_api::id::KindId;
use paperwick_api::input::Action;
use paperwick_api::setup::BotKind;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bot {
    pub kind: BotKind,
    pub random: Random,
    /// Ticks in which the world has moved. A person feels hit-stop, and does not count it.
    pub clock: Ticks,
    /// One for each tick, the oldest first. It acts only on the oldest.
    pub glimpses: VecDeque<Glimpse>,
    pub reads: ArrayVec<Read, 8>,
    /// Until its hands are ready for another press.
    pub pause: Ticks,
    /// How much longer it holds the parry button.
    pub holding_guard: Ticks,
    /// What it will press at the top of the jump that it is in.
    pub air_plan: Option<Action>,
}

/// What was on screen at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Glimpse {
    pub clock: Ticks,
    /// The nearest few: nobody watches 22 at once.
    pub foes: ArrayVec<Sighting, 8>,
    pub shots: ArrayVec<Projectile, 4>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sighting {
    pub kind: KindId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub act: Act,
}

/// Its judgement of one coming blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Read {
    pub blow: BlowId,
    /// How many ticks late it will be; early if negative.
    pub error: f32,
    pub answered: bool,
}
