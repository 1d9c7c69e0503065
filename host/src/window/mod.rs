//! The game in a window: devices in, fixed steps, and a picture, sound and rumble out.

mod desktop;
mod devices;
mod modded;
pub mod notices;
mod pacer;
mod place;
mod remote;
pub mod screen;
mod sticky_keys;
mod tape;
pub mod tool;
mod virtual_pad;
mod words;

pub use tape::Tape;

use crate::audio::Audio;
use crate::cli::WindowArgs;
use crate::exit::tell;
use crate::input::pads::Pads;
use crate::input::text::Text;
use crate::input::{DeviceEvent, Stations, mappings};
use crate::live::{Game, Update};
use crate::saves::Saves;
use anyhow::{Error, Result};
use desktop::Desktop;
use modded::Edits;
use notices::{Notices, Topic};
use pacer::Pacer;
use paperwick_api::Name;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, Interruption};
use paperwick_api::output::{Listening, Output};
use paperwick_api::profile::{Profile, Quality, Settings};
use paperwick_api::setup::Mode;
use place::Place;
use remote::Remote;
use screen::Screen;
use sdl2::{EventPump, Sdl};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};
use tool::{Fitting, Tool};

/// While nothing is drawn, devices are read this often: too soon to be felt, and too seldom to cost anything.
const RESTING_FRAME: Duration = Duration::from_millis(50);

/// What a window is to show.
pub struct Plan {
    pub game: Game,
    pub profile: Profile,
    /// `None` keeps nothing.
    pub saves: Option<Saves>,
    pub tape: Tape,
    pub tool: Option<Fitting>,
    pub updates: Receiver<Update>,
    /// Off for watching a bot from an editor.
    pub pause_unfocused: bool,
    /// What went wrong on the way here without stopping the game.
    pub warnings: Vec<String>,
}

/// How much has been done since the window opened, and how long the logic took over it.
#[derive(Default, serde::Serialize)]
struct Totals {
    ticks: u64,
    frames: u64,
    swaps: u64,
    step_seconds: f64,
    view_seconds: f64,
}

struct Window {
    game: Game,
    saves: Option<Saves>,
    tape: Tape,
    tool: Option<Box<dyn Tool>>,
    updates: Receiver<Update>,
    pause_unfocused: bool,
    settings: Settings,
    translator: Stations,
    text: Text,
    words_tried: Option<Result<String, String>>,
    key_labels: BTreeMap<Name, Name>,
    toggles_fullscreen: bool,
    /// `None` if the command line gave the size.
    place: Option<Place>,
    desktop: Desktop,
    edits: Edits,
    pacer: Pacer,
    output: Output,
    list: DrawList,
    notices: Notices,
    totals: Totals,
    /// Whether the latest tick was played. If not, the picture must not slide between two old ones.
    is_advancing: bool,
    is_closing: bool,
    /// The terminal that it was started from has been closed.
    is_hung_up: Arc<AtomicBool>,
    // The motors stop before the remote's controller goes, and SDL goes last.
    pads: Pads,
    remote: Option<Remote>,
    audio: Audio,
    screen: Screen,
    events: EventPump,
    sdl: Sdl,
}

/// Returns when the player quits, or a replay ends.
pub fn run(plan: Plan, args: &WindowArgs) -> Result<()> {
    let mut window = Window::open(plan, args)?;
    let played = panic::catch_unwind(AssertUnwindSafe(|| window.play())).unwrap_or_else(|payload| {
        window.game.report_panic("a place in the host", None, &mut window.notices);
        panic::resume_unwind(payload)
    });
    window.pads.stop_motors();
    window.saves.take().into_iter().flat_map(Saves::close).for_each(tell);
    played.and(window.tape.close())
}

