//! What the player keeps between sessions. Each field of [`Profile`] is one save file.

mod ledger;
mod nights;
mod records;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

pub use ledger::*;
pub use nights::*;
pub use records::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use settings::*;

use crate::Name;
use crate::controls::Controls;
use crate::input::Action;
use crate::setup::Difficulty;
use crate::typing::TypingProgress;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    pub controls: Controls,
    pub records: Records,
    pub progress: Progress,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// When each was earned.
    pub achievements: BTreeMap<Name, Date>,
    /// For each that is still to earn, the nearest that a run has come.
    pub nearest: BTreeMap<Name, u64>,
    /// By the boss's kind: the highest tier beaten in a plain run, or 1 after any other.
    pub bosses_beaten: BTreeMap<Name, u32>,
    /// The controls whose hint the player no longer needs. Empty it to see the hints again.
    pub learned: BTreeSet<Action>,
    pub tutorial: Tuition,
    /// By fighter: the names of the trials that it has passed.
    pub trials: BTreeMap<Name, BTreeSet<Name>>,
    /// By fighter and difficulty: how many rungs it has won.
    pub ladder: BTreeMap<Name, BTreeMap<Difficulty, u32>>,
    pub cold_wick: ColdWick,
    pub typing: TypingProgress,
    pub night: NightProgress,
}

/// How far the player is with First Light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tuition {
    #[default]
    NotOffered,
    Offered,
    Completed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ColdWick {
    /// By fighter: how often it has fallen at the player's side.
    pub falls: BTreeMap<Name, u32>,
    /// Whom the wrong fire relit. It happens once in a save.
    pub turned: Option<Name>,
    pub returned: bool,
}

impl ColdWick {
    /// Who burns cold now.
    pub fn lost(&self) -> Option<Name> {
        self.turned.filter(|_| !self.returned)
    }
}

/// Seconds since 1970. A save writes it in UTC, like `"2026-07-14T21:05:00Z"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub u64);

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const END_OF_YEAR_9999: u64 = 253_402_300_799;
        let time = UNIX_EPOCH + Duration::from_secs(self.0.min(END_OF_YEAR_9999));
        write!(formatter, "{}", humantime::format_rfc3339_seconds(time))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u64::deserialize(deserializer).map(Self);
        }
        let text = String::deserialize(deserializer)?;
        let since =
            humantime::parse_rfc3339_weak(&text).ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        since.map(|since| Self(since.as_secs())).ok_or_else(|| {
            D::Error::custom(format!("\"{text}\" is not a time like \"2026-07-14T21:05:00Z\""))
        })
    }
}
