//! The game's policy for one window: when ticks are played, what they are told, and what follows from them.

mod files;
mod online;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
pub use online::Online;
use paperwick_api::Name;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, Interruption, Opening};
use paperwick_api::mods::ModShelf;
use paperwick_api::output::{Listening, Output};
use paperwick_api::profile::{Profile, Settings};
use paperwick_api::setup::Mode;
use paperwick_api::time::TICKS_PER_SECOND;
use web_time::Instant;

use crate::exit::tell;
use crate::input::{DeviceEvent, Stations};
use crate::live::{Code, Game, Linked, Update};
use crate::modded::Edits;
use crate::mods::Mods;
use crate::notices::{Notices, Topic};
use crate::pacer::Pacer;
use crate::platform::Platform;
use crate::recording::{Playback, Tape, almanac};
use crate::saves::Saves;

/// A pause that has been left alone for this long stops being drawn.
const TICKS_TO_REST: u32 = 3 * TICKS_PER_SECOND;

/// What a window is to show.
pub struct Plan {
    pub game: Game,
    pub profile: Profile,
    /// `None` keeps nothing.
    pub saves: Option<Saves>,
    pub tape: Tape,
    pub mods: Mods,
    pub updates: Receiver<Update>,
    /// Off for watching a bot from an editor.
    pub pause_unfocused: bool,
    /// What went wrong on the way here without stopping the game.
    pub warnings: Vec<String>,
}

impl Plan {
    /// With no saves or mods.
    pub fn bare(game: Game, profile: Profile) -> Self {
        let (tape, mods, updates) = (Tape::None, Mods::default(), channel().1);
        Self { game, profile, saves: None, tape, mods, updates, pause_unfocused: false, warnings: Vec::new() }
    }

    pub fn showing(playback: Playback, code: Arc<dyn Code>, profile: Profile) -> Result<Self> {
        let game = playback.start(code, profile.clone())?;
        Ok(Self { tape: Tape::showing(playback), ..Self::bare(game, profile) })
    }
}

/// How much has been done since the window opened, and how long the logic took over it.
#[derive(Default, serde::Serialize)]
pub struct Totals {
    ticks: u64,
    frames: u64,
    swaps: u64,
    step_seconds: f64,
    view_seconds: f64,
}

/// It never waits and owns no loop: its platform calls it once a frame.
pub struct App {
    pub game: Game,
    pub saves: Option<Saves>,
    pub translator: Stations,
    pub settings: Settings,
    pub notices: Notices,
    /// Of the latest tick.
    pub output: Output,
    /// Of the latest frame.
    pub list: DrawList,
    pub totals: Totals,
    pub pause_unfocused: bool,
    pub toggles_fullscreen: bool,
    /// Ticks since anything happened that the picture might show.
    pub untouched: u32,
    /// Whether the latest tick was played. If not, the picture must not slide between two old ones.
    pub is_advancing: bool,
    pub is_closing: bool,
    /// For the next tick.
    pub opening: Option<Opening>,
    pub online: Online,
    tape: Tape,
    /// Of one of the almanac's nights.
    proof: Tape,
    updates: Receiver<Update>,
    words_tried: Option<Result<String, String>>,
    edits: Edits,
    mods: Mods,
    /// Those that the content was last made with.
    mods_on: Vec<Name>,
    pacer: Pacer,
}

impl App {
    pub fn open(plan: Plan, notices: Notices, platform: &mut dyn Platform) -> Self {
        let Plan { game, profile, saves, tape, mods, updates, pause_unfocused, warnings } = plan;
        let mut app = Self {
            game,
            saves,
            translator: Stations::new(&profile),
            settings: Settings::default(),
            notices,
            output: Output::default(),
            list: DrawList::default(),
            totals: Totals::default(),
            pause_unfocused,
            toggles_fullscreen: false,
            untouched: 0,
            is_advancing: false,
            is_closing: false,
            opening: None,
            online: Online::default(),
            tape,
            proof: Tape::None,
            updates,
            words_tried: None,
            edits: Edits::default(),
            mods,
            mods_on: profile.settings.mods.clone(),
            pacer: Pacer::default(),
        };
        app.apply(&profile, platform);
        app.take_media(platform);
        warnings.into_iter().for_each(|warning| app.notices.warn(Topic::Saves, warning));
        app
    }

    /// Swaps in whatever code and content have arrived.
    pub fn reload(&mut self, platform: &mut dyn Platform) {
        self.online.released().into_iter().for_each(|update| self.take(update));
        while let Ok(update) = self.updates.try_recv() {
            self.take(update);
        }
        if self.take_media(platform) {
            self.totals.swaps += 1;
            self.tape.note_swap(&mut self.notices);
            self.proof.note_swap(&mut self.notices);
        } else {
            self.game.tidy();
        }
    }

