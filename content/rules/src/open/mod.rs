//! The open rules, in which a mechanic is written with no Rust. docs/tuning/rules.md is their manual.

mod ability;
mod check;
mod effect;
mod game;
mod hazard;
mod hints;
mod line;
mod rule;
mod status;

pub use ability::{Ability, Arts, Lean, MECHANIC_SLOT};
pub(crate) use check::check_rules;
pub use effect::{Effect, Heading, Manner, Sort, Target};
pub use game::{Game, Goal, Like, Meeting};
pub use hazard::Hazard;
pub use hints::{Hints, Knack, Tactic};
pub use line::{Line, LineSort};
pub use paperwick_base::expression::{Attribute, Expression, Fact, Moment, Quality, Sense, Who};
pub use rule::{Holder, Rule, RuleList, Trigger};
pub(crate) use status::check_own;
pub use status::{Modifiers, Status, Variable};
