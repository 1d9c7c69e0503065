//! The game in a window: devices in, fixed steps, and a picture, sound and rumble out.

mod desktop;
mod devices;
mod machine;
mod place;
mod remote;
pub mod screen;
mod sticky_keys;
pub mod tool;
mod virtual_pad;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use desktop::Desktop;
use machine::Machine;
use paperwick_api::Name;
use paperwick_api::draw::Viewpoint;
use paperwick_api::profile::{Profile, Quality};
use paperwick_app::notices::{Notices, Topic};
use paperwick_app::saves::Saves;
use paperwick_app::{App, Plan};
use paperwick_render::{Apprentice, Mesher};
use place::Place;
use remote::Remote;
use screen::Screen;
use tool::Fitting;

use crate::audio::Audio;
use crate::cli::WindowArgs;
use crate::commands::online::Errand;
use crate::devices::mappings;
use crate::devices::pads::Pads;
use crate::devices::text::Text;

/// While nothing is drawn, devices are read this often: too soon to be felt, and too seldom to cost anything.
const RESTING_FRAME: Duration = Duration::from_millis(50);

struct Window {
    app: App,
    key_labels: BTreeMap<Name, Name>,
    /// The terminal that it was started from has been closed.
    is_hung_up: Arc<AtomicBool>,
    machine: Machine,
}

/// A window with no game in it yet.
pub struct Empty {
    screen: Screen,
    sdl: sdl2::Sdl,
}

impl Empty {
    pub fn open(profile: &Profile, args: &WindowArgs, mesher: impl FnOnce() -> Mesher) -> Result<Self> {
        sdl2::hint::set("SDL_APP_NAME", "Paperwick");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        // So that A is the bottom button on every make of controller.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        // Over Bluetooth, a PlayStation controller's motors must be asked for.
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "1");
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS5_RUMBLE", "1");
        // Or a Steam Deck would cover Inkroad with its own keyboard, whatever is plugged in.
        sdl2::hint::set("SDL_ENABLE_SCREEN_KEYBOARD", "0");
        let sdl = sdl2::init().map_err(Error::msg)?;
        Ok(Self { screen: Screen::open(&sdl, args.window, profile.settings.window, mesher)?, sdl })
    }
}

/// Returns when the player quits, or a replay ends.
pub fn run(plan: Plan, tool: Option<Fitting>, args: &WindowArgs) -> Result<()> {
    run_in(Empty::open(&plan.profile, args, paperwick_render::prepare)?, plan, tool, None, args)
}

pub fn run_in(
    empty: Empty,
    plan: Plan,
    tool: Option<Fitting>,
    errand: Option<Errand>,
    args: &WindowArgs,
) -> Result<()> {
    let mut window = Window::open(empty, plan, tool, args)?;
    window.app.online.relay.clone_from(&args.relay);
    errand.iter().for_each(|errand| errand.begin(&mut window.app));
    window.machine.errand = errand;
    let played = panic::catch_unwind(AssertUnwindSafe(|| window.play())).unwrap_or_else(|payload| {
        window.app.game.report_panic("a place in the host", None, &mut window.app.notices);
        panic::resume_unwind(payload)
    });
    window.machine.pads.stop_motors();
    played.and(window.app.close())
}