    fn take(&mut self, update: Update) {
        match self.online.unless_held(update) {
            Some(Update::Mods) => self.lay_mods(true),
            Some(other) => self.game.update(other, &mut self.notices),
            None => {}
        }
    }

    fn lay_mods(&mut self, is_an_edit: bool) {
        let _parsed = paperwick_content::memo::keep();
        let (source, warnings) = self.mods.lay(&self.mods_on, self.game.newest_source(), is_an_edit);
        for warning in warnings.into_iter().filter(|_| !self.output.lists_mods) {
            self.notices.warn(Topic::Saves, warning);
        }
        match source {
            Ok(source) => {
                self.notices.clear(Topic::Mods);
                self.game.update(Update::Amended(source), &mut self.notices);
            }
            Err(error) => self.notices.fault(Topic::Mods, format!("Not reloaded: {error:#}")),
        }
    }

    /// Sleeps for `time`, or until there is something to reload.
    pub fn wait(&mut self, time: Duration) {
        match self.updates.recv_timeout(time) {
            Ok(update) => self.take(update),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(time),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }

    /// Plays the ticks that `elapsed` is worth at `speed`, a share of the game's own.
    pub fn advance(&mut self, elapsed: Duration, speed: f32, platform: &mut dyn Platform) -> Result<()> {
        let assist = if self.is_playing() { self.settings.assists.game_speed } else { 1.0 };
        let slowed = elapsed.mul_f32(self.output.slow_motion.unwrap_or(1.0) * speed);
        let ticks = match self.online.speed() {
            Some(speed) => self.pacer.keep_up(elapsed, speed),
            None => self.pacer.advance(slowed, assist),
        };
        for _ in 0..ticks {
            self.tick(platform)?;
        }
        for warning in self.saves.iter_mut().flat_map(Saves::poll) {
            self.notices.warn(Topic::Saves, warning);
        }
        self.notices.age(elapsed);
        Ok(())
    }

    pub fn tick(&mut self, platform: &mut dyn Platform) -> Result<()> {
        let input = self.gather(platform);
        let input = self.tape.drive(input, &mut self.notices);
        let began = Instant::now();
        let (was_playing, was_listing_mods) = (self.is_playing(), self.output.lists_mods);
        self.is_advancing = match input {
            // A workbench may not hold the clock of a match that others are in.
            Some(input) if self.online.is_on() => self.game.step(&input, &mut self.output, &mut self.notices),
            Some(input) => platform.step(input, &mut self.game, &mut self.output, &mut self.notices),
            None => false,
        };
        // The menus hear the key and save the setting. They do not run in a replay, or while the workbench holds the clock.
        let is_unheard = !self.is_advancing || matches!(self.tape, Tape::Showing { .. });
        if std::mem::take(&mut self.toggles_fullscreen) && is_unheard {
            self.settings.fullscreen = !self.settings.fullscreen;
            self.apply_settings(platform);
        }
        self.is_closing |= self.tape.has_ended();
        platform.want_text(self.output.wants_text);
        if !self.is_advancing {
            platform.stop_motors();
            return Ok(());
        }
        self.totals.ticks += 1;
        self.totals.step_seconds += began.elapsed().as_secs_f64();
        self.perform(was_playing, platform);
        // Another game may have changed them too, which must not reach into a run here.
        if was_listing_mods && self.mods_on != self.settings.mods {
            self.mods_on.clone_from(&self.settings.mods);
            self.lay_mods(false);
        }
        self.record()?;
        self.play_online(platform);
        Ok(())
    }

    fn record(&mut self) -> Result<()> {
        self.keep_the_proof()?;
        self.tape.follow(&self.output, self.game.logic(), &mut self.notices)
    }

    fn keep_the_proof(&mut self) -> Result<()> {
        self.proof.follow(&self.output, self.game.logic(), &mut self.notices)?;
        let Some((setup, saves)) =
            self.output.began.as_ref().zip(self.saves.as_ref().and_then(Saves::folder))
        else {
            return Ok(());
        };
        let Some(day) = setup.night.date else { return Ok(()) };
        match almanac::recorder(saves, day, setup, self.game.running_source()) {
            Ok(recorder) => self.proof = Tape::recording(recorder),
            Err(error) => {
                self.notices.warn(Topic::Recording, format!("This night is not recorded: {error:#}"))
            }
        }
        self.proof.follow(&self.output, self.game.logic(), &mut self.notices)
    }

    /// How far the frame lies from the previous tick to the latest.
    pub fn blend(&self) -> f32 {
        if self.is_advancing { self.pacer.blend() } else { 1.0 }
    }

    /// Lists what the frame shows.
    pub fn compose(&mut self, mut viewpoint: Viewpoint) {
        let began = Instant::now();
        viewpoint.relay.clone_from(&self.online.relay);
        self.game.view(&viewpoint, &mut self.list, &mut self.notices);
        self.totals.frames += 1;
        self.totals.view_seconds += began.elapsed().as_secs_f64();
        // Practice has a frame meter of its own for the notices to keep clear of.
        viewpoint.overlays.frame_meter |= self.game.setup().is_some_and(|it| it.mode == Mode::Practice);
        self.notices.draw(&viewpoint, self.output.notice_floor, &mut self.list);
    }

    pub fn is_playing(&self) -> bool {
        self.output.listening == Listening::ToPlay
    }

    /// Whether the picture is a pause that nobody is looking after.
    pub fn is_left_alone(&self) -> bool {
        let is_paused = self.output.music.paused && self.output.listening == Listening::ToMenu;
        is_paused && !self.online.is_on() && self.untouched >= TICKS_TO_REST && self.notices.is_empty()
    }

    /// Plays a last tick, as a pause, which puts the run that is under way into the records.
    pub fn wind_up(&mut self, platform: &mut dyn Platform) -> Result<()> {
        self.pause_unfocused = true;
        self.is_closing = true;
        self.translator.feed(DeviceEvent::Interrupted(Interruption::FocusLost));
        let ticked = self.tick(platform);
        self.hang_up();
        ticked
    }

    /// Takes the platform back from another app.
    pub fn come_back(&mut self, platform: &mut dyn Platform) -> Result<()> {
        platform.take_media(Arc::new(Linked).session().load(&self.game.running_source().files)?);
        self.apply_settings(platform);
        self.untouched = 0;
        Ok(())
    }

    /// Finishes the saves and the recording.
    pub fn close(&mut self) -> Result<()> {
        self.saves.take().into_iter().flat_map(Saves::close).for_each(tell);
        let proof = self.proof.close();
        self.tape.close().and(proof)
    }

    fn take_media(&mut self, platform: &mut dyn Platform) -> bool {
        let Some(media) = self.game.take_new_media() else { return false };
        self.edits = Edits::in_source(self.game.running_source());
        self.untouched = 0;
        platform.take_media(media);
        true
    }

    fn gather(&mut self, platform: &mut dyn Platform) -> Input {
        let mut input = self.translator.take();
        input.menu.words_tried = self.words_tried.take();
        if input.interruption.is_some() {
            platform.stop_motors();
            input
                .interruption
                .take_if(|why| *why != Interruption::ControllerUnplugged && !self.pause_unfocused);
        }
        self.untouched = if input.menu.actions.is_empty() { self.untouched.saturating_add(1) } else { 0 };
        self.say_what_is_played(&mut input);
        (input.opening, input.online) = (self.opening.take(), self.online.news());
        input.mods = self.output.lists_mods.then(|| ModShelf {
            cards: self.mods.cards.clone(),
            folder: self.mods.folder.as_deref().unwrap_or(Path::new("")).display().to_string(),
        });
        input.has_own_words = self.edits.words;
        input.stored = self.saves.as_ref().filter(|_| !self.is_playing()).and_then(Saves::stored);
        input.toggles_fullscreen = self.toggles_fullscreen;
        platform.complete(&mut input, self.is_closing);
        input
    }

    fn say_what_is_played(&self, input: &mut Input) {
        input.is_modded = self.edits.content || self.online.has_hosts_content();
        input.mod_names = self.edits.mods;
    }

    /// Does what the latest tick asked for.
    fn perform(&mut self, was_playing: bool, platform: &mut dyn Platform) {
        if self.output.took_stored {
            self.saves.iter_mut().for_each(Saves::note_taken);
        }
        if let Some(profile) = self.output.profile.take() {
            self.apply(&profile, platform);
            self.saves.iter_mut().for_each(|saves| saves.save(&profile));
        }
        self.translator.listen(&self.output);
        if let Some(path) = self.output.try_words.take() {
            self.try_words(&path);
        }
        if self.output.exports_saves {
            self.export_saves(platform);
        }
        self.is_closing |= self.output.quit;
        if was_playing && !self.is_playing() {
            platform.stop_motors();
        } else {
            for &(player, rumble) in &self.output.rumbles {
                if let Some(station) = self.translator.motors_of(player, self.is_playing()) {
                    platform.rumble(station, rumble, self.settings.rumble);
                }
            }
        }
        platform.perform(&self.output);
    }

    fn apply(&mut self, profile: &Profile, platform: &mut dyn Platform) {
        self.settings = profile.settings.clone();
        self.translator.configure(profile);
        self.apply_settings(platform);
    }

    fn apply_settings(&mut self, platform: &mut dyn Platform) {
        if let Err(cause) = platform.apply(&self.settings) {
            self.notices.warn(Topic::Device, format!("The display cannot change its mode: {cause}"));
        }
    }
}
