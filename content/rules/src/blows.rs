//! Hit boxes, blows and projectiles.

use paperwick_api::Vec2;
use paperwick_api::combat::Curve;
pub use paperwick_api::combat::Style;
use paperwick_api::id::CueId;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Holder, RuleList, Rulebook, check_rules};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// One that starts behind the feet knocks outwards.
    pub area: Area,
    pub blow: Blow,
    /// The first and the last tick of the active phase that it is out for, from 1. Without this, all of them.
    #[serde(default)]
    pub during: Option<(Ticks, Ticks)>,
    /// It hits one whom the move's other boxes have already met.
    #[serde(default)]
    pub again: bool,
}

/// A box, from the feet of a fighter that faces right.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn reach(&self) -> f32 {
        self.x + self.width
    }
}

/// What being hit does.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub damage: f32,
    /// To the victim's posture if it lands or is blocked, and to the attacker's if it is parried.
    pub posture: f32,
    /// Away from the attacker, and down.
    pub knockback: Vec2,
    pub stun: Ticks,
    pub style: Style,
    pub cue: CueId,
    #[serde(default)]
    pub heavy: bool,
    /// Neither a parry nor a block stops it.
    #[serde(default)]
    pub unblockable: bool,
    /// For rules to ask about. The game's own hold its victim in a net for this long, less what it struggles off.
    #[serde(default)]
    pub snares: Ticks,
    /// Goes through a block or a shield, though not a parry.
    #[serde(default)]
    pub breaks_guard: bool,
    /// For rules to ask about. `Heave` sends the victim of such a blow into its fellows.
    #[serde(default)]
    pub bats: bool,
    /// In place of `hit_stop` in `rules.ron`, unless it kills.
    #[serde(default)]
    pub hit_stop: Option<Ticks>,
    /// In place of its cue's `trauma`, from 0 to 1.
    #[serde(default)]
    pub shake: Option<f32>,
    /// Multiplies the level knockback through the stun, in place of friction.
    #[serde(default)]
    pub knockback_curve: Option<Curve>,
}

impl Blow {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.not_negative("damage", self.damage);
        checker.not_negative("posture", self.posture);
        checker.within("hit_stop", self.hit_stop.unwrap_or_default().0 as f32, 0.0, 60.0);
        checker.within("shake", self.shake.unwrap_or_default(), 0.0, 1.0);
    }

    /// The same, for one that is not at a field of its own.
    pub(crate) fn why_unfit(&self) -> Option<&'static str> {
        let is_felt = self.hit_stop.is_none_or(|it| it <= Ticks(60))
            && self.shake.is_none_or(|it| (0.0..=1.0).contains(&it));
        (self.damage.min(self.posture) < 0.0)
            .then_some("a blow's damage and posture cannot be negative")
            .or((!is_felt).then_some("a blow's hit_stop is at most 60, and its shake from 0 to 1"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub speed: f32,
    pub radius: f32,
    pub life: Ticks,
    pub blow: Blow,
    /// Its speed and its blow once it has been parried back.
    pub returned_speed: f32,
    pub returned_blow: Blow,
    /// Played where it ends.
    pub cue: CueId,
    /// Played where it leaves an `aim`.
    #[serde(default)]
    pub opening_cue: Option<CueId>,
    /// Flies on through those that it hits.
    #[serde(default)]
    pub pierces: bool,
    #[serde(default)]
    pub rules: RuleList,
}

impl Projectile {
    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        check_rules(("rules", &self.rules), Holder::Projectile, Some(self.life - Ticks(1)), content, checker);
        checker.positive("speed", self.speed);
        checker.positive("radius", self.radius);
        checker.positive("returned_speed", self.returned_speed);
        self.blow.check(checker);
        checker.not_negative("returned_blow.damage", self.returned_blow.damage);
        checker.not_negative("returned_blow.posture", self.returned_blow.posture);
    }
}
