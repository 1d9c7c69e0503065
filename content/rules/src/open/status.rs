//! What a fighter can bear: statuses, variables, and the modifiers of its own numbers.

use paperwick_api::color::Rgba;
use paperwick_api::combat::Stun;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Fact, Holder, RuleList, Who, check_rules};
use crate::{Rulebook, Sign, one};

/// Something that a fighter has for a time.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// With one, its coming and going are `status` events.
    #[serde(default)]
    pub title: Option<String>,
    /// From its latest application. Without this, it stays until it is removed.
    #[serde(default)]
    pub lasts: Option<Ticks>,
    /// It goes with the move that its bearer is in. A dive that has struck nobody keeps it for its landing.
    #[serde(default)]
    pub lasts_the_move: bool,
    /// It ages by the clock.
    #[serde(default)]
    pub through_hit_stop: bool,
    /// Each application adds a stack, up to this many.
    #[serde(default = "one_stack")]
    pub stacks: u8,
    /// Of its bead over its bearer. Without this, it has none.
    #[serde(default)]
    pub color: Option<Rgba>,
    #[serde(default)]
    pub sign: Option<Sign>,
    /// It dyes its bearer's paper, which drips.
    #[serde(default)]
    pub drips: bool,
    /// Multiplies its bearer's running, once for each stack.
    #[serde(default = "one")]
    pub speed: f32,
    /// The same for the damage that it deals.
    #[serde(default = "one")]
    pub deals: f32,
    /// The same for the damage that it takes.
    #[serde(default = "one")]
    pub takes: f32,
    /// The same for the posture that one of the five takes from another's hits.
    #[serde(default = "one")]
    pub pressed: f32,
    /// The same for the ticks that its dash is safe for.
    #[serde(default = "one")]
    pub safety: f32,
    /// The same for the score from hitting it, and from parrying or dodging its blows.
    #[serde(default = "one")]
    pub worth: f32,
    /// Those things, and putting it out, earn no Flow.
    #[serde(default)]
    pub barren: bool,
    /// Its rules turn blows aside, so the AI waits for it to go.
    #[serde(default)]
    pub shields: bool,
    /// A colour over its bearer's paper. Alpha is how far it replaces the paper's own.
    #[serde(default)]
    pub wash: Option<Rgba>,
    /// Its candle is out, and its foes lose it. It can still be hit.
    #[serde(default)]
    pub hidden: bool,
    /// It lies under the surface, at `body.low`, and others walk over it.
    #[serde(default)]
    pub sunk: bool,
    /// It flies through others, the way that the blow went. An enemy that the blow killed falls only afterwards.
    #[serde(default)]
    pub flung: bool,
    /// Rules cannot stun it so. With `Hurt`, only a finisher makes it flinch.
    #[serde(default)]
    pub resists: Vec<Stun>,
    #[serde(default)]
    pub rules: RuleList,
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
    /// It is kept from one round to the next.
    #[serde(default)]
    pub outlasts_rounds: bool,
}

/// Expressions on `self`, which are worked out whenever they are needed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Modifiers {
    /// Multiplies its running.
    pub speed: Option<Expression>,
    /// Its fastest fall, unless this is 0.
    pub glide: Option<Expression>,
    /// Multiplies the damage that it takes from weapons, and not from arts or finishers.
    pub exposed: Option<Expression>,
    /// Multiplies its mind's `rest`.
    pub rest: Option<Expression>,
    /// Multiplies its mind's `guard`.
    pub guard: Option<Expression>,
    /// Adds to the brightness of its candle, which full Flow raises by 1.
    pub glow: Option<Expression>,
    /// So much stored damage circles it as coins.
    pub hoard: Option<Expression>,
}

impl Status {
    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(
            self.lasts != Some(Ticks::ZERO),
            "lasts",
            "it lasts at least 1 tick; leave this out for one that stays",
        );
        checker.within("stacks", self.stacks.into(), 1.0, 99.0);
        for (field, share) in [
            ("speed", self.speed),
            ("deals", self.deals),
            ("takes", self.takes),
            ("safety", self.safety),
            ("worth", self.worth),
        ] {
            checker.within(field, share, 0.0, 10.0);
        }
        checker.not_negative("pressed", self.pressed);
        self.sign.iter().for_each(|sign| checker.positive("sign.every", sign.every.0 as f32));
        check_rules(("rules", &self.rules), Holder::Status, None, content, checker);
    }
}

impl Modifiers {
    pub(crate) fn check(&self, checker: &mut Checker) {
        let Self { speed, glide, exposed, rest, guard, glow, hoard } = self;
        let names = ["speed", "glide", "exposed", "rest", "guard", "glow", "hoard"];
        for (name, it) in names.into_iter().zip([speed, glide, exposed, rest, guard, glow, hoard]) {
            check_own(&format!("modifiers.{name}"), it.as_ref(), checker);
        }
    }
}

pub(crate) fn check_own(field: &str, expression: Option<&Expression>, checker: &mut Checker) {
    if expression.is_some_and(|it| it.facts().any(|fact| !matches!(fact, Fact::Of(Who::Me, _)))) {
        checker.report_at(field, "this can ask only about self");
    }
}
