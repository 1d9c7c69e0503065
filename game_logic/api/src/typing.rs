//! Inkroad as the host and the saves know it: what was typed, the pace, a run that is put by, and the bests.

use crate::Name;
use crate::time::Ticks;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// The text typed during one tick, with these three for the keys that give none.
pub type Typed = arrayvec::ArrayString<24>;
pub const BACKSPACE: char = '\u{8}';
pub const ENTER: char = '\n';
pub const TAB: char = '\t';

/// In words a minute.
pub const PACES: RangeInclusive<u32> = 5..=200;
pub const USUAL_PACE: u32 = 40;

/// How a run of Inkroad begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Typing {
    /// The speed that the enemies are set for, before difficulty.
    pub pace: u32,
    /// The pace follows the player from battle to battle.
    pub adapts: bool,
    /// How fast the `typist` bot is.
    pub bot_wpm: u32,
    pub resume: Option<Box<Journey>>,
}

impl Default for Typing {
    fn default() -> Self {
        Self { pace: USUAL_PACE, adapts: false, bot_wpm: 60, resume: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TypingSettings {
    pub pace: u32,
    pub adapts: bool,
    /// The path of the player's own word list.
    pub words: Option<String>,
}

impl Default for TypingSettings {
    fn default() -> Self {
        Self { pace: USUAL_PACE, adapts: true, words: None }
    }
}

/// All that a run carries from one leg of the road to the next, and so all that suspending it must keep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    /// These two count from 0.
    pub stretch: u32,
    pub leg: u32,
    /// The share of its health that the float has lost.
    pub wear: f32,
    pub experience: u32,
    pub score: u64,
    pub pace: f32,
    pub upgrades: BTreeSet<Name>,
    /// The equipment that it owns. The last is in its hand.
    pub equipment: Vec<Name>,
    pub secrets: BTreeSet<Name>,
    /// The story's variables.
    pub story: BTreeMap<Name, i32>,
    pub keys: Keystrokes,
    /// It began part of the way along, or has had an assist, and so sets no bests.
    pub assisted: bool,
    /// How long the run has taken.
    pub time: Ticks,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keystrokes {
    /// Those of finished words, plus one for each word.
    pub characters: u32,
    /// The time spent with a word on offer.
    pub offered: Ticks,
    pub right: u32,
    pub wrong: u32,
    /// By the letter that was wanted: how often it was hit, and how often missed.
    pub letters: BTreeMap<char, (u32, u32)>,
    /// `characters` and `offered` as they stood every so often, for the graph.
    pub trace: Vec<(u32, Ticks)>,
}

impl Keystrokes {
    pub fn words_a_minute(&self) -> f32 {
        words_a_minute(self.characters, self.offered)
    }

    /// Right keys over all keys, from 0 to 1.
    pub fn accuracy(&self) -> f32 {
        let all = self.right as f32 + self.wrong as f32;
        if all > 0.0 { self.right as f32 / all } else { 1.0 }
    }
}

pub fn words_a_minute(characters: u32, time: Ticks) -> f32 {
    if time.is_zero() { 0.0 } else { characters as f32 / 5.0 / (time.seconds() / 60.0) }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TypingProgress {
    pub best_wpm: f32,
    pub best_accuracy: f32,
    pub best_score: u64,
    /// The most battles won in a run.
    pub best_battles: u32,
    pub runs_finished: u32,
    /// The pace has been set, by the test or by hand.
    pub is_paced: bool,
    pub suspended: Option<Suspended>,
}

/// A run that was put by. Taking it up again uses it up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Suspended {
    pub fighter: Name,
    pub difficulty: crate::setup::Difficulty,
    pub journey: Journey,
}
