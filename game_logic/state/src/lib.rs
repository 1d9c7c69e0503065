//! The whole game as plain serialisable data.
//!
//! These types live apart from the rules so that an edit to the rules does not recompile serde.
//! Every struct is `#[serde(default)]`, which lets a running fight survive a field being added.
//! What holds a buffer takes `Clone` from `Educe`, whose `clone_from` reuses it: each tick begins with one.

pub mod arts;
pub mod bot;
pub mod carriage;
pub mod contest;
pub mod desk;
pub mod fight;
pub mod fighter;
pub mod inkroad;
pub mod knack;
pub mod lessons;
pub mod lobby;
pub mod menus;
pub mod mind;
pub mod random;
pub mod remains;
pub mod rival;
pub mod show;
pub mod staged;
pub mod story;
pub mod study;
pub mod tally;
pub mod wiles;

use educe::Educe;
use paperwick_api::profile::Profile;
use paperwick_api::setup::MatchSetup;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub profile: Profile,
    pub menus: menus::Menus,
    pub run: Option<Run>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { profile: self.profile.clone(), menus: self.menus.clone(), run: self.run.clone() }
    }

    fn clone_from(&mut self, Self { profile, menus, run }: &Self) {
        // Its maps cannot be copied without allocating, and it seldom changes.
        if self.profile != *profile {
            self.profile = profile.clone();
        }
        self.menus.clone_from(menus);
        self.run.clone_from(run);
    }
}

/// One match and what surrounds it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Run {
    pub setup: MatchSetup,
    pub fight: fight::Fight,
    /// What is only seen. It reads the fight and can never change it.
    pub show: show::Show,
    pub study: study::Study,
    pub carriages: carriage::Carriages,
    pub bot: Option<bot::Bot>,
}

impl Run {
    /// For a scenario that begins in the middle of a fight.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the state has only plain data and text keys")
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }
}

impl State {
    /// A self-describing form, which a build with other fields can still read.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("the state has only plain data and text keys")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(bytes).map_err(|error| error.to_string())
    }
}
