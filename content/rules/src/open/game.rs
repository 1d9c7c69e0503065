//! Fighting modes that are written as data.

use paperwick_api::id::{ArenaId, HazardId};
use paperwick_api::setup::Mode;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Holder, RuleList, check_own, check_rules};
use crate::{RoundRules, Rulebook};

/// A mode of its own on the menu: one of the game's, with other rules. One that is `like: night` is not on the menu,
/// and is a kind of fight that the Long Night's channels lead to.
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
    /// For one that is `like: night`.
    #[serde(default)]
    pub meeting: Meeting,
}

/// When a kind of fight comes in the Long Night, and who comes to it.
///
/// It is won when the Guttered are all out, or by `EndRound(0)`. Any other `EndRound` ends it with no prize.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Meeting {
    /// How often it is offered, beside the others.
    pub weight: f32,
    /// So many fights must be behind the night first.
    pub after: u32,
    /// It comes only in these, unless there are none.
    pub arenas: Vec<ArenaId>,
    /// The stretch's `perils` can come with it.
    pub perils: bool,
    /// Multiplies how many come. Without it they never stop, and a rule must end the fight.
    pub crowd: Option<f32>,
    /// Multiplies how many can be there at once.
    pub at_once: f32,
    /// Multiplies the time between one and the next.
    pub spacing: f32,
    /// Every one is an elite.
    pub elite: bool,
    /// The share added to the health of each, and of a `rival`.
    pub extra_health: f32,
    /// One of the five comes too, cold-lit, against the players.
    pub rival: bool,
    /// One of the five comes to help.
    pub friend: bool,
    /// The share of the arena's lamps that are out.
    pub gloom: f32,
    /// Where a player should be: the first of these that holds. The HUD points there, and the bots go there.
    pub goals: Vec<Goal>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// One that a rule has placed.
    pub hazard: HazardId,
    /// A condition on `self`.
    #[serde(default)]
    pub when: Option<Expression>,
}

impl Default for Meeting {
    fn default() -> Self {
        Self {
            weight: 1.0,
            after: 0,
            arenas: Vec::new(),
            perils: true,
            crowd: Some(1.0),
            at_once: 1.0,
            spacing: 1.0,
            elite: false,
            extra_health: 0.0,
            rival: false,
            friend: false,
            gloom: 0.0,
            goals: Vec::new(),
        }
    }
}

impl Meeting {
    pub fn comes_to(&self, arena: ArenaId, fights_behind: u32) -> bool {
        self.weight > 0.0
            && self.after <= fights_behind
            && (self.arenas.is_empty() || self.arenas.contains(&arena))
    }

    fn check(&self, checker: &mut Checker) {
        checker.not_negative("meeting.weight", self.weight);
        checker.within("meeting.crowd", self.crowd.unwrap_or(1.0), 0.0, 10.0);
        checker.within("meeting.at_once", self.at_once, 0.1, 4.0);
        checker.within("meeting.spacing", self.spacing, 0.0, 20.0);
        checker.within("meeting.extra_health", self.extra_health, 0.0, 100.0);
        checker.within("meeting.gloom", self.gloom, 0.0, 1.0);
        for (index, goal) in self.goals.iter().enumerate() {
            check_own(&format!("meeting.goals.{index}.when"), goal.when.as_ref(), checker);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Like {
    Vigil,
    Duel,
    Procession,
    Night,
}

impl Game {
    pub fn mode(&self) -> Mode {
        match self.like {
            Like::Vigil => Mode::Vigil,
            Like::Duel => Mode::Duel,
            Like::Procession => Mode::Procession,
            Like::Night => Mode::Night,
        }
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(
            self.rounds.is_none() || matches!(self.like, Like::Duel | Like::Procession),
            "rounds",
            "a game like vigil or night has no rounds",
        );
        self.meeting.check(checker);
        self.rounds.iter().for_each(|rounds| rounds.check("rounds", checker));
        check_own("score", self.score.as_ref().map(|(_, it)| it), checker);
        check_rules(("rules", &self.rules), Holder::Game, None, content, checker);
        check_rules(("everyone", &self.everyone), Holder::Fighter, None, content, checker);
    }
}
