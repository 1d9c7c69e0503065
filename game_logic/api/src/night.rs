//! The Long Night, as far as a set-up or a save holds it. These go by name, so that a night outlives a build.

use std::fmt;
use std::str::FromStr;

use educe::Educe;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Name;
use crate::event::Art;
use crate::profile::Date;
use crate::time::Ticks;

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// A date in UTC, so that it is the same all over the world. It is written like `"2026-07-14"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(u32);

impl Day {
    pub fn of(Date(seconds): Date) -> Self {
        Self((seconds / SECONDS_A_DAY) as u32)
    }

    /// Of the almanac's night. It lies far from any seed that people type.
    pub fn seed(self) -> u64 {
        0xa1 << 40 | u64::from(self.0)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.10}", Date(u64::from(self.0) * SECONDS_A_DAY).to_string())
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = humantime::parse_rfc3339(&format!("{}T00:00:00Z", text.trim())).ok();
        let since = time.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let day = since.map(|since| Self::of(Date(since.as_secs())));
        day.ok_or_else(|| format!("\"{text}\" is not a date like 2026-07-14, from 1970 on"))
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
        } else {
            u32::deserialize(deserializer).map(Self)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightSetup {
    pub vows: Vec<Name>,
    /// Painted on the first player before it sets out.
    pub lines: Vec<Name>,
    /// The deeds that are yet to be done, whose lines are not offered.
    pub undone: Vec<Name>,
    /// By player: its livery, from 1, or 0 for its own dyes.
    pub dyes: [u8; 2],
    /// The almanac's night, which has its own seed and every line.
    pub date: Option<Day>,
    /// A night that was put by, in place of all but the dyes.
    pub resume: Option<Box<Voyage>>,
}

/// A night so far: all that is needed to take it up again.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Voyage {
    /// Decides the channels and what is offered.
    pub seed: u64,
    /// Of the almanac's night.
    pub date: Option<Day>,
    /// The lines that were sworn to.
    pub vows: Vec<Name>,
    /// The deeds whose lines are not offered.
    pub undone: Vec<Name>,
    /// The one kind of fight that every channel has, for trying it out.
    pub only: Option<Name>,
    /// How many fights are behind it.
    pub leg: u32,
    /// What it has come to.
    pub stop: Stop,
    /// The latest that was taken.
    pub channel: Channel,
    /// By player.
    pub crew: Vec<Hand>,
    /// Each fight until dawn, from the first.
    pub log: Vec<Passage>,
    /// As the latest fight began, or ended.
    pub figures: Figures,
    /// How long it has been played for.
    pub time: Ticks,
    /// When the sun came up, if it has.
    pub dawn: Option<Ticks>,
    /// An assist changed the rules, or it was given a start.
    pub is_assisted: bool,
    /// It has been put by, so no one recording has all of it.
    pub was_put_by: bool,
}

impl Voyage {
    pub fn has_dawned(&self) -> bool {
        self.dawn.is_some()
    }
}

/// Where a night stands, between one fight and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// The channels part.
    #[default]
    Fork,
    /// In the channel's fight.
    Fight,
    /// A breath after it.
    Won,
    /// This player, from 0, chooses a line or an art.
    Prize(u8),
    /// The sun comes up.
    Dawn,
    /// Out to sea, or on without end.
    Ebb,
    /// It has gone out to sea.
    Over,
}

/// One way down the river.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    /// A game that is `like: night`. With none, the boss of the stretch waits there.
    pub fight: Option<Name>,
    /// Which of the stretch's `perils` it has, from 0.
    pub peril: Option<u8>,
    /// Which of the river's `dangers`, from 0.
    pub danger: u8,
    /// It has none once that is forfeit.
    pub prize: Option<Prize>,
}

/// What a fight is fought for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    /// One of three lines.
    Line,
    /// The same, among which are a rhyme for one that is painted, and one of the fighter's own.
    Verse,
    /// One of the arts that are yet to be found.
    Art,
    /// Health.
    Mend,
    /// Score.
    Applause,
}

/// One of the floats that are making the voyage.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Hand {
    /// One of the five.
    pub fighter: Name,
    /// The line on each.
    pub ribs: Vec<Name>,
    /// Those that it has found.
    pub arts: Vec<Art>,
    /// The share of it that is left.
    pub health: f32,
    /// What it carries into the next fight.
    pub flow: f32,
}

/// A fight that is over, for telling the story of the night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Passage {
    /// The one that it was in.
    pub channel: Channel,
    /// The first player's share, as it ended.
    pub health: f32,
    /// Nobody was hurt in it.
    pub is_clean: bool,
    /// The line that the first player painted after it.
    pub painted: Option<Name>,
}

/// What a night adds up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    /// With what dangers and vows have added.
    pub score: u64,
    /// The Guttered put out.
    pub kills: u32,
    /// Blows parried.
    pub parries: u32,
    /// Blows that could have been parried, and were blocked or taken.
    pub parries_missed: u32,
    /// The most kills with no hurt between them.
    pub best_combo: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_reads_back_as_it_is_written_and_turns_at_midnight_in_greenwich() {
        let day: Day = " 2028-02-29 ".parse().unwrap();
        assert_eq!(day.to_string(), "2028-02-29");
        assert_eq!([1_835_395_200, 1_835_481_599].map(|it| Day::of(Date(it))), [day; 2]);
        assert_ne!(Day::of(Date(1_835_481_600)).seed(), day.seed());
        for text in ["2027-02-29", "01/02/2027", "1969-12-31", "2027-13-01", "", "2027-01-01T05:00:00Z"] {
            assert!(text.parse::<Day>().unwrap_err().contains("is not a date"), "{text}");
        }
    }
}
