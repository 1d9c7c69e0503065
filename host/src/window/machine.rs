//! SDL as the app's platform.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Context;
use paperwick_api::Media;
use paperwick_api::input::{Input, Station};
use paperwick_api::output::{Output, Rumble};
use paperwick_api::profile::Settings;
use paperwick_app::Platform;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use paperwick_net::{Call, Link};
use sdl2::{EventPump, Sdl};

use super::desktop::Desktop;
use super::place::Place;
use super::remote::{self, Remote};
use super::screen::Screen;
use super::tool::Tool;
use crate::audio::Audio;
use crate::commands::online::{self, Errand};
use crate::devices::pads::Pads;
use crate::devices::text::Text;

pub struct Machine {
    pub tool: Option<Box<dyn Tool>>,
    pub errand: Option<Errand>,
    /// Where exported saves go.
    pub exports: Option<PathBuf>,
    pub text: Text,
    /// `None` if the command line gave the size.
    pub place: Option<Place>,
    pub desktop: Desktop,
    // The motors stop before the remote's controller goes, and SDL goes last.
    pub pads: Pads,
    pub remote: Option<Remote>,
    pub audio: Audio,
    pub screen: Screen,
    pub events: EventPump,
    pub sdl: Sdl,
}

impl Machine {
    pub fn set_volumes(&mut self, settings: &Settings) {
        let master_volume = if self.desktop.is_muted { 0.0 } else { settings.master_volume };
        self.audio.set_volumes(&Settings { master_volume, ..settings.clone() });
    }
}

impl Platform for Machine {
    fn take_media(&mut self, media: Media) {
        self.tool.iter_mut().for_each(|tool| tool.note_media(&media));
        self.screen.surface.renderer.set_shapes(media.shapes);
        self.audio.set_library(media.audio);
    }

    fn apply(&mut self, settings: &Settings) -> Result<(), String> {
        self.set_volumes(settings);
        self.screen.apply(settings)
    }

    fn complete(&mut self, input: &mut Input, is_closing: bool) {
        input.typed = self.text.take();
        input.clock = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        // Only `paperwick dev` has a tool, and its code can be anything.
        input.is_modded |= self.tool.is_some();
        input.placement =
            self.place.as_mut().and_then(|place| place.take(&self.screen.surface.window, is_closing));
        if self.remote.is_some() {
            remote::report_input(input);
        }
    }

    fn step(&mut self, input: Input, game: &mut Game, output: &mut Output, notices: &mut Notices) -> bool {
        match &mut self.tool {
            Some(tool) => tool.step(input, game, output, notices),
            None => game.step(&input, output, notices),
        }
    }

    fn want_text(&mut self, is_wanted: bool) {
        self.text.want(is_wanted, self.screen.surface.window.subsystem());
    }

    fn perform(&mut self, output: &Output) {
        self.audio.play(output);
        if let Some(text) = &output.copy {
            // The result is on the screen and in the saves too.
            let copied = self.sdl.video().and_then(|video| video.clipboard().set_clipboard_text(text));
            copied.unwrap_or_else(|cause| paperwick_app::exit::tell(format_args!("Not copied: {cause}")));
        }
        if self.remote.is_some() {
            remote::report_events(&output.events);
        } else if let Some(errand) = &mut self.errand {
            errand.print(&output.events);
        }
    }

    fn rumble(&mut self, station: Station, rumble: Rumble, strength: f32) {
        self.pads.rumble(station, rumble, strength);
    }

    fn stop_motors(&mut self) {
        self.pads.stop_motors();
    }

    fn call(&mut self, call: Call) -> Result<Box<dyn Link>, String> {
        online::call(call)
    }

    fn offer_file(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<String> {
        let folder = self.exports.as_ref().context("there is no folder for saves")?;
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let path = folder.join(name.replacen('.', &format!("-{stamp}."), 1));
        crate::workbench::create(&path, bytes)?;
        Ok(path.display().to_string())
    }
}