impl Window {
    fn open(
        Empty { mut screen, sdl }: Empty,
        mut plan: Plan,
        tool: Option<Fitting>,
        args: &WindowArgs,
    ) -> Result<Self> {
        let Plan { game, profile, saves, .. } = &mut plan;
        // SDL turns SIGINT and SIGTERM into a wish to quit, and leaves this one out.
        let is_hung_up = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, is_hung_up.clone())?;
        let mut notices = Notices::default();
        let controllers = sdl.game_controller().map_err(Error::msg)?;
        if let Some(Err(cause)) =
            saves.as_ref().and_then(Saves::folder).map(|it| mappings::load(it, &controllers))
        {
            notices.warn(Topic::Saves, cause);
        }
        if saves.as_ref().is_none_or(|saves| saves.is_first_launch) && screen.surface.renderer.is_software() {
            profile.settings.picture_quality = Quality::Low;
            game.begin_with(profile)?;
            saves.iter_mut().for_each(|saves| saves.save(profile));
            notices.brief(Topic::Device, "There is no graphics card, so picture quality starts on low.");
        }
        screen.surface.renderer.paint_in(Box::new(Apprentice::default()));
        let mut machine = Machine {
            errand: None,
            exports: saves.as_ref().and_then(Saves::folder).map(|folder| folder.join("exports")),
            tool: tool.map(|fit| fit(&screen)).transpose()?,
            text: Text::default(),
            place: args.window.is_none().then(|| Place::of(&screen.surface.window)),
            desktop: Desktop::default(),
            pads: Pads::new(controllers),
            remote: args.remote.then(|| Remote::listen(args.held)),
            audio: Audio::open(&sdl),
            screen,
            events: sdl.event_pump().map_err(Error::msg)?,
            sdl,
        };
        if machine.place.is_some() && profile.settings.window.is_some_and(|it| it.maximised) {
            machine.screen.surface.window.maximize();
        }
        let app = App::open(plan, notices, &mut machine);
        let mut window = Self { app, key_labels: BTreeMap::new(), is_hung_up, machine };
        window.read_layout();
        // The first frame sketches its shapes, and that time is not the game's to make up.
        window.draw();
        Ok(window)
    }

    fn play(&mut self) -> Result<()> {
        let mut previous = Instant::now();
        while !self.app.is_closing && !self.is_hung_up.load(Ordering::Relaxed) {
            let began = Instant::now();
            let elapsed = began - std::mem::replace(&mut previous, began);
            self.app.reload(&mut self.machine);
            self.read_devices();
            // A script that holds the clock is answered at once, and the window is drawn when it rests.
            let is_held = self.machine.remote.as_ref().is_some_and(Remote::holds_the_clock);
            if is_held && self.answer_remote(self.machine.screen.shortest_frame()) {
                continue;
            }
            let speed =
                if is_held { 0.0 } else { self.machine.tool.as_ref().map_or(1.0, |tool| tool.speed()) };
            self.app.advance(elapsed, speed, &mut self.machine)?;
            if let Some(errand) = &mut self.machine.errand {
                errand.follow(&mut self.app)?;
            }
            self.mind_the_desktop();
            self.machine.screen.surface.renderer.paint_ahead(self.app.is_playing());
            let is_resting = self.is_resting();
            if !is_resting {
                self.draw();
            }
            if !is_held {
                self.answer_remote(Duration::ZERO);
            }
            let frame = if is_resting && !self.app.online.is_on() {
                RESTING_FRAME
            } else {
                self.machine.screen.shortest_frame()
            };
            self.app.wait(frame.saturating_sub(began.elapsed()));
        }
        self.machine
            .tool
            .take()
            .into_iter()
            .for_each(|tool| tool.put_away(&mut self.app.game, &mut self.app.notices));
        self.app.wind_up(&mut self.machine)
    }

    fn viewpoint(&self) -> Viewpoint {
        let pad_styles = self.machine.pads.styles();
        Viewpoint {
            pad_style: self
                .app
                .translator
                .in_use()
                .and_then(|pad| pad_styles.get(&pad).copied())
                .unwrap_or_default(),
            pad_styles,
            script: self.machine.text.script,
            blend: self.app.blend(),
            device: self.app.translator.device(),
            key_labels: self.key_labels.clone(),
            ..self.machine.screen.surface.renderer.viewpoint(self.machine.screen.pixels())
        }
    }

    fn draw(&mut self) {
        self.compose();
        let pixels = self.machine.screen.pixels();
        let surface = &mut self.machine.screen.surface;
        // The window may have been dragged to another display, and the flash limit counts in frames.
        surface.follow_display();
        let began = Instant::now();
        surface.renderer.draw(&self.app.list, pixels);
        if let Some(error) = surface.renderer.take_error() {
            self.app.notices.warn(Topic::Device, error.to_string());
        }
        self.machine.tool.iter_mut().for_each(|tool| tool.paint(&self.machine.screen));
        self.machine.screen.surface.window.gl_swap_window();
        self.machine.screen.surface.renderer.took(began.elapsed());
    }

    /// Lists what the frame shows.
    fn compose(&mut self) {
        if let Some(mut tool) = self.machine.tool.take() {
            let viewpoint = self.viewpoint();
            tool.lay_out(&mut self.machine.screen, viewpoint, &mut self.app.game, &mut self.app.notices);
            self.machine.tool = Some(tool);
        }
        let mut viewpoint = self.viewpoint();
        self.machine.tool.iter().for_each(|tool| tool.add_to(&mut viewpoint));
        self.app.compose(viewpoint);
    }
}
