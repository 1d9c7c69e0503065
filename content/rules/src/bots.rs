//! The human limits of the bots that play for the player. `bots.ron` says what each value means.

use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Level, Rivals};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bots {
    pub mash_every: Ticks,
    pub novice: Limits,
    pub expert: Limits,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub sees_late: Millis,
    pub mistimes: Millis,
    pub art_every: Millis,
    pub uses_everything: bool,
    #[serde(default = "crate::yes")]
    pub parries: bool,
}

impl Limits {
    /// One who uses everything has the hard AI's judgement, and one who does not the medium's.
    pub(crate) fn profile(&self, rivals: &Rivals) -> Level {
        let &Self { sees_late, mistimes, art_every, uses_everything, parries } = self;
        let judgement = if uses_everything { &rivals.hard } else { &rivals.medium };
        Level {
            sees_late,
            mistimes,
            art_every,
            keeps_to_basics: !uses_everything,
            never_parries: !parries,
            ..judgement.clone()
        }
    }
}

impl Bots {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.positive("mash_every", self.mash_every.0 as f32);
        checker.within("novice.sees_late", self.novice.sees_late.0 as f32, 0.0, 2000.0);
        checker.within("expert.sees_late", self.expert.sees_late.0 as f32, 0.0, 2000.0);
    }
}
