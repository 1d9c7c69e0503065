//! Inkroad as the host and the saves know it: what was typed, the pace, a run that is put by, and the bests.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::profile::Category;
use crate::time::Ticks;

/// The text typed during one tick, with these three for the keys that give none.
pub type Typed = arrayvec::ArrayString<24>;
pub const BACKSPACE: char = '\u{8}';
pub const ENTER: char = '\n';
pub const TAB: char = '\t';

/// An alphabet. A keyboard's layout types one, with dead keys and AltGr for its rarer letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Script {
    #[default]
    Latin,
    Greek,
    Cyrillic,
    Other,
}

impl Script {
    /// `None` for what is not a letter.
    pub fn of(letter: char) -> Option<Self> {
        letter.is_alphabetic().then_some(match letter {
            '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' => Self::Latin,
            '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}' => Self::Greek,
            '\u{400}'..='\u{52f}' => Self::Cyrillic,
            _ => Self::Other,
        })
    }

    pub fn types(self, word: &str) -> bool {
        word.chars().filter_map(Self::of).all(|script| script == self)
    }
}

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
    /// The words a minute that Inkroad's foes are set for, from 5 to 200.
    pub pace: u32,
    /// The pace follows the player from battle to battle.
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
    /// It began part of the way along, or has had an assist.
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
    /// These four are of plain runs.
    pub best_wpm: f32,
    pub best_accuracy: f32,
    pub best_score: u64,
    pub best_battles: u32,
    pub assisted_bests: TypingBests,
    pub modded_bests: TypingBests,
    pub runs_finished: u32,
    /// The pace has been set, by the test or by hand.
    pub is_paced: bool,
    /// The run that was played last, and any others that are put by.
    pub suspended: Option<Suspended>,
    pub also_suspended: Vec<Suspended>,
}

impl TypingProgress {
    pub fn bests(&self, category: Category) -> TypingBests {
        match category {
            Category::Plain => TypingBests {
                wpm: self.best_wpm,
                accuracy: self.best_accuracy,
                score: self.best_score,
                battles: self.best_battles,
            },
            Category::Assisted => self.assisted_bests,
            Category::Modded => self.modded_bests,
        }
    }

    /// The only way in which a best changes, so that none can fall.
    pub fn raise(&mut self, category: Category, reached: TypingBests) {
        let before = self.bests(category);
        let bests = TypingBests {
            wpm: before.wpm.max(reached.wpm),
            accuracy: before.accuracy.max(reached.accuracy),
            score: before.score.max(reached.score),
            battles: before.battles.max(reached.battles),
        };
        match category {
            Category::Plain => {
                self.best_wpm = bests.wpm;
                self.best_accuracy = bests.accuracy;
                self.best_score = bests.score;
                self.best_battles = bests.battles;
            }
            Category::Assisted => self.assisted_bests = bests,
            Category::Modded => self.modded_bests = bests,
        }
    }

    /// Every run that is put by, the latest first.
    pub fn shelf(&self) -> impl Iterator<Item = &Suspended> {
        self.suspended.iter().chain(&self.also_suspended)
    }

    pub fn change_shelf<T>(&mut self, change: impl FnOnce(&mut Vec<Suspended>) -> T) -> T {
        let runs = &mut self.also_suspended;
        runs.splice(..0, self.suspended.take());
        let result = change(runs);
        self.suspended = (!runs.is_empty()).then(|| runs.remove(0));
        result
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TypingBests {
    pub wpm: f32,
    pub accuracy: f32,
    pub score: u64,
    /// The most won in a run.
    pub battles: u32,
}

/// A run that is put by. It stays until it is won, lost or replaced.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Suspended {
    pub fighter: Name,
    pub difficulty: crate::setup::Difficulty,
    /// Some of it was played with other content, code or words than the game's own.
    pub modded: bool,
    pub journey: Journey,
}
