//! The records that are kept by fighter and arena. Only plain runs count in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::setup::Difficulty;

/// One fighter's bests in one arena.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feats {
    /// Of Vigil.
    pub score: u64,
    /// Of Vigil.
    pub wave: u32,
    /// By opponent, be it one of the five or a boss.
    pub duels: BTreeMap<Name, Win>,
}

/// The best of a fighter's wins: the hardest, and of those the quickest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Win {
    pub difficulty: Difficulty,
    pub seconds: u32,
}

impl Win {
    /// The greater is the better.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.difficulty, Reverse(self.seconds))
    }
}

impl Feats {
    /// The only way in which they change, so that none can fall.
    pub fn raise(&mut self, by: &Self) {
        (self.score, self.wave) = (self.score.max(by.score), self.wave.max(by.wave));
        for (&opponent, &win) in &by.duels {
            let best = self.duels.entry(opponent).or_insert(win);
            *best = std::cmp::max_by_key(win, *best, Win::merit);
        }
    }
}
