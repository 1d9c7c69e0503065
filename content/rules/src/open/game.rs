//! Fighting modes that are written as data.

use paperwick_api::setup::Mode;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Holder, RuleList, check_own, check_rules};
use crate::{RoundRules, Rulebook};

/// A mode of its own on the menu: one of the game's, with other rules.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub title: String,
    /// A sentence for the menu.
    pub about: String,
    /// Of its lantern on the menu.
    #[serde(default)]
    pub emblem: Option<paperwick_api::id::ShapeId>,
    /// The same.
    #[serde(default)]
    pub color: Option<paperwick_api::color::Rgba>,
    /// Whose lobby, sides and HUD it has.
    pub like: Like,
    /// In place of that mode's in `modes.ron`.
    #[serde(default)]
    pub rounds: Option<RoundRules>,
    /// The HUD counts down to this age of the referee's.
    #[serde(default)]
    pub countdown: Option<Ticks>,
    /// A title, and a number on `self` that the HUD shows for each side: the sum over its members.
    #[serde(default)]
    pub score: Option<(String, Expression)>,
    /// The referee's. They have no `Self`, and their age runs from the start of the round.
    #[serde(default)]
    pub rules: RuleList,
    /// Every fighter's, in this game.
    #[serde(default)]
    pub everyone: RuleList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Like {
    Vigil,
    Duel,
    Procession,
}

impl Game {
    pub fn mode(&self) -> Mode {
        match self.like {
            Like::Vigil => Mode::Vigil,
            Like::Duel => Mode::Duel,
            Like::Procession => Mode::Procession,
        }
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(
            self.rounds.is_none() || self.like != Like::Vigil,
            "rounds",
            "a game like vigil has no rounds",
        );
        self.rounds.iter().for_each(|rounds| rounds.check("rounds", checker));
        check_own("score", self.score.as_ref().map(|(_, it)| it), checker);
        check_rules(("rules", &self.rules), Holder::Game, None, content, checker);
        check_rules(("everyone", &self.everyone), Holder::Fighter, None, content, checker);
    }
}
