//! The game in a window: devices in, fixed steps, and a picture, sound and rumble out.

pub mod notices;
mod pacer;
mod remote;
pub mod screen;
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
use crate::input::{self, DeviceEvent, Stations};
use crate::live::{Game, Update};
use crate::saves::Saves;
use anyhow::{Error, Result};
use notices::{Notices, Topic};
use pacer::Pacer;
use paperwick_api::Name;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, Interruption};
use paperwick_api::output::{Listening, Output};
use paperwick_api::profile::{Profile, Quality, Settings};
use paperwick_api::setup::Mode;
use remote::Remote;
use screen::Screen;
use sdl2::event::Event;
use sdl2::keyboard::Scancode;
use sdl2::{EventPump, Sdl};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};
use tool::{Fitting, Tool};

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
    pacer: Pacer,
    output: Output,
    list: DrawList,
    notices: Notices,
    totals: Totals,
    /// Whether the latest tick was played. If not, the picture must not slide between two old ones.
    is_advancing: bool,
    is_closing: bool,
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
        let Plan { mut game, mut profile, saves, tape, tool, updates, pause_unfocused, warnings } = plan;
        sdl2::hint::set("SDL_APP_NAME", "Paperwick");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        // So that A is the bottom button on every make of controller.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let screen = Screen::open(&sdl, args.window)?;
        let mut notices = Notices::default();
        if saves.as_ref().is_none_or(|saves| saves.is_first_launch) && screen.surface.renderer.is_software() {
            profile.settings.picture_quality = Quality::Low;
            game.begin_with(&profile)?;
            saves.iter().for_each(|saves| saves.save(&profile));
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
            key_labels: input::sdl::key_labels(),
            pacer: Pacer::default(),
            output: Output::default(),
            list: DrawList::default(),
            notices,
            totals: Totals::default(),
            is_advancing: false,
            is_closing: false,
            pads: Pads::new(sdl.game_controller().map_err(Error::msg)?),
            remote: args.remote.then(|| Remote::listen(args.held)),
            audio: Audio::open(&sdl),
            screen,
            events: sdl.event_pump().map_err(Error::msg)?,
            sdl,
        };
        window.apply(&profile);
        window.take_media();
        warnings.into_iter().for_each(|warning| window.notices.warn(Topic::Saves, warning));
        // The first frame paints its shapes, and that time is not the game's to make up.
        window.draw();
        Ok(window)
    }

    fn play(&mut self) -> Result<()> {
        let mut previous = Instant::now();
        while !self.is_closing {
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
            for warning in self.saves.iter().flat_map(Saves::warnings) {
                self.notices.warn(Topic::Saves, warning);
            }
            self.notices.age(elapsed);
            self.draw();
            if !is_held {
                self.answer_remote(Duration::ZERO);
            }
            self.screen.surface.renderer.paint_ahead();
            std::thread::sleep(self.screen.shortest_frame().saturating_sub(began.elapsed()));
        }
        self.tool.take().into_iter().for_each(|tool| tool.put_away(&mut self.game, &mut self.notices));
        // A pause puts the run that is under way into the records.
        self.pause_unfocused = true;
        self.translator.feed(DeviceEvent::FocusLost);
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
        self.tool.iter_mut().for_each(|tool| tool.note_media(&media));
        self.screen.surface.renderer.set_shapes(media.shapes);
        self.audio.set_library(media.audio);
        true
    }

    fn read_devices(&mut self) {
        while let Some(event) = self.events.poll_event() {
            self.is_closing |= matches!(event, Event::Quit { .. });
            if self.tool.as_mut().is_some_and(|tool| tool.takes(&event, &self.screen)) {
                continue;
            }
            self.text.read(
                &event,
                self.screen.surface.window.subsystem(),
                self.output.listening == Listening::ToMenu,
            );
            if let (Event::DropFile { filename, .. }, true) =
                (&event, self.output.wants_text && !self.is_playing())
            {
                self.try_words(filename);
            }
            if input::sdl::changes_layout(&event) {
                self.key_labels = input::sdl::key_labels();
            }
            // Where letters are typed, one that is bound to pause is only a letter.
            let is_a_letter =
                matches!(event, Event::KeyDown { scancode, .. } if scancode != Some(Scancode::Escape));
            if is_a_letter && self.output.wants_text {
                continue;
            }
            input::sdl::translate(
                &event,
                |x, y| self.screen.to_view(x, y),
                |event| self.translator.feed(event),
            );
            if let Err(error) = self.pads.translate(&event, &mut self.translator) {
                self.notices.warn(Topic::Device, format!("A controller cannot be used: {error}"));
            }
        }
    }

    fn tick(&mut self) -> Result<()> {
        let mut input = self.translator.take();
        (input.typed, input.menu.words_tried) = (self.text.take(), self.words_tried.take());
        if input.interruption.is_some() {
            self.pads.stop_motors();
            input.interruption.take_if(|why| *why == Interruption::FocusLost && !self.pause_unfocused);
        }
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

    /// Does what the latest tick asked for.
    fn perform(&mut self, was_playing: bool) {
        if let Some(profile) = self.output.profile.take() {
            self.apply(&profile);
            self.saves.iter().for_each(|saves| saves.save(&profile));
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
        self.audio.set_volumes(&profile.settings);
        if let Err(cause) = self.screen.apply(&profile.settings) {
            self.notices.warn(Topic::Device, format!("The display cannot change its mode: {cause}"));
        }
    }

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            blend: if self.is_advancing { self.pacer.blend() } else { 1.0 },
            device: self.translator.device(),
            key_labels: self.key_labels.clone(),
            ..self.screen.surface.renderer.viewpoint(self.screen.pixels())
        }
    }

    fn draw(&mut self) {
        if self.screen.surface.window.is_minimized() {
            return;
        }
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
        self.sdl.mouse().show_cursor(!self.is_playing() || self.tool.as_ref().is_some_and(|it| it.is_open()));
        let (mut viewpoint, began) = (self.viewpoint(), Instant::now());
        self.tool.iter().for_each(|tool| tool.add_to(&mut viewpoint));
        self.game.view(&viewpoint, &mut self.list, &mut self.notices);
        self.totals.frames += 1;
        self.totals.view_seconds += began.elapsed().as_secs_f64();
        // Practice has a frame meter of its own for the notices to keep clear of.
        viewpoint.overlays.frame_meter |= self.game.setup().is_some_and(|it| it.mode == Mode::Practice);
        self.notices.draw(&viewpoint, &mut self.list);
    }
}
