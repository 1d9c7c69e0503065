//! What the Long Night leaves in the saves.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Category;
use crate::Name;
use crate::night::{Day, Voyage};
use crate::setup::Difficulty;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightProgress {
    /// The nights that are put by, the latest first. One that is being played is here too, so that no crash loses it.
    pub shelf: Vec<PutBy>,
    /// Those that are done.
    pub deeds: BTreeSet<Name>,
    /// Every line that has been painted, and every rhyme that has been made.
    pub known: BTreeSet<Name>,
    /// How many nights have seen dawn. Vows can be sworn after the first.
    pub dawns: u32,
    /// Those sworn for the next night.
    pub vows: BTreeSet<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PutBy {
    /// The one that it set out on.
    pub difficulty: Difficulty,
    /// Which records it counts for.
    pub category: Category,
    /// As in its set-up.
    pub dyes: [u8; 2],
    /// How far it has come.
    pub voyage: Voyage,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightRecords {
    /// The best of each crew, set of vows, difficulty and category.
    pub bests: Vec<NightRecord>,
    /// The best at each of the almanac's nights.
    pub almanac: BTreeMap<Day, AlmanacEntry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightRecord {
    /// By player.
    pub fighters: Vec<Name>,
    /// Those that it was played under.
    pub vows: BTreeSet<Name>,
    /// The one that it set out on.
    pub difficulty: Difficulty,
    /// Plain, assisted or modded.
    pub category: Category,
    /// The highest.
    pub score: u64,
    /// The most that were won.
    pub fights: u32,
    /// The quickest, in seconds.
    pub dawn: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AlmanacEntry {
    /// A plain night is better than any other.
    pub category: Category,
    /// Decides between two of a category.
    pub score: u64,
    /// The line to copy.
    pub result: String,
}

impl NightRecord {
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.fighters, &self.vows, self.difficulty, self.category)
            == (&other.fighters, &other.vows, other.difficulty, other.category)
    }
}

/// These are the only ways in which they change, so that none can fall.
impl NightRecords {
    pub fn raise(&mut self, reached: &NightRecord) {
        let Some(best) = self.bests.iter_mut().find(|best| best.is_like(reached)) else {
            return self.bests.push(reached.clone());
        };
        best.score = best.score.max(reached.score);
        best.fights = best.fights.max(reached.fights);
        best.dawn = best.dawn.into_iter().chain(reached.dawn).min();
    }

    pub fn enter(&mut self, day: Day, entry: &AlmanacEntry) {
        let merit = |it: &AlmanacEntry| (std::cmp::Reverse(it.category), it.score);
        if self.almanac.get(&day).is_none_or(|best| merit(best) < merit(entry)) {
            self.almanac.insert(day, entry.clone());
        }
    }
}
