//! What a bot has seen and means to do.

use crate::fight::{BlowId, Projectile};
use crate::fighter::{Act, Facing, Fighter};
use crate::random::Random;
use crate::rival::Rival;
use arrayvec::ArrayVec;
use educe::Educe;
use paperwick_api::Vec2;
use paperwick_api::id::{FighterId, KindId};
use paperwick_api::input::Action;
use paperwick_api::setup::BotKind;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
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
    /// And the mechanic button, for a draw or a heave.
    pub holding_mechanic: Ticks,
    /// What it will press at the top of the jump that it is in.
    pub air_plan: Option<Action>,
    /// For a bot that is the game's own AI, which uses nothing above but `random`.
    pub rival: Option<Rival>,
    pub typist: crate::inkroad::Typist,
}

/// What was on screen at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Glimpse {
    pub clock: Ticks,
    /// The nearest few: nobody watches 22 at once.
    pub foes: ArrayVec<Sighting, 8>,
    pub shots: ArrayVec<Projectile, 4>,
    /// A fallen friend that it could relight.
    pub fallen: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sighting {
    pub id: FighterId,
    pub kind: KindId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub act: Act,
    pub grounded: bool,
    pub stance: u8,
    /// It is under the water, where most blows pass over it.
    pub sunk: bool,
}

impl Sighting {
    /// All of a fighter that can be seen from outside. Its buttons cannot.
    pub fn of(fighter: &Fighter) -> Self {
        let &Fighter { id, kind, position, velocity, facing, act, .. } = fighter;
        let (grounded, stance) = (fighter.is_grounded(), fighter.stance as u8);
        Self { id, kind, position, velocity, facing, act, grounded, stance, sunk: fighter.wiles.sunk }
    }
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
