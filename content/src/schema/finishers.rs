//! The ten finishers: when each fits, and how the body goes. `finishers.ron` says what each value means.

use super::{Style, one};
use crate::loader::Checker;
use paperwick_api::event::Finisher;
use paperwick_api::id::{CueId, MoveId};
use serde::Deserialize;
use std::collections::BTreeMap;
use strum::VariantArray;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finishers {
    pub memory: usize,
    pub repeat_weight: f32,
    pub wall_reach: f32,
    pub reach: f32,
    pub boss_share: f32,
    pub heal: f32,
    pub surface_slack: f32,
    pub kinds: BTreeMap<Finisher, Ending>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub title: String,
    pub when: Vec<Occasion>,
    /// The fighter's own move, against a foe whose posture is broken.
    #[serde(default)]
    pub perform: Option<MoveId>,
    pub cue: CueId,
}

/// A kind of killing blow. What is left out does not matter.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occasion {
    pub styles: Vec<Style>,
    #[serde(default)]
    pub heavy: Option<bool>,
    #[serde(default)]
    pub airborne: Option<bool>,
    #[serde(default)]
    pub near_wall: Option<bool>,
    #[serde(default = "one")]
    pub weight: f32,
}

impl Finishers {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("memory", self.memory as f32, 0.0, 8.0);
        checker.within("repeat_weight", self.repeat_weight, 0.001, 1.0);
        checker.within("boss_share", self.boss_share, 0.0, 1.0);
        checker.not_negative("heal", self.heal);
        checker.not_negative("surface_slack", self.surface_slack);
        for &finisher in Finisher::VARIANTS {
            let name: &str = finisher.into();
            let ending = self.kinds.get(&finisher);
            checker.require(ending.is_some(), "kinds", format_args!("the finisher {name} is missing"));
            let weighted =
                ending.iter().flat_map(|ending| &ending.when).all(|occasion| occasion.weight > 0.0);
            checker.require(weighted, &format!("kinds.{name}"), "weights must be more than 0");
        }
    }
}
