//! What an enemy means to do.

use paperwick_api::event::TokenKind;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    pub intent: EnemyIntent,
    pub target: Option<FighterId>,
    /// Whom its latest attack was meant for.
    pub last_struck: Option<FighterId>,
    /// A bit for each technique that a boss has used since it last showed them all.
    pub shown: u64,
    /// Tokens out are counted from their holders, so that there is no separate count to leak.
    pub token: Option<TokenKind>,
    /// Until it wants to attack again.
    pub rest: Ticks,
    /// How long it has wanted a token.
    pub waited: Ticks,
    /// The distance from its foe that it is keeping.
    pub station: f32,
    /// Until it picks another station, or feints.
    pub restless: Ticks,
    /// Until it answers a swing that it has seen.
    pub reaction: Ticks,
    /// Until it will try another escape.
    pub escape_cooldown: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum EnemyIntent {
    /// Keeps its station and waits for a token.
    #[default]
    Circle,
    /// Holds a token, and closes in to use this technique.
    Close {
        technique: u8,
        patience: Ticks,
    },
    /// Holds a token, and has begun its attack.
    Strike,
    Guard {
        left: Ticks,
    },
}
