//! The tuning workbench: time, loops, overlays, staging, editing and comparing, in egui.

mod compare;
mod edit;
mod exports;
mod keys;
mod memory;
mod meter;
mod panels;
mod script;
mod shell;
pub mod theme;
mod time;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use compare::{Compare, Request};
use edit::Live;
pub use edit::{Home, create};
use exports::Clip;
use meter::{Meter, Part};
use panels::Panels;
use paperwick_api::Media;
use paperwick_api::draw::Viewpoint;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_app::history::Shelf;
use paperwick_app::live::Game;
use paperwick_app::notices::{Notices, Topic};
use sdl2::event::Event;
use serde_json::Value;
use shell::Shell;
use time::{Order, Time};

use crate::window::screen::Screen;
use crate::window::tool::{Fitting, Tool};

/// The most that a frame gives to playing a loop's span after an edit.
const REHEARSAL: Duration = Duration::from_millis(20);

/// For this long after the start, a badge says that there is a workbench.
const GREETING: Duration = Duration::from_secs(6);

pub struct Folders {
    pub home: Home,
    /// That is a mod of the workbench's own.
    pub is_scratch: bool,
    pub scenarios: PathBuf,
    /// For clips and mods.
    pub exports: PathBuf,
    /// Where the session is kept, if it is.
    pub session: Option<PathBuf>,
}

/// How the window begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Closed,
    Open,
    /// Open, and playing the history from its start.
    Replaying,
}

/// What a key, a button or a script asks of the workbench.
#[derive(Clone, Debug, PartialEq)]
enum Wish {
    Open(bool),
    Time(Order),
    Compare(Request),
    Revert(edit::Edit),
    /// A JSON pointer, and what to put there.
    ChangeState(String, Value),
    SaveScenario,
    SaveClip,
    Export,
    Resume,
}

struct Workbench {
    is_open: bool,
    shell: Shell,
    panels: Panels,
    time: Time,
    meter: Meter,
    /// Granted when the game is next at hand.
    wishes: Vec<Wish>,
    scenarios: PathBuf,
    exports: PathBuf,
    clip: Option<Clip>,
    /// Of this frame, for the clip.
    picture: Option<paperwick_render::Image>,
    shelf: Option<Shelf>,
    kept_at: Instant,
}

pub fn fitting(folders: Folders, opening: Opening, game: &Game) -> Fitting {
    let mut compare = Compare::new(folders.home.clone(), game.newest_source().clone());
    if folders.is_scratch {
        compare.begin_without_the_mod();
    }
    let mut wishes = vec![Wish::Resume];
    wishes.extend((opening != Opening::Closed).then_some(Wish::Open(true)));
    if opening == Opening::Replaying {
        wishes.extend([Order::Seek(0), Order::Pause(false)].map(Wish::Time));
    }
    Box::new(|screen| {
        Ok(Box::new(Workbench {
            is_open: false,
            shell: Shell::new(screen)?,
            panels: Panels::new(folders.home, compare),
            time: Time::default(),
            meter: Meter::default(),
            wishes,
            scenarios: folders.scenarios,
            exports: folders.exports,
            clip: None,
            picture: None,
            shelf: folders.session.map(Shelf::new),
            kept_at: Instant::now(),
        }))
    })
}

impl Tool for Workbench {
    fn is_open(&self) -> bool {
        self.is_open
    }

    fn is_busy(&self, game: &Game) -> bool {
        !self.wishes.is_empty() || self.clip.is_some() || self.time.is_busy(game)
    }

    fn note_media(&mut self, media: &Media) {
        self.panels.stage.roster.clone_from(&media.roster);
    }

    fn takes(&mut self, event: &Event, screen: &Screen) -> bool {
        let (is_typing, wants_text) = (self.shell.is_typing(), self.shell.game_wants_text);
        if let Some(wish) = keys::wish(event, self.is_open, is_typing, wants_text, &self.time) {
            // A player may have bound a stick's press, and that must still work.
            let is_a_key = matches!(event, Event::KeyDown { .. });
            let is_idle = wish == Wish::Compare(Request::Prefer) && !self.panels.compare.is_blind();
            self.wishes.extend((is_a_key || !is_idle).then_some(wish));
            return is_a_key;
        }
        self.is_open && self.shell.takes(event, screen)
    }

    fn speed(&self) -> f32 {
        if self.time.is_paused { 1.0 } else { self.time.speed }
    }

    fn step(
        &mut self,
        mut input: Input,
        game: &mut Game,
        output: &mut Output,
        notices: &mut Notices,
    ) -> bool {
        let began = Instant::now();
        self.grant_wishes(game, notices);
        // A look at the editor holds the fight without the pause menu in the way. A replay plays on.
        if self.is_open && self.time.is_present() && input.interruption.take().is_some() {
            self.time.is_paused = true;
        }
        let advanced = self.time.step(input, game, output, notices).unwrap_or_else(|error| {
            complain(&error, notices);
            false
        });
        if advanced {
            self.panels.stage.dummy = output.dummy;
        }
        self.shell.game_wants_text = output.wants_text;
        self.meter.add(Part::Step, began);
        advanced
    }

