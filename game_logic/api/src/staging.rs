//! Setting a fight up by hand, and seeing into it. The workbench and Practice share these.

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::id::FighterId;
use crate::time::Ticks;

/// What is drawn over a fight. None of it can change the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    /// Hit, hurt and push boxes.
    pub boxes: bool,
    pub frame_meter: bool,
    /// The first player's latest presses.
    pub inputs: bool,
    pub parry_timing: bool,
    /// Tokens, and what each AI means to do.
    pub intents: bool,
}

impl Overlays {
    pub const ALL: Self =
        Self { boxes: true, frame_meter: true, inputs: true, parry_timing: true, intents: true };

    pub fn union(self, other: Self) -> Self {
        Self {
            boxes: self.boxes || other.boxes,
            frame_meter: self.frame_meter || other.frame_meter,
            inputs: self.inputs || other.inputs,
            parry_timing: self.parry_timing || other.parry_timing,
            intents: self.intents || other.intents,
        }
    }
}

/// A change made to a fight by hand. It is input, so that rewinds and recordings repeat it.
///
/// One that names something the content lacks does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Staging {
    /// Brings in a foe that fights as itself.
    Spawn(Recruit),
    /// Removes every foe, the dummy too, and stops the waves.
    Clear,
    /// Clears, and begins this wave.
    Wave(u32),
    /// Sets every player's Flow.
    Flow(u8),
    /// Holds every player's Flow at a level and keeps their arts ready, or lets go.
    HoldFlow(Option<u8>),
    /// Gives everyone full health and fresh posture, and stands the fallen up.
    Heal,
    /// Clears, and stands a dummy before the player. It comes back whenever it is killed.
    Dummy(Recruit),
    /// With no dummy on stage, the nearest foe becomes one.
    Conduct(Conduct),
    /// Whether the dummy's paper mends between blows, so that only a finisher or one great blow kills it.
    Mend(bool),
    /// Keeps the dummy's tape beside the next that is recorded. It then plays one of them at random.
    ShelveTape,
    ForgetShelvedTapes,
    Reversal(Option<Reversal>),
    /// Puts the player and the dummy back on their marks, healed.
    Reset,
    /// Goes on to the tutorial's next lesson.
    SkipLesson,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recruit {
    pub kind: Name,
    pub elite: bool,
    /// From 1. Only a boss has a higher one.
    pub tier: u32,
}

/// What the dummy does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conduct {
    #[default]
    Stand,
    Block,
    Parry,
    /// One of its [`Billing::attacks`], again and again.
    Repeat(Name),
    /// The first player drives it. It turns to `Playback` when the tape is full.
    Record,
    Playback,
    /// As its own AI would.
    Fight,
}

/// What the dummy does on the first tick that it can, after it has been hit or has blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reversal {
    /// One of its [`Billing::attacks`].
    Attack(Name),
    Tape,
}

/// The dummy that is on stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DummyStatus {
    pub recruit: Recruit,
    pub conduct: Conduct,
    pub mends: bool,
    /// The length of its tape.
    pub recorded: Ticks,
    /// How many other tapes it has.
    pub shelved: usize,
    pub reversal: Option<Reversal>,
}

/// A kind of fighter, as a list of what can be staged shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Billing {
    pub kind: Name,
    /// By tier, from 1.
    pub titles: Vec<String>,
    pub is_boss: bool,
    /// It is one of the five, which have no elites.
    pub is_playable: bool,
    /// The moves that it can repeat as a dummy.
    pub attacks: Vec<Name>,
}

/// How a person's parry met a blow. A late one is known only at the press, some ticks after the blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ParryTiming {
    /// When the blow arrived.
    pub tick: Ticks,
    pub id: FighterId,
    pub from: FighterId,
    pub source: Name,
    pub verdict: Verdict,
}

/// All counts leave out hit-stop before the blow, as the parry window does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Pressed `early` ticks before the blow, which is less than `window`.
    Parried { early: Ticks, window: Ticks },
    /// The window had closed. A press this much later would just have parried.
    TooEarly(Ticks),
    /// A press this much sooner would just have parried.
    Late(Ticks),
    /// In time, but with its back to the blow.
    FacedAway,
    /// In time, but no parry stops this blow.
    Unblockable,
    /// Pressed in time, while it could not parry.
    Busy,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Parried { early, window } => {
                write!(formatter, "parried on tick {} of {}", early.0 + 1, window.0)
            }
            Self::TooEarly(by) => write!(formatter, "{} too early", by.0),
            Self::Late(by) => write!(formatter, "{} late", by.0),
            Self::FacedAway => formatter.write_str("facing away"),
            Self::Unblockable => formatter.write_str("unblockable"),
            Self::Busy => formatter.write_str("could not parry then"),
        }
    }
}