impl Window {
    fn open(plan: Plan, args: &WindowArgs) -> Result<Self> {
        let Plan { mut game, mut profile, mut saves, tape, tool, updates, pause_unfocused, warnings } = plan;
        sdl2::hint::set("SDL_APP_NAME", "Paperwick");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        // So that A is the bottom button on every make of controller.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        // Over Bluetooth, a PlayStation controller's motors must be asked for.
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "1");
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS5_RUMBLE", "1");
        // Or a Steam Deck would cover Inkroad with its own keyboard, whatever is plugged in.
        sdl2::hint::set("SDL_ENABLE_SCREEN_KEYBOARD", "0");
        // SDL turns SIGINT and SIGTERM into a wish to quit, and leaves this one out.
        let is_hung_up = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, is_hung_up.clone())?;
        let sdl = sdl2::init().map_err(Error::msg)?;
        let screen = Screen::open(&sdl, args.window, profile.settings.window)?;
        let mut notices = Notices::default();
        let controllers = sdl.game_controller().map_err(Error::msg)?;
        if let Some(Err(cause)) =
            saves.as_ref().and_then(Saves::folder).map(|it| mappings::load(it, &controllers))
        {
            notices.warn(Topic::Saves, cause);
        }
        if saves.as_ref().is_none_or(|saves| saves.is_first_launch) && screen.surface.renderer.is_software() {
            profile.settings.picture_quality = Quality::Low;
            game.begin_with(&profile)?;
            saves.iter_mut().for_each(|saves| saves.save(&profile));
            notices.brief(Topic::Device, "There is no graphics card, so picture quality starts on low.");
        }
        let mut window = Self {
            game,
            saves,
            tape,
            tool: tool.map(|fit| fit(&screen)).transpose()?,
            updates,
            pause_unfocused,
            settings: Settings::default(),
            translator: Stations::new(&profile),
            text: Text::default(),
            words_tried: None,
            key_labels: BTreeMap::new(),
            toggles_fullscreen: false,
            place: args.window.is_none().then(|| Place::of(&screen.surface.window)),
            desktop: Desktop::default(),
            edits: Edits::default(),
            pacer: Pacer::default(),
            output: Output::default(),
            list: DrawList::default(),
            notices,
            totals: Totals::default(),
            is_advancing: false,
            is_closing: false,
            is_hung_up,
            pads: Pads::new(controllers),
            remote: args.remote.then(|| Remote::listen(args.held)),
            audio: Audio::open(&sdl),
            screen,
            events: sdl.event_pump().map_err(Error::msg)?,
            sdl,
        };
        if window.place.is_some() && profile.settings.window.is_some_and(|it| it.maximised) {
            window.screen.surface.window.maximize();
        }
        window.read_layout();
        window.apply(&profile);
        window.take_media();
        warnings.into_iter().for_each(|warning| window.notices.warn(Topic::Saves, warning));
        // The first frame paints its shapes, and that time is not the game's to make up.
        window.draw();
        Ok(window)
    }

    fn play(&mut self) -> Result<()> {
        let mut previous = Instant::now();
        while !self.is_closing && !self.is_hung_up.load(Ordering::Relaxed) {
            let began = Instant::now();
            let elapsed = began - std::mem::replace(&mut previous, began);
            self.reload();
            self.read_devices();
            // A script that holds the clock is answered at once, and the window is drawn when it rests.
            let is_held = self.remote.as_ref().is_some_and(Remote::holds_the_clock);
            if is_held && self.answer_remote(self.screen.shortest_frame()) {
                continue;
            }
            let speed = if self.is_playing() { self.settings.assists.game_speed } else { 1.0 };
            let slowed = elapsed.mul_f32(self.output.slow_motion.unwrap_or(1.0));
            let slowed = slowed.mul_f32(self.tool.as_ref().map_or(1.0, |tool| tool.speed()));
            for _ in 0..if is_held { 0 } else { self.pacer.advance(slowed, speed) } {
                self.tick()?;
            }
            for warning in self.saves.iter_mut().flat_map(Saves::poll) {
                self.notices.warn(Topic::Saves, warning);
            }
            self.notices.age(elapsed);
            self.mind_the_desktop();
            let is_resting = self.is_resting();
            if !is_resting {
                self.draw();
            }
            if !is_held {
                self.answer_remote(Duration::ZERO);
            }
            self.screen.surface.renderer.paint_ahead();
            let frame = if is_resting { RESTING_FRAME } else { self.screen.shortest_frame() };
            std::thread::sleep(frame.saturating_sub(began.elapsed()));
        }
        self.tool.take().into_iter().for_each(|tool| tool.put_away(&mut self.game, &mut self.notices));
        // A pause puts the run that is under way into the records.
        self.pause_unfocused = true;
        self.is_closing = true;
        self.translator.feed(DeviceEvent::Interrupted(Interruption::FocusLost));
        self.tick()
    }

    fn reload(&mut self) {
        while let Ok(update) = self.updates.try_recv() {
            self.game.update(update, &mut self.notices);
        }
        if self.take_media() {
            self.totals.swaps += 1;
            self.tape.note_swap(&mut self.notices);
        }
    }

    fn take_media(&mut self) -> bool {
        let Some(media) = self.game.take_new_media() else { return false };
        self.edits = Edits::in_source(self.game.newest_source());
        self.desktop.untouched = 0;
        self.tool.iter_mut().for_each(|tool| tool.note_media(&media));
        self.screen.surface.renderer.set_shapes(media.shapes);
        self.audio.set_library(media.audio);
        true
    }

    fn tick(&mut self) -> Result<()> {
        let mut input = self.translator.take();
        (input.typed, input.menu.words_tried) = (self.text.take(), self.words_tried.take());
        if input.interruption.is_some() {
            self.pads.stop_motors();
            input
                .interruption
                .take_if(|why| *why != Interruption::ControllerUnplugged && !self.pause_unfocused);
        }
        self.desktop.untouched =
            if input.menu.actions.is_empty() { self.desktop.untouched.saturating_add(1) } else { 0 };
        self.add_news(&mut input);
        if self.remote.is_some() {
            remote::report_input(&input);
        }
        let clock = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let input = self.tape.drive(Input { clock, ..input }, &mut self.notices);
        let (began, was_playing) = (Instant::now(), self.is_playing());
        self.is_advancing = input.is_some_and(|input| match &mut self.tool {
            Some(tool) => tool.step(input, &mut self.game, &mut self.output, &mut self.notices),
            None => self.game.step(&input, &mut self.output, &mut self.notices),
        });
        // The menus hear the key and save the setting. They do not run in a replay, or while the workbench holds the clock.
        let is_unheard = !self.is_advancing || matches!(self.tape, Tape::Showing { .. });
        if std::mem::take(&mut self.toggles_fullscreen) && is_unheard {
            self.settings.fullscreen = !self.settings.fullscreen;
            self.apply_to_screen();
        }
        self.is_closing |= self.tape.has_ended();
        self.text.want(self.output.wants_text, self.screen.surface.window.subsystem());
        if !self.is_advancing {
            self.pads.stop_motors();
            return Ok(());
        }
        self.totals.ticks += 1;
        self.totals.step_seconds += began.elapsed().as_secs_f64();
        self.perform(was_playing);
        self.tape.follow(&self.output, self.game.logic(), &mut self.notices)
    }

    /// What the logic must hear of beside the devices.
    fn add_news(&mut self, input: &mut Input) {
        // Only `paperwick dev` has a tool, and its code can be anything.
        input.is_modded = self.edits.content || self.tool.is_some();
        input.has_own_words = self.edits.words;
        input.stored = self.saves.as_ref().filter(|_| !self.is_playing()).and_then(Saves::stored);
        input.toggles_fullscreen = self.toggles_fullscreen;
        input.placement =
            self.place.as_mut().and_then(|place| place.take(&self.screen.surface.window, self.is_closing));
    }

    /// Does what the latest tick asked for.
    fn perform(&mut self, was_playing: bool) {
        if self.output.took_stored {
            self.saves.iter_mut().for_each(Saves::note_taken);
        }
        if let Some(profile) = self.output.profile.take() {
            self.apply(&profile);
            self.saves.iter_mut().for_each(|saves| saves.save(&profile));
        }
        self.audio.play(&self.output);
        self.translator.listen(&self.output);
        if let Some(path) = self.output.try_words.take() {
            self.try_words(&path);
        }
        self.is_closing |= self.output.quit;
        if was_playing && !self.is_playing() {
            self.pads.stop_motors();
        } else {
            for &(player, rumble) in &self.output.rumbles {
                let station = self.translator.motors_of(player, self.output.listening == Listening::ToPlay);
                station
                    .into_iter()
                    .for_each(|station| self.pads.rumble(station, rumble, self.settings.rumble));
            }
        }
        if self.remote.is_some() {
            remote::report_events(&self.output.events);
        }
    }

    fn is_playing(&self) -> bool {
        self.output.listening == Listening::ToPlay
    }

    fn apply(&mut self, profile: &Profile) {
        self.settings = profile.settings.clone();
        self.translator.configure(profile);
        self.set_volumes();
        self.apply_to_screen();
    }

    fn apply_to_screen(&mut self) {
        if let Err(cause) = self.screen.apply(&self.settings) {
            self.notices.warn(Topic::Device, format!("The display cannot change its mode: {cause}"));
        }
    }

    fn viewpoint(&self) -> Viewpoint {
        let pad_styles = self.pads.styles();
        Viewpoint {
            pad_style: self
                .translator
                .in_use()
                .and_then(|pad| pad_styles.get(&pad).copied())
                .unwrap_or_default(),
            pad_styles,
            script: self.text.script,
            blend: if self.is_advancing { self.pacer.blend() } else { 1.0 },
            device: self.translator.device(),
            key_labels: self.key_labels.clone(),
            ..self.screen.surface.renderer.viewpoint(self.screen.pixels())
        }
    }

    fn draw(&mut self) {
        self.compose();
        let pixels = self.screen.pixels();
        self.screen.surface.renderer.draw(&self.list, pixels);
        self.tool.iter_mut().for_each(|tool| tool.paint(&self.screen));
        self.screen.surface.window.gl_swap_window();
    }

    /// Lists what the frame shows.
    fn compose(&mut self) {
        if let Some(mut tool) = self.tool.take() {
            let viewpoint = self.viewpoint();
            tool.lay_out(&mut self.screen, viewpoint, &mut self.game, &mut self.notices);
            self.tool = Some(tool);
        }
        let (mut viewpoint, began) = (self.viewpoint(), Instant::now());
        self.tool.iter().for_each(|tool| tool.add_to(&mut viewpoint));
        self.game.view(&viewpoint, &mut self.list, &mut self.notices);
        self.totals.frames += 1;
        self.totals.view_seconds += began.elapsed().as_secs_f64();
        // Practice has a frame meter of its own for the notices to keep clear of.
        viewpoint.overlays.frame_meter |= self.game.setup().is_some_and(|it| it.mode == Mode::Practice);
        self.notices.draw(&viewpoint, self.output.notice_floor, &mut self.list);
    }
}
