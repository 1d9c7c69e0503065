//! A fighter's move list and its trials.

use paperwick_api::combat::Lean;
use paperwick_api::input::Action;
use paperwick_base::loader::Checker;
use paperwick_look::interface::Label;
use serde::Deserialize;

use crate::Content;
use crate::tutorial::{Lesson, check_lessons};

/// Its file has the name of its fighter. The trials are played as First Light is, with the timings of `tutorial.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    /// Up to 12.
    pub moves: Vec<ListedMove>,
    /// Up to 9.
    pub trials: Vec<Lesson>,
    /// Shown after the last.
    pub farewell: Label,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedMove {
    pub title: String,
    /// One after the other. At most 2.
    pub actions: Vec<Action>,
    /// A direction that is held with the heavy, if that comes first, and else with the last of them.
    #[serde(default)]
    pub with: Option<Lean>,
    /// What it is for, in a line.
    pub text: String,
}

impl Course {
    pub(crate) fn check(&self, content: &Content, checker: &mut Checker) {
        checker.require(self.moves.len() <= 12, "moves", "there is room for 12 moves");
        checker.require(
            self.moves.iter().all(|it| it.actions.len() <= 2),
            "moves",
            "a move shows at most 2 actions",
        );
        check_lessons("trials", &self.trials, 9, content, checker);
    }
}
