//! What one tick asks of the host. The logic performs no effect itself.

use serde::{Deserialize, Serialize};

use crate::audio::{Music, SoundCue};
use crate::event::TimedEvent;
use crate::input::{Actions, MAX_PLAYERS, MatchInput, Station};
use crate::online::OnlineOutput;
use crate::profile::Profile;
use crate::setup::MatchSetup;
use crate::staging::{DummyStatus, ParryTiming};
use crate::time::Millis;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rumble {
    /// The heavy motor, from 0 to 1.
    pub low: f32,
    /// The light motor, from 0 to 1.
    pub high: f32,
    pub millis: Millis,
}

/// What kind of input the logic wants next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listening {
    /// A match is running: the pointer hides, motors may run, and the game speed assist applies.
    ToPlay,
    #[default]
    ToMenu,
    /// The next key, button or chord goes to `MenuInput::captured` and does nothing else.
    ForBinding,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Output {
    pub events: Vec<TimedEvent>,
    pub sounds: Vec<SoundCue>,
    /// By player.
    pub rumbles: Vec<(usize, Rumble)>,
    /// By player: whose controls drive it. While this is empty, all of them drive the first.
    pub seating: Vec<Station>,
    /// Two people have half of the keyboard each.
    pub shares_keyboard: bool,
    /// By player: the arts that a press would not cast, whose chords give way to their plain buttons.
    pub unready: [Actions; MAX_PLAYERS],
    /// A scene's words lie below this, in view units, and the host's notices stand on it.
    pub notice_floor: Option<f32>,
    pub music: Music,
    pub listening: Listening,
    /// Text is being typed. Only then is the system's text input on, with its dead keys and accent popups.
    pub wants_text: bool,
    /// The path of a word list that the settings page offers for the host to try.
    pub try_words: Option<String>,
    /// For the clipboard.
    pub copy: Option<String>,
    /// Set as one of the almanac's nights ends: its result.
    pub almanac: Option<String>,
    /// The title is up, or a page that was reached from it.
    pub is_at_the_title: bool,
    /// The Mods page is open.
    pub lists_mods: bool,
    /// Practice's slow motion: the share of full speed at which to play.
    pub slow_motion: Option<f32>,
    pub dummy: Option<DummyStatus>,
    /// The parries, made or missed, whose timing became known in this tick.
    pub timings: Vec<ParryTiming>,
    /// Set on a match's first tick.
    pub began: Option<MatchSetup>,
    /// Set when the match advanced: what a recording must hold to repeat this tick.
    pub played: Option<MatchInput>,
    /// Set when the profile changed, and is to be applied and saved.
    pub profile: Option<Box<Profile>>,
    /// The tick began by taking `Input::stored` for its profile.
    pub took_stored: bool,
    pub exports_saves: bool,
    pub online: OnlineOutput,
    pub quit: bool,
}

impl Output {
    /// Empties it for the next tick and keeps its buffers.
    pub fn clear(&mut self) {
        self.events.clear();
        self.sounds.clear();
        self.rumbles.clear();
        (self.try_words, self.copy, self.almanac) = (None, None, None);
        (self.took_stored, self.exports_saves) = (false, false);
        self.online = OnlineOutput::default();
        self.timings.clear();
        (self.began, self.played, self.profile, self.quit) = (None, None, None, false);
    }
}
