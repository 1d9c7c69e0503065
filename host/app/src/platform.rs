//! What the app asks of the machine that it runs on. SDL is one answer, and a browser another.

use paperwick_api::Media;
use paperwick_api::input::{Input, Station};
use paperwick_api::output::{Output, Rumble};
use paperwick_api::profile::Settings;
use paperwick_net::{Call, Link};

use crate::live::Game;
use crate::notices::Notices;

pub trait Platform {
    /// New shapes and sounds.
    fn take_media(&mut self, media: Media);
    /// Fails if the display will not change its mode.
    fn apply(&mut self, settings: &Settings) -> Result<(), String>;
    /// Adds what only the platform knows: typed text, the clock, and the window's place.
    fn complete(&mut self, input: &mut Input, is_closing: bool);
    /// Plays one tick, and says whether the game advanced. A workbench puts itself in between here.
    fn step(&mut self, input: Input, game: &mut Game, output: &mut Output, notices: &mut Notices) -> bool {
        game.step(&input, output, notices)
    }
    fn want_text(&mut self, is_wanted: bool);
    /// A tick's sounds and music.
    fn perform(&mut self, output: &Output);
    fn rumble(&mut self, station: Station, rumble: Rumble, strength: f32);
    fn stop_motors(&mut self);
    /// Nothing is contacted before this.
    fn call(&mut self, call: Call) -> Result<Box<dyn Link>, String>;
    /// Hands the player a file to keep, and says where it has gone.
    fn offer_file(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<String>;
    /// The address of the browser game, if this is it.
    fn page(&self) -> Option<String> {
        None
    }
}
