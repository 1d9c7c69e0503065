//! Achievements, each a figure to reach within one run.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::combat::BareName;
use paperwick_api::id::ShapeId;
use paperwick_api::setup::Difficulty;
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Achievement {
    /// Its name in the saves.
    pub key: Name,
    pub title: String,
    pub text: String,
    pub feat: Feat,
    pub goal: u64,
    /// The easiest difficulty that counts.
    #[serde(default)]
    pub on: Option<Difficulty>,
    pub emblem: ShapeId,
    pub color: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Feat {
    Score,
    Wave,
    Kills,
    Combo,
    Flow,
    Parries,
    ParryStreak,
    Dodges,
    RocketsReturned,
    UnhurtWaves,
    BossTier,
    Finishers(Vec<BareName>),
    DifferentFinishers,
    DifferentArts,
}

impl Achievement {
    pub(super) fn check_all(all: &[Self], checker: &mut Checker) {
        for (index, achievement) in all.iter().enumerate() {
            let field = vec!["key"; index + 1].join(".");
            let is_new = all[..index].iter().all(|earlier| earlier.key != achievement.key);
            checker.require(is_new, &field, format_args!("the key \"{}\" is used twice", achievement.key));
            checker.require(achievement.goal > 0, &format!("{field}.goal"), "a goal must be more than 0");
        }
    }
}
