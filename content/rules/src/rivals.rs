//! The limits and the tastes of the AI that plays the five. `rivals.ron` says what each value means.

use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rivals {
    pub glance_every: Ticks,
    pub habit_from: f32,
    #[serde(default = "usual_trust")]
    pub trusts_from: f32,
    pub counter_weight: f32,
    pub impatience: Ticks,
    pub rest_against_guttered: f32,
    pub team: Teamwork,
    pub easy: Level,
    pub medium: Level,
    pub hard: Level,
    /// For a fighter that has none of its own.
    pub temper: Temper,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teamwork {
    pub loyalty: f32,
    pub spread: f32,
    pub cover: f32,
    pub relight_clear: f32,
    pub makes_room: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub sees_late: Millis,
    pub mistimes: Millis,
    pub misjudges: f32,
    pub misaims: f32,
    pub defends: f32,
    pub meets: f32,
    pub punishes: f32,
    pub follows: f32,
    pub flails: f32,
    pub craft: f32,
    pub learns: f32,
    pub arts: f32,
    pub pause: (Ticks, Ticks),
    pub rest: (Ticks, Ticks),
    /// These three are set by `bots.ron`.
    #[serde(skip)]
    pub art_every: Millis,
    #[serde(skip)]
    pub keeps_to_basics: bool,
    #[serde(skip)]
    pub never_parries: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temper {
    pub keeps: (f32, f32),
    pub patience: f32,
    pub dodges: f32,
    pub waits: Waits,
    pub opens: Opens,
}

/// Weights of what it does between exchanges.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Waits {
    pub watch: f32,
    pub space: f32,
    pub feint: f32,
    pub bluff: f32,
    pub guard: f32,
    pub climb: f32,
}

/// Weights of the ways that it begins one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Opens {
    pub swing: f32,
    pub heavy: f32,
    pub slide: f32,
    pub leap: f32,
    pub plunge: f32,
    pub cross: f32,
    pub lure: f32,
    pub knack: f32,
    /// The attack that is pressed with down.
    pub low: f32,
    /// The heavy that is pressed with up.
    pub launch: f32,
}

fn usual_trust() -> f32 {
    0.3
}

impl Rivals {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("glance_every", self.glance_every.0 as f32, 1.0, 30.0);
        checker.within("habit_from", self.habit_from, 0.0, 1.0);
        checker.within("trusts_from", self.trusts_from, 0.01, 2.0);
        checker.not_negative("counter_weight", self.counter_weight);
        checker.positive("impatience", self.impatience.0 as f32);
        checker.not_negative("rest_against_guttered", self.rest_against_guttered);
        checker.within("team.makes_room", self.team.makes_room, 0.0, 1.0);
        for (name, level) in [("easy", &self.easy), ("medium", &self.medium), ("hard", &self.hard)] {
            level.check(name, checker);
        }
        self.temper.check(checker);
    }
}

impl Level {
    fn check(&self, name: &str, checker: &mut Checker) {
        let bounded = [
            ("sees_late", self.sees_late.0 as f32, 2000.0),
            ("mistimes", self.mistimes.0 as f32, 2000.0),
            ("misjudges", self.misjudges, 500.0),
            ("misaims", self.misaims, 1.0),
            ("defends", self.defends, 1.0),
            ("meets", self.meets, 1.0),
            ("punishes", self.punishes, 1.0),
            ("follows", self.follows, 1.0),
            ("flails", self.flails, 1.0),
            ("craft", self.craft, 1.0),
            ("learns", self.learns, 1.0),
            ("arts", self.arts, 1000.0),
        ];
        for (field, value, most) in bounded {
            checker.within(&format!("{name}.{field}"), value, 0.0, most);
        }
        for (field, (least, most)) in [("pause", self.pause), ("rest", self.rest)] {
            checker.require(least <= most, &format!("{name}.{field}"), "the shorter time comes first");
        }
    }
}

impl Temper {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.require(self.keeps.0 <= self.keeps.1, "temper.keeps", "the nearer distance comes first");
        checker.not_negative("temper.patience", self.patience);
        checker.within("temper.dodges", self.dodges, 0.0, 1.0);
        let Waits { watch, space, feint, bluff, guard, climb } = self.waits;
        let Opens { swing, heavy, slide, leap, plunge, cross, lure, knack, low, launch } = self.opens;
        let waits = [watch, space, feint, bluff, guard, climb];
        let opens = [swing, heavy, slide, leap, plunge, cross, lure, knack, low, launch];
        for (field, weights) in [("temper.waits", &waits[..]), ("temper.opens", &opens[..])] {
            let usable = weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f32>() > 0.0;
            checker.require(usable, field, "no weight may be negative, and one must be more than 0");
        }
    }
}
