//! What `records.json` holds: the bests and the best runs of Vigil, kept apart by category.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Date, Feats, NightRecords};
use crate::Name;
use crate::mods::ModNames;
use crate::setup::Difficulty;

/// How many runs each category lists.
pub const BEST_RUNS: usize = 8;

/// A run is compared only with others of its category. It can move down this list as it goes, and never up.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
pub enum Category {
    #[default]
    Plain,
    /// An assist changed the rules, or it began part of the way along.
    Assisted,
    /// The content or the code was not the game's own.
    Modded,
}

impl Category {
    pub fn of(assisted: bool, modded: bool) -> Self {
        match (assisted, modded) {
            (_, true) => Self::Modded,
            (true, false) => Self::Assisted,
            (false, false) => Self::Plain,
        }
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    /// These five are of plain runs.
    pub best_score: u64,
    pub best_kills: u32,
    pub best_combo: u32,
    pub best_flow: u32,
    pub best_wave: u32,
    pub assisted_bests: Bests,
    pub modded_bests: Bests,
    pub last_played: Option<Date>,
    pub runs_played: u32,
    /// Of every category, the highest score first.
    pub best_runs: Vec<RunRecord>,
    /// By fighter, and then by arena. Of plain runs.
    pub by_fighter: BTreeMap<Name, BTreeMap<Name, Feats>>,
    /// Of the Long Night.
    pub nights: NightRecords,
}

impl Clone for Records {
    fn clone(&self) -> Self {
        Self {
            best_runs: self.best_runs.clone(),
            by_fighter: self.by_fighter.clone(),
            nights: self.nights.clone(),
            ..*self
        }
    }

    /// It is in each tick's snapshot and seldom changes, so this seldom allocates.
    fn clone_from(&mut self, source: &Self) {
        if self != source {
            *self = source.clone();
        }
    }
}

impl Records {
    pub fn bests(&self, category: Category) -> Bests {
        match category {
            Category::Plain => Bests {
                score: self.best_score,
                wave: self.best_wave,
                kills: self.best_kills,
                combo: self.best_combo,
                flow: self.best_flow,
            },
            Category::Assisted => self.assisted_bests,
            Category::Modded => self.modded_bests,
        }
    }

    /// The only way in which a best changes, so that none can fall.
    pub fn raise(&mut self, category: Category, reached: Bests) {
        let before = self.bests(category);
        let bests = Bests {
            score: before.score.max(reached.score),
            wave: before.wave.max(reached.wave),
            kills: before.kills.max(reached.kills),
            combo: before.combo.max(reached.combo),
            flow: before.flow.max(reached.flow),
        };
        match category {
            Category::Plain => {
                self.best_score = bests.score;
                self.best_wave = bests.wave;
                self.best_kills = bests.kills;
                self.best_combo = bests.combo;
                self.best_flow = bests.flow;
            }
            Category::Assisted => self.assisted_bests = bests,
            Category::Modded => self.modded_bests = bests,
        }
    }

    pub fn feats(&self, fighter: Name, arena: Name) -> Option<&Feats> {
        self.by_fighter.get(&fighter)?.get(&arena)
    }

    pub fn raise_feats(&mut self, fighter: Name, arena: Name, reached: &Feats) {
        self.by_fighter.entry(fighter).or_default().entry(arena).or_default().raise(reached);
    }

    pub fn runs(&self, category: Category) -> impl Iterator<Item = &RunRecord> {
        self.best_runs.iter().filter(move |run| run.category() == category)
    }

    /// Orders the runs, and keeps the best of each category. Of two that tie, the earlier is ahead.
    pub fn rank_runs(&mut self) {
        self.best_runs.sort_by_key(|run| (Reverse(run.score), run.date));
        let mut counts = [0; Category::VARIANTS.len()];
        self.best_runs.retain(|run| {
            let count = &mut counts[run.category() as usize];
            *count += 1;
            *count <= BEST_RUNS
        });
    }
}

/// Something that a run can set a record in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Measure {
    Score,
    Wave,
    Kills,
    Combo,
    Flow,
}

/// A figure for each [`Measure`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bests {
    pub score: u64,
    pub wave: u32,
    pub kills: u32,
    pub combo: u32,
    pub flow: u32,
}

impl Bests {
    pub fn of(&self, measure: Measure) -> u64 {
        match measure {
            Measure::Score => self.score,
            Measure::Wave => self.wave.into(),
            Measure::Kills => self.kills.into(),
            Measure::Combo => self.combo.into(),
            Measure::Flow => self.flow.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    pub score: u64,
    pub wave: u32,
    pub kills: u32,
    pub combo: u32,
    pub flow: u32,
    pub difficulty: Difficulty,
    pub assisted: bool,
    pub modded: bool,
    pub mods: ModNames,
    pub date: Date,
}

impl RunRecord {
    pub fn category(&self) -> Category {
        Category::of(self.assisted, self.modded)
    }

    pub fn figures(&self) -> Bests {
        let Self { score, wave, kills, combo, flow, .. } = *self;
        Bests { score, wave, kills, combo, flow }
    }

    pub fn beats(&self, records: &Records, measure: Measure) -> bool {
        self.figures().of(measure) > records.bests(self.category()).of(measure)
    }
}
