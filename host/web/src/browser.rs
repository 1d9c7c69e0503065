//! A browser as the app's platform.

use std::collections::{BTreeMap, VecDeque};

use paperwick_api::event::TimedEvent;
use paperwick_api::input::{Action, Input, PlayerInput, Station};
use paperwick_api::output::{Output, Rumble};
use paperwick_api::profile::Settings;
use paperwick_api::typing::Script;
use paperwick_api::{Media, Name};
use paperwick_app::Platform;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use paperwick_audio::Volumes;
use paperwick_net::{Call, Link};
use paperwick_render::{Mesher, Renderer};
use serde::Serialize;
use web_time::SystemTime;

use crate::pads::Pads;
use crate::page::Page;
use crate::studio::Bench;

pub struct Browser {
    pub page: Page,
    /// Or what outlasts it, while the browser has taken its context away.
    pub renderer: Result<Renderer, Option<Box<Mesher>>>,
    pub bench: Bench,
    pub pads: Pads,
    pub typed: VecDeque<char>,
    pub script: Script,
    pub key_labels: BTreeMap<Name, Name>,
    /// Whether the screen is what was last used.
    pub is_touched: bool,
    pub touches: PlayerInput,
    /// The input of the step that is under way, for the recording of a panic in it.
    pub stepping: Option<Input>,
    /// Kept only for a script that asks for them.
    pub events: Option<Vec<TimedEvent>>,
}

impl Browser {
    pub fn new(page: Page, mut renderer: Renderer) -> Self {
        let bench = Bench::default();
        renderer.paint_in(Box::new(bench.clone()));
        Self {
            page,
            renderer: Ok(renderer),
            bench,
            pads: Pads::default(),
            typed: VecDeque::new(),
            script: Script::default(),
            key_labels: BTreeMap::new(),
            is_touched: false,
            touches: PlayerInput::default(),
            stepping: None,
            events: None,
        }
    }

    fn sound(&self, call: &str, message: &impl Serialize) {
        self.page.sound(
            call,
            postcard::to_stdvec(message).expect("sounds cross the logic's boundary the same way"),
        );
    }
}

impl Platform for Browser {
    fn take_media(&mut self, media: Media) {
        self.sound("set_library", &media.audio);
        match &mut self.renderer {
            Ok(renderer) => renderer.set_shapes(media.shapes),
            Err(mesher) => mesher.as_mut().expect("it is put back at once").set_shapes(media.shapes),
        }
    }

    fn apply(&mut self, settings: &Settings) -> Result<(), String> {
        let Volumes { master, music, effects } = settings.into();
        self.sound("set_volumes", &(master, music, effects));
        self.page.set_fullscreen(settings.fullscreen);
        Ok(())
    }

    fn complete(&mut self, input: &mut Input, _: bool) {
        while self.typed.front().is_some_and(|&key| input.typed.try_push(key).is_ok()) {
            self.typed.pop_front();
        }
        input.clock = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        input.is_in_a_page = true;
        if self.is_touched {
            // A stray tap comes as a click, which would strike and aim. Only the pause is heard from the devices.
            let heard = std::mem::replace(&mut input.players[0], self.touches);
            if heard.pressed.contains(Action::Pause) {
                input.players[0].press(Action::Pause);
            }
        }
        self.touches.pressed = Default::default();
    }

    fn step(&mut self, input: Input, game: &mut Game, output: &mut Output, notices: &mut Notices) -> bool {
        let has_stepped = game.step(self.stepping.insert(input), output, notices);
        self.stepping = None;
        has_stepped
    }

    fn want_text(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.typed.clear();
        }
        self.page.want_text(is_wanted);
    }

    fn perform(&mut self, output: &Output) {
        self.sound("play", &(&output.sounds, output.music));
        output.copy.iter().for_each(|text| self.page.copy(text));
        self.events.iter_mut().for_each(|events| events.extend(&output.events));
    }

    fn rumble(&mut self, station: Station, rumble: Rumble, strength: f32) {
        self.pads.rumble(station, rumble, strength, &self.page);
    }

    fn stop_motors(&mut self) {
        self.pads.stop_motors(&self.page);
    }

    fn call(&mut self, call: Call) -> Result<Box<dyn Link>, String> {
        Ok(Box::new(paperwick_link::Iroh::open(call)))
    }

    fn offer_file(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<String> {
        self.page.download(name, bytes.into());
        Ok(format!("{name}, among your downloads"))
    }

    fn page(&self) -> Option<String> {
        self.page.address()
    }
}
