//! The dummy's manners, and the look and words of Practice and its overlays. `practice.ron` explains each.

use std::fmt::Display;

use paperwick_api::color::Rgba;
use paperwick_api::id::KindId;
use paperwick_api::staging::Overlays;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use crate::interface::{Complete, Label, fill};

pub const FILE: &str = "practice.ron";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Practice {
    pub dummy: DummyRules,
    pub relight_after: Ticks,
    pub mend_after: Ticks,
    pub speeds: Vec<f32>,
    pub overlays: Overlays,
    pub meter: MeterRules,
    pub near_miss: Ticks,
    pub timing_shown: Ticks,
    pub keys: Complete<Key, Dye>,
    pub knobs: Complete<Knob, Label>,
    pub phrases: Complete<Term, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DummyRules {
    pub kind: KindId,
    pub mark: f32,
    pub rest: Ticks,
    pub returns_after: Ticks,
    pub parry_lead: Ticks,
    pub parry_window: Ticks,
    pub longest_tape: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeterRules {
    pub ticks: Ticks,
    pub afresh_after: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dye {
    pub title: String,
    pub color: Rgba,
}

/// Something that the overlays mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Key {
    Windup,
    Active,
    Recovery,
    Stun,
    Parry,
    Block,
    Invulnerable,
    HitStop,
    HitBox,
    HurtBox,
    PushBox,
}

/// A row of the Practice page, in the order shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Knob {
    Reset,
    Dummy,
    Strength,
    Conduct,
    Attack,
    Record,
    Mends,
    Speed,
    Flow,
    Boxes,
    FrameMeter,
    ParryTiming,
    Inputs,
    Intents,
}

/// Names a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Term {
    Title,
    Options,
    Unset,
    Reassurance,
    Common,
    Elite,
    Tier,
    Phase,
    Stands,
    Blocks,
    Parries,
    Repeats,
    RepeatsThis,
    Recording,
    PlaysBack,
    Fights,
    Seconds,
    AsEarned,
    HeldAt,
    Ready,
    StopRecording,
    Advantage,
    Parried,
    TooEarly,
    Late,
    FacedAway,
    Unblockable,
    Busy,
    Tokens,
    Circles,
    Rests,
    Closes,
    Strikes,
    Guards,
    Reels,
}

impl Practice {
    /// The phrase with each `{}` in turn replaced by one of `values`.
    pub fn say(&self, term: Term, values: &[&dyn Display]) -> String {
        fill(&self.phrases[term], values)
    }

    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("dummy.mark", self.dummy.mark, 60.0, 600.0);
        checker.positive("dummy.parry_lead", self.dummy.parry_lead.0 as f32);
        checker.require(
            self.dummy.parry_window > self.dummy.parry_lead,
            "dummy.parry_window",
            "the window must be longer than `parry_lead`, or it closes before the blow",
        );
        checker.within("dummy.longest_tape", self.dummy.longest_tape.0 as f32, 1.0, 3600.0);
        checker.require(
            self.speeds.first() == Some(&1.0)
                && self.speeds.is_sorted_by(|a, b| a > b)
                && self.speeds.iter().all(|&speed| speed >= 0.05),
            "speeds",
            "speeds go down from 1, to no less than 0.05",
        );
        checker.within("meter.ticks", self.meter.ticks.0 as f32, 30.0, 180.0);
    }
}
