//! Things in the arena that are neither fighters nor shots.

use paperwick_api::Name;
use paperwick_api::id::ShapeId;
use paperwick_api::input::Action;
use paperwick_api::time::{TICK, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Expression, Fact, Holder, Moment, RuleList, check_rules};
use crate::{Area, Rulebook};

/// A part of an arena, or what a fighter has placed in it: a trap, a wave, or a change in the whole scene.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// From its foot.
    #[serde(default)]
    pub area: Area,
    /// Multiplies that area's height. It can ask about `age` and `seconds`.
    #[serde(default)]
    pub swell: Option<Expression>,
    #[serde(default)]
    pub shape: Option<ShapeId>,
    /// `powder_moth`, `indigo_tide`, or an entry that you add to `hazards` in `show/props.ron`. It can move, glow and leave a wake.
    #[serde(default)]
    pub prop: Option<Name>,
    /// Of one that is placed. An arena's own lasts for ever.
    #[serde(default = "ten_seconds")]
    pub lasts: Ticks,
    /// Of one that is placed, straight ahead.
    #[serde(default)]
    pub speed: f32,
    /// How far below its line it flies. It can ask about `age` and `seconds`.
    #[serde(default)]
    pub bob: Option<Expression>,
    /// It runs along surfaces, pours down off them, and stops at a wall.
    #[serde(default)]
    pub pours: bool,
    /// It ages by the clock.
    #[serde(default)]
    pub through_hit_stop: bool,
    /// Nothing moves while it lasts, and another such waits its turn. The picture is folded shut at this age.
    #[serde(default)]
    pub folds: Option<Ticks>,
    /// The scene is a shadow play while it lasts, with a bar under this title.
    #[serde(default)]
    pub shadows: Option<String>,
    /// Its maker's cooldown on this button waits until it ends.
    #[serde(default)]
    pub holds_cooldown: Option<Action>,
    pub rules: RuleList,
}

fn ten_seconds() -> Ticks {
    Ticks(600)
}

impl Hazard {
    /// At an age in ticks.
    pub fn swell_at(&self, age: f32) -> f32 {
        self.swell.as_ref().map_or(1.0, |swell| at_age(swell, age, age * TICK).max(0.0))
    }

    pub fn bob_at(&self, age: Ticks) -> f32 {
        self.bob.as_ref().map_or(0.0, |bob| at_age(bob, age.0 as f32, age.seconds()))
    }

    pub fn goes_by_the_clock(&self) -> bool {
        self.through_hit_stop || self.folds.is_some()
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.not_negative("area.width", self.area.width);
        checker.not_negative("area.height", self.area.height);
        checker.positive("lasts", self.lasts.0 as f32);
        checker.require(
            self.folds.is_none() || self.lasts <= Ticks(3600),
            "lasts",
            "the world is held for at most a minute",
        );
        for (field, curve) in [("swell", &self.swell), ("bob", &self.bob)] {
            let mut facts = curve.iter().flat_map(Expression::facts);
            let is_of_time = facts.all(|fact| matches!(fact, Fact::Now(Moment::Age | Moment::Seconds)));
            checker.require(is_of_time, field, "this can ask only about age and seconds");
        }
        check_rules(("rules", &self.rules), Holder::Hazard, None, content, checker);
    }
}

fn at_age(curve: &Expression, age: f32, seconds: f32) -> f32 {
    curve.value(&|fact| if fact == Fact::Now(Moment::Age) { age } else { seconds })
}
