//! The human limits of the bots that play for the player. `bots.ron` says what each value means.

use crate::loader::Checker;
use paperwick_api::time::{Millis, Ticks};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bots {
    pub mash_every: Ticks,
    pub novice: Skill,
    pub expert: Skill,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub sees_late: Millis,
    pub mistimes: Millis,
    pub art_every: Millis,
    pub uses_everything: bool,
}

impl Bots {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.positive("mash_every", self.mash_every.0 as f32);
        checker.within("novice.sees_late", self.novice.sees_late.0 as f32, 0.0, 2000.0);
        checker.within("expert.sees_late", self.expert.sees_late.0 as f32, 0.0, 2000.0);
    }
}
