//! The open rules, in which a mechanic is written with no Rust. docs/rules.md is their manual.

mod ability;
mod check;
mod rule;

pub use ability::{Ability, Hints};
pub(crate) use check::check_rules;
use paperwick_api::color::Rgba;
use paperwick_api::id::ShapeId;
use paperwick_api::time::Ticks;
pub use paperwick_base::expression::{Expression, Fact, Quality, Who};
use paperwick_base::loader::Checker;
pub use rule::{Effect, Holder, Rule, Target, Trigger, Triggers};
use serde::Deserialize;

use crate::{Area, Rulebook, Sign, one};

/// Something that a fighter has for a time.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub title: String,
    /// From its latest application. Without this, it stays until it is removed.
    #[serde(default)]
    pub lasts: Option<Ticks>,
    /// Each application adds a stack, up to this many.
    #[serde(default = "one_stack")]
    pub stacks: u8,
    /// Of its mark over its bearer. Without this, it has none.
    #[serde(default)]
    pub color: Option<Rgba>,
    #[serde(default)]
    pub sign: Option<Sign>,
    /// These multiply its bearer's running, and the damage that it deals and takes, once for each stack.
    #[serde(default = "one")]
    pub speed: f32,
    #[serde(default = "one")]
    pub deals: f32,
    #[serde(default = "one")]
    pub takes: f32,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

fn one_stack() -> u8 {
    1
}

/// A number that each fighter keeps. It starts at 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// It stays from 0 to this.
    pub most: f32,
}

/// Something that stands in the arena: a part of it, or a trap that a fighter has placed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// From its foot.
    pub area: Area,
    #[serde(default)]
    pub shape: Option<ShapeId>,
    /// Of one that is placed. An arena's own lasts for ever.
    #[serde(default = "ten_seconds")]
    pub lasts: Ticks,
    pub rules: Vec<Rule>,
}

fn ten_seconds() -> Ticks {
    Ticks(600)
}

impl Status {
    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(
            self.lasts != Some(Ticks::ZERO),
            "lasts",
            "it lasts at least 1 tick; leave this out for one that stays",
        );
        checker.within("stacks", self.stacks.into(), 1.0, 99.0);
        for (field, share) in [("speed", self.speed), ("deals", self.deals), ("takes", self.takes)] {
            checker.within(field, share, 0.0, 10.0);
        }
        self.sign.iter().for_each(|sign| checker.positive("sign.every", sign.every.0 as f32));
        check_rules(("rules", &self.rules), Holder::Status, None, content, checker);
    }
}

impl Hazard {
    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.positive("area.width", self.area.width);
        checker.positive("area.height", self.area.height);
        checker.positive("lasts", self.lasts.0 as f32);
        check_rules(("rules", &self.rules), Holder::Hazard, None, content, checker);
    }
}
