//! What a fighter has on its mechanic's button, or on an art's, in place of the usual.

use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::{MoveId, ShapeId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Fact, Who};
use crate::Kind;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub button: Action,
    pub title: String,
    /// A few words, for the HUD.
    #[serde(default)]
    pub hint: String,
    pub perform: MoveId,
    /// From the press.
    pub cooldown: Ticks,
    /// The Flow that it needs, and spends.
    #[serde(default)]
    pub costs: f32,
    /// A condition on `self`.
    #[serde(default)]
    pub needs: Option<Expression>,
    /// These two are its lantern's, on an art's button.
    #[serde(default)]
    pub emblem: Option<ShapeId>,
    #[serde(default)]
    pub color: Option<Rgba>,
    #[serde(default)]
    pub ai: Hints,
}

/// How the AI is to use an ability.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Hints {
    /// The distances to its foe from which it is used.
    pub range: (f32, f32),
    /// A condition on `self` and `distance`.
    pub when: Option<Expression>,
    /// Beside its other ways to open an exchange, which come to about 10. 0 is never.
    pub weight: f32,
    /// The chance that it meets a blow with this, timed to be active then, in place of a parry.
    pub answers: f32,
}

impl Default for Hints {
    fn default() -> Self {
        Self { range: (0.0, 300.0), when: None, weight: 3.0, answers: 0.0 }
    }
}

impl Ability {
    /// The art whose button it takes.
    pub fn art(&self) -> Option<Art> {
        Art::on(self.button)
    }

    pub(crate) fn check(&self, kind: &Kind, field: &str, checker: &mut Checker) {
        let mut require = |holds: bool, inner: &str, cause: &str| {
            if !holds {
                checker.report_at(&format!("{field}{inner}"), cause)
            }
        };
        let is_the_mechanic = self.button == Action::Mechanic;
        require(
            is_the_mechanic || self.art().is_some(),
            "",
            "an ability takes the button of the mechanic, or of an art",
        );
        require(
            !kind.stances.is_empty(),
            "",
            "only a fighter with a stance has buttons; give this one a technique",
        );
        let is_free = kind.mechanic.is_none() && kind.stances.len() <= 1;
        require(!is_the_mechanic || is_free, "", "this button is taken by its mechanic, or by its stances");
        let is_own = |fact| matches!(fact, Fact::Of(Who::Me, _));
        require(
            self.needs.iter().flat_map(Expression::facts).all(is_own),
            ".needs",
            "this can ask only about self",
        );
        let is_seen = |fact| is_own(fact) || fact == Fact::Distance;
        require(
            self.ai.when.iter().flat_map(Expression::facts).all(is_seen),
            ".ai.when",
            "this can ask only about self and distance",
        );
        require(self.costs >= 0.0, ".costs", "a cost cannot be negative");
        require(self.ai.range.0 < self.ai.range.1, ".ai.range", "the nearer distance comes first");
        require(self.ai.weight >= 0.0, ".ai.weight", "a weight cannot be negative");
        require((0.0..=1.0).contains(&self.ai.answers), ".ai.answers", "a chance is from 0 to 1");
    }
}
