//! What a run adds up to, for the results, records and achievements.

use educe::Educe;
use paperwick_api::event::Art;
use paperwick_api::id::{FinisherId, KindId};
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::VariantArray;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Tally {
    pub kills: u32,
    pub best_combo: u32,
    pub best_flow: f32,
    pub parries: u32,
    /// Blows that could have been parried and were instead blocked or taken.
    pub parries_missed: u32,
    /// Parries since the last one missed.
    pub parry_streak: u32,
    pub best_parry_streak: u32,
    pub dodges: u32,
    pub rockets_returned: u32,
    /// In the order first felt.
    pub hurts: Vec<Hurt>,
    /// What put the player out.
    pub felled_by: Option<KindId>,
    pub hurt_this_wave: bool,
    pub unhurt_waves: u32,
    pub best_boss_tier: u32,
    /// Those that have been shown, and how often.
    pub finishers: SmallVec<[(FinisherId, u32); 16]>,
    /// By `Art`.
    pub arts: [u32; Art::VARIANTS.len()],
    pub flow_trace: Trace,
}

impl Tally {
    pub fn times_shown(&self, finisher: FinisherId) -> u32 {
        self.finishers.iter().find(|(id, _)| *id == finisher).map_or(0, |&(_, times)| times)
    }
}

/// All that one kind of enemy did to the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hurt {
    pub by: KindId,
    pub times: u32,
    pub damage: f32,
}

/// Flow over the whole run, in evenly spaced samples that thin out as the run grows.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Trace {
    pub samples: Vec<u8>,
    pub spacing: Ticks,
}
