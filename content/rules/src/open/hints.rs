//! What an ability tells the AI. Their expressions can ask about `self`, `distance` and what is `seen`.

use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Fact, Moment, Who};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Hints {
    /// The distances to its foe from which it is used.
    pub range: (f32, f32),
    pub when: Option<Expression>,
    /// Beside its other ways to open an exchange, which come to about 10. 0 is never.
    pub weight: Expression,
    /// The chance that it meets a blow with this, timed to be active then, in place of a parry.
    pub answers: f32,
    /// For an art that all share, in place of `range`: how far it goes, if a move's lunge does not say.
    pub travels: Option<f32>,
    /// For a mechanic that its whole style is built on, in place of the rest.
    pub knack: Option<Knack>,
}

impl Default for Hints {
    fn default() -> Self {
        let weight = Expression::number(3.0);
        Self { range: (0.0, 300.0), when: None, weight, answers: 0.0, travels: None, knack: None }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Knack {
    /// Multiplies `knack` in its temper.
    pub worth: Expression,
    /// It closes to this distance first.
    pub from: Expression,
    /// Whether this is the way to reach a far foe who is open.
    #[serde(default)]
    pub punishes: Option<Expression>,
    /// While this holds, it does not rest between attacks.
    #[serde(default)]
    pub eager: Option<Expression>,
    /// How it meets a foe who runs in: by the first of these that has any weight.
    #[serde(default)]
    pub meets_rush: Vec<(Tactic, Expression)>,
    /// With this, it escapes by shooting downwards in a jump, which it does while this holds.
    #[serde(default)]
    pub recoils: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Tactic {
    /// A short charge, if the ability is ready.
    Charge,
    /// The escape of `recoils`, if it is ready.
    Recoil,
    Guard,
}

impl Hints {
    pub(super) fn check(&self, field: &str, checker: &mut Checker) {
        let mut require = |holds: bool, inner: &str, cause: &str| {
            if !holds {
                checker.report_at(&format!("{field}.{inner}"), cause)
            }
        };
        let mut asked = vec![("when", self.when.as_ref()), ("weight", Some(&self.weight))];
        if let Some(Knack { worth, from, punishes, eager, meets_rush, recoils }) = &self.knack {
            let all = [worth, from].into_iter().chain([punishes, eager, recoils].into_iter().flatten());
            asked
                .extend(all.chain(meets_rush.iter().map(|(_, weight)| weight)).map(|it| ("knack", Some(it))));
        }
        for (inner, expression) in asked {
            let is_seen =
                |fact| matches!(fact, Fact::Of(Who::Me, _) | Fact::Seen(_) | Fact::Now(Moment::Distance));
            let fits = expression.is_none_or(|it| it.facts().all(is_seen));
            require(fits, inner, "this can ask only about self, distance and what is seen");
        }
        require(self.range.0 < self.range.1, "range", "the nearer distance comes first");
        require(self.weight.constant().is_none_or(|it| it >= 0.0), "weight", "a weight cannot be negative");
        require((0.0..=1.0).contains(&self.answers), "answers", "a chance is from 0 to 1");
    }
}
