//! What happened in a match, as testers and outside scripts read it. Names and fields are a promise.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr, VariantArray};

use crate::Name;
use crate::id::FighterId;
use crate::input::Action;
use crate::time::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEvent {
    pub tick: Ticks,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Wave {
        wave: u32,
        boss: bool,
    },
    Spawn {
        id: FighterId,
        kind: Name,
        role: Role,
        health: f32,
        posture: f32,
        elite: bool,
    },
    Token {
        id: FighterId,
        kind: TokenKind,
        held: bool,
    },
    /// A fighter began a move.
    Move {
        id: FighterId,
        name: Name,
    },
    /// `amount` is not capped by the health that was left.
    Damage {
        from: FighterId,
        to: FighterId,
        source: Name,
        amount: f32,
    },
    /// `early` is the number of ticks from the press to the blow.
    Parry {
        id: FighterId,
        from: FighterId,
        source: Name,
        early: Ticks,
    },
    Block {
        id: FighterId,
        from: FighterId,
        source: Name,
    },
    /// A fighter's posture filled, which opens it to a finisher.
    Break {
        id: FighterId,
    },
    /// A boss entered a later phase. The first is 1.
    Phase {
        id: FighterId,
        phase: u32,
    },
    Art {
        id: FighterId,
        kind: Art,
        flow: f32,
    },
    Flow {
        id: FighterId,
        cause: FlowCause,
        before: f32,
        after: f32,
    },
    Score {
        base: u32,
        rank: u8,
        combo: u32,
        points: u64,
    },
    /// `id` is the fighter that fell.
    Finisher {
        id: FighterId,
        kind: Name,
    },
    /// A body has settled, with its lowest point at `y`.
    Rest {
        id: FighterId,
        x: f32,
        y: f32,
        surface_y: f32,
    },
    /// A fighter used something that only its kind has, such as `douse` or `snare`.
    Mechanic {
        id: FighterId,
        name: Name,
    },
    /// A status with a `title` has come, gained a stack, or with none, gone.
    Status {
        id: FighterId,
        name: Name,
        stacks: u8,
    },
    /// The candle of one of the five went out.
    Fall {
        id: FighterId,
        by: FighterId,
    },
    Relight {
        id: FighterId,
        by: FighterId,
    },
    /// A round began. The first is 1.
    Round {
        round: u32,
    },
    /// `winner` is 0 for the first player's side and 1 for the other. A drawn round has none.
    RoundEnd {
        round: u32,
        winner: Option<u8>,
    },
    /// A lesson of the tutorial began, or was `done`.
    Lesson {
        name: Name,
        done: bool,
    },
    /// Inkroad came to a `scene`, `battle`, `boss` or `stall`, or the Long Night to a `boss` or a kind of fight. Both
    /// numbers count from 1.
    Leg {
        stretch: u32,
        leg: u32,
        kind: Name,
    },
    /// A word was finished.
    Word {
        word: Name,
        purpose: Name,
    },
    /// A wrong key. It `wanted` no letter if no word was begun.
    Slip {
        wanted: Option<char>,
    },
    /// The float came by an `upgrade`, some `equipment` or a `secret`, or at night an `art`.
    Gain {
        kind: Name,
        name: Name,
    },
    /// A battle was won: the run's figures so far, and the pace of the next.
    Typing {
        wpm: f32,
        accuracy: f32,
        pace: f32,
    },
    /// A line was painted on a rib, or two have rhymed into this one.
    Line {
        id: FighterId,
        name: Name,
    },
    /// The Long Night has come to sunrise.
    Dawn,
    /// Has what the mode has.
    End {
        checksum: Checksum,
        wave: Option<u32>,
        score: u64,
        kills: u32,
        winner: Option<u8>,
        completed: Option<bool>,
    },
}

/// A hash of the whole fight. As text it is 16 hex digits, which JSON readers cannot round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Checksum(pub u64);

impl std::fmt::Display for Checksum {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for Checksum {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Player,
    #[default]
    Wave,
    Boss,
    Guard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenKind {
    #[default]
    Melee,
    Ranged,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FlowCause {
    #[default]
    Hit,
    Kill,
    Parry,
    Dodge,
    Hurt,
    Spend,
    Rule,
}

/// The five buttons that cast arts, each named after the art that the game puts on it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Art {
    #[default]
    Kitestring,
    PowderMoth,
    IndigoTide,
    Crease,
    Shadowplay,
}

impl Art {
    /// The one whose button this is.
    pub fn on(button: Action) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|art| art.action() == button)
    }

    pub fn action(self) -> Action {
        match self {
            Self::Kitestring => Action::Kitestring,
            Self::PowderMoth => Action::PowderMoth,
            Self::IndigoTide => Action::IndigoTide,
            Self::Crease => Action::Crease,
            Self::Shadowplay => Action::Shadowplay,
        }
    }
}