    fn lay_out(&mut self, screen: &mut Screen, viewpoint: Viewpoint, game: &mut Game, notices: &mut Notices) {
        let began = Instant::now();
        self.grant_wishes(game, notices);
        self.film(notices).context("no clip is saved").unwrap_or_else(|error| complain(&error, notices));
        self.panels.compare.follow(&Live { game, notices });
        let tuning = self.panels.compare.caption(&Live { game, notices });
        let Self { is_open, shell, panels, time, meter, wishes, .. } = self;
        let mut subject =
            panels::Subject { time, meter, game, notices, viewpoint: &viewpoint, tuning, wishes };
        if *is_open {
            shell.run(screen, |ui| panels.show(ui, &mut subject));
        } else if panels::is_worth_a_badge(time) || subject.tuning.is_some() || shell.age() < GREETING {
            shell.run(screen, |ui| panels::badge(ui, &subject));
        } else {
            shell.rest(screen);
        }
        self.grant_wishes(game, notices);
        if let Some(Err(error)) = self.clip.as_ref().map(|clip| self.time.obey(Order::Seek(clip.tick), game))
        {
            complain(&error, notices);
        }
        if let Err(error) = self.time.rehearse(game, REHEARSAL) {
            complain(&error, notices);
        }
        self.keep_if_due(game).unwrap_or_else(|error| complain(&error, notices));
        self.meter.add(Part::Workbench, began);
    }

    fn add_to(&self, viewpoint: &mut Viewpoint) {
        viewpoint.overlays = self.panels.see.overlays;
        viewpoint.hides_overlays = self.panels.compare.is_blind();
        if self.panels.see.shows_ghosts && !viewpoint.hides_overlays {
            viewpoint.ghosts = self.time.ghosts().to_vec();
        }
    }

    fn paint(&mut self, screen: &Screen) {
        let began = self.meter.add_since_last(Part::Draw);
        self.picture = self.clip.as_ref().map(|_| screen.surface.renderer.read_window(screen.pixels()));
        self.shell.paint(screen);
        self.meter.add(Part::Workbench, began);
        self.meter.end_frame();
    }

    fn obey(
        &mut self,
        command: &str,
        screen: &Screen,
        game: &mut Game,
        notices: &mut Notices,
    ) -> Result<Value> {
        self.follow_script(command, screen, game, notices)
    }

    fn put_away(mut self: Box<Self>, game: &mut Game, notices: &mut Notices) {
        self.keep(game).unwrap_or_else(|error| complain(&error, notices));
        self.wishes = vec![Wish::Time(Order::Present)];
        self.grant_wishes(game, notices);
    }
}

impl Workbench {
    fn grant_wishes(&mut self, game: &mut Game, notices: &mut Notices) {
        for wish in std::mem::take(&mut self.wishes) {
            self.grant(wish, game, notices).unwrap_or_else(|error| complain(&error, notices));
        }
    }

    fn grant(&mut self, wish: Wish, game: &mut Game, notices: &mut Notices) -> Result<()> {
        match wish {
            Wish::Open(is_open) => {
                self.is_open = is_open;
                self.shell.let_go();
            }
            Wish::Time(order) => self.time.obey(order, game)?,
            Wish::Compare(request) => self.panels.compare.obey(request, &mut Live { game, notices })?,
            Wish::Revert(change) => self.panels.edit.revert(&change, &mut Live { game, notices })?,
            Wish::ChangeState(pointer, value) => self.time.change_state(&pointer, value, game)?,
            Wish::SaveClip if self.clip.is_some() => {}
            Wish::SaveClip => {
                self.clip = Some(Clip::begin(self.time.played_span(game)?, &self.exports)?);
                [Topic::Workbench, Topic::Progress].into_iter().for_each(|topic| notices.clear(topic));
            }
            Wish::Export => _ = self.export(game, notices)?,
            Wish::Resume => self.resume(game, notices)?,
            Wish::SaveScenario => {
                self.save_scenario(game, notices).context("no scenario is saved")?;
            }
        }
        Ok(())
    }

    fn save_scenario(&mut self, game: &mut Game, notices: &mut Notices) -> Result<PathBuf> {
        let (span, text) = self.time.scenario(game)?;
        let path = exports::of_span(&self.scenarios, span, ".ron");
        edit::create(&path, text.as_bytes())?;
        let saved = format!("Saved {}", path.display());
        // Each blow is expected on its tick.
        if text.contains("during: (") {
            notices.brief(Topic::Workbench, saved);
        } else {
            let warning = "The span has no blow in it, so this expects only that the player is unhurt.";
            notices.warn(Topic::Workbench, format!("{saved}\n{warning}"));
        }
        Ok(path)
    }

    fn export(&mut self, game: &Game, notices: &mut Notices) -> Result<PathBuf> {
        let path =
            self.panels.compare.export(game.newest_source(), &self.exports).context("no mod is made")?;
        notices.warn(Topic::Workbench, format!("Made the mod {}", path.display()));
        Ok(path)
    }

    /// Gives the clip the picture of the frame before.
    fn film(&mut self, notices: &mut Notices) -> Result<()> {
        let Some(picture) = self.picture.take() else { return Ok(()) };
        if let Some(clip) = self.clip.take_if(|clip| !clip.take(picture)) {
            notices.warn(Topic::Workbench, format!("Saved {}", clip.finish()?.display()));
        }
        Ok(())
    }
}

fn complain(error: &anyhow::Error, notices: &mut Notices) {
    notices.warn(Topic::Workbench, format!("Workbench: {error:#}"));
}
