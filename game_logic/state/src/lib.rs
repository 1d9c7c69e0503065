//! The whole game as plain serialisable data.
//!
//! These types live apart from the rules so that an edit to the rules does not recompile serde.
//! Every struct is `#[serde(default)]`, which lets a running fight survive a field being added.
//! What holds a buffer takes `Clone` from `Educe`, whose `clone_from` reuses it: each tick begins with one.

pub mod ai;
pub mod aiming;
pub mod animation;
pub mod bot;
pub mod contest;
pub mod fight;
pub mod fighter;
pub mod inkroad;
pub mod lessons;
pub mod lobby;
pub mod menus;
mod migrate;
pub mod mind;
pub mod night;
pub mod online;
pub mod open;
pub mod random;
pub mod remains;
pub mod staged;
pub mod story;
pub mod tableau;
pub mod tally;
pub mod training;
pub mod typed_pages;
pub mod vfx;

use educe::Educe;
use paperwick_api::boundary::Failure;
use paperwick_api::profile::Profile;
use paperwick_api::setup::MatchSetup;
use random::{Random, Stream};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub profile: Profile,
    pub menus: menus::Menus,
    pub run: Option<Run>,
    /// Of an online match, whose `run` is only a picture of what is likely. A save has the confirmed fight in its run.
    #[serde(skip)]
    pub netplay: Option<online::Netplay>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        let Self { profile, menus, run, netplay } = self;
        Self { profile: profile.clone(), menus: menus.clone(), run: run.clone(), netplay: netplay.clone() }
    }

    fn clone_from(&mut self, Self { profile, menus, run, netplay }: &Self) {
        // Its maps cannot be copied without allocating, and it seldom changes.
        if self.profile != *profile {
            self.profile = profile.clone();
        }
        self.menus.clone_from(menus);
        self.run.clone_from(run);
        self.netplay.clone_from(netplay);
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
    #[serde(alias = "show")]
    pub vfx: vfx::Vfx,
    #[serde(alias = "study")]
    pub training: training::Training,
    #[serde(alias = "carriages")]
    pub animations: animation::Animations,
    pub bot: Option<bot::Bot>,
}

impl Run {
    pub fn new(setup: &MatchSetup, fight: fight::Fight) -> Self {
        let vfx = vfx::Vfx { random: Random::new(setup.seed, Stream::Vfx), ..vfx::Vfx::default() };
        Self { setup: setup.clone(), fight, vfx, bot: bot::Bot::of(setup), ..Self::default() }
    }

    /// For a scenario that begins in the middle of a fight.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the state has only plain data and text keys")
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let read = || {
            let mut run: Value = serde_json::from_str(text)?;
            migrate::run(&mut run);
            serde_json::from_slice(run.to_string().as_bytes())
        };
        read().map_err(|error| error.to_string())
    }
}

impl State {
    /// As far as it is certain.
    pub fn fight(&self) -> Option<&fight::Fight> {
        let run = self.run.as_ref()?;
        Some(self.netplay.as_ref().map_or(&run.fight, |netplay| &netplay.confirmed))
    }

    /// Online, makes the confirmed fight the run's, for the menus to keep records by. Called again, it undoes that.
    pub fn exchange_fights(&mut self) {
        if let Some((netplay, run)) = self.netplay.as_mut().zip(self.run.as_mut()) {
            std::mem::swap(&mut netplay.confirmed, &mut run.fight);
        }
    }

    /// A self-describing form, which a build with other fields can still read.
    pub fn to_bytes(&self) -> Vec<u8> {
        if let Some((netplay, run)) = self.netplay.as_ref().zip(self.run.as_ref()) {
            let run = Some(Run { fight: netplay.confirmed.clone(), ..run.clone() });
            return Self { profile: self.profile.clone(), menus: self.menus.clone(), run, netplay: None }
                .to_bytes();
        }
        serde_json::to_vec(self).expect("the state has only plain data and text keys")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Failure> {
        serde_json::from_slice(bytes).map_err(|error| {
            let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
            Failure::Misfit { line: error.line(), cause }
        })
    }
}
