//! The app with no window, devices or sound, for playing online from a script and over a simulated network.

use std::sync::Arc;

use anyhow::{Result, bail};
use paperwick_api::Media;
use paperwick_api::audio::SoundCue;
use paperwick_api::event::TimedEvent;
use paperwick_api::input::{Input, Station};
use paperwick_api::output::{Output, Rumble};
use paperwick_api::profile::Settings;
use paperwick_api::setup::Start;
use paperwick_app::content::Source;
use paperwick_app::live::{Game, Linked};
use paperwick_app::{Plan, Platform};
use paperwick_net::{Call, Link};

pub struct Unseen<F> {
    /// What has happened since these were last taken.
    pub events: Vec<TimedEvent>,
    pub sounds: Vec<SoundCue>,
    call: F,
}

impl<F> Unseen<F> {
    pub fn new(call: F) -> Self {
        Self { events: Vec::new(), sounds: Vec::new(), call }
    }
}

/// At the title, with no saves.
pub fn plan(source: Source, start: Start) -> Result<Plan> {
    let profile = start.profile.clone();
    Ok(Plan::bare(Game::start(Arc::new(Linked), source, start)?, profile))
}

impl<F: FnMut(Call) -> Result<Box<dyn Link>, String>> Platform for Unseen<F> {
    fn take_media(&mut self, _: Media) {}

    fn apply(&mut self, _: &Settings) -> Result<(), String> {
        Ok(())
    }

    fn complete(&mut self, _: &mut Input, _: bool) {}

    fn want_text(&mut self, _: bool) {}

    fn perform(&mut self, output: &Output) {
        self.events.extend(&output.events);
        self.sounds.extend(&output.sounds);
    }

    fn rumble(&mut self, _: Station, _: Rumble, _: f32) {}

    fn stop_motors(&mut self) {}

    fn call(&mut self, call: Call) -> Result<Box<dyn Link>, String> {
        (self.call)(call)
    }

    fn offer_file(&mut self, name: &str, _: &[u8]) -> Result<String> {
        bail!("there is nobody to give {name} to")
    }
}
