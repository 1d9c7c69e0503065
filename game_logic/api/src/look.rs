//! What a player can see of a match, for scripts. These names stay, however the state's change.

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::id::FighterId;
use crate::input::Action;
use crate::time::Ticks;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    pub tick: Ticks,
    /// Of the arena.
    pub width: f32,
    /// Of the first player's arts and mechanic, those that a press would use.
    pub ready: Vec<Action>,
    pub fighters: Vec<SeenFighter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeenFighter {
    pub id: FighterId,
    pub kind: Name,
    /// 0 is the first player's.
    pub side: u8,
    /// Of its feet.
    pub x: f32,
    pub y: f32,
    pub health: f32,
    pub grounded: bool,
    pub hidden: bool,
}
