//! The tuning workbench of `paperwick dev`: time, loops, overlays, staging and editing, in egui.

mod edit;
mod keys;
mod memory;
mod meter;
mod panels;
mod script;
mod shell;
pub mod theme;
mod time;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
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
use time::{Order, Span, Time};

use crate::window::screen::Screen;
use crate::window::tool::{Fitting, Tool};

/// The most that a frame gives to playing a loop's span after an edit.
const REHEARSAL: Duration = Duration::from_millis(20);

/// For this long after the start, a badge says that there is a workbench.
const GREETING: Duration = Duration::from_secs(6);

pub struct Folders {
    pub content: PathBuf,
    pub scenarios: PathBuf,
    /// Where the session is kept.
    pub session: PathBuf,
}

/// What a key, a button or a script asks of the workbench.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Open(bool),
    Time(Order),
    SaveScenario,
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
    shelf: Shelf,
    kept_at: Instant,
}

pub fn fitting(folders: Folders) -> Fitting {
    Box::new(|screen| {
        Ok(Box::new(Workbench {
            is_open: false,
            shell: Shell::new(screen)?,
            panels: Panels::new(folders.content),
            time: Time::default(),
            meter: Meter::default(),
            wishes: vec![Wish::Resume],
            scenarios: folders.scenarios,
            shelf: Shelf::new(folders.session),
            kept_at: Instant::now(),
        }))
    })
}

impl Tool for Workbench {
    fn is_open(&self) -> bool {
        self.is_open
    }

    fn is_busy(&self, game: &Game) -> bool {
        !self.wishes.is_empty() || self.time.is_busy(game)
    }

    fn note_media(&mut self, media: &Media) {
        self.panels.stage.roster.clone_from(&media.roster);
    }

    fn takes(&mut self, event: &Event, screen: &Screen) -> bool {
        let (is_typing, wants_text) = (self.shell.is_typing(), self.shell.game_wants_text);
        if let Some(wish) = keys::wish(event, self.is_open, is_typing, wants_text, &self.time) {
            self.wishes.push(wish);
            return true;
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
        let Self { is_open, shell, panels, time, meter, wishes, .. } = self;
        let mut subject = panels::Subject { time, meter, game, notices, viewpoint: &viewpoint, wishes };
        if *is_open {
            shell.run(screen, |ui| panels.show(ui, &mut subject));
        } else if panels::is_worth_a_badge(time) || shell.age() < GREETING {
            shell.run(screen, |ui| panels::badge(ui, &subject));
        } else {
            shell.rest(screen);
        }
        self.grant_wishes(game, notices);
        if let Err(error) = self.time.rehearse(game, REHEARSAL) {
            complain(&error, notices);
        }
        self.keep_if_due(game).unwrap_or_else(|error| complain(&error, notices));
        self.meter.add(Part::Workbench, began);
    }

    fn add_to(&self, viewpoint: &mut Viewpoint) {
        viewpoint.overlays = self.panels.see.overlays;
        if self.panels.see.shows_ghosts {
            viewpoint.ghosts = self.time.ghosts().to_vec();
        }
    }

    fn paint(&mut self, screen: &Screen) {
        let began = self.meter.add_since_last(Part::Draw);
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
            Wish::Resume => self.resume(game, notices)?,
            Wish::SaveScenario => {
                self.save_scenario(game, notices).context("no scenario is saved")?;
            }
        }
        Ok(())
    }

    fn save_scenario(&mut self, game: &mut Game, notices: &mut Notices) -> Result<PathBuf> {
        let (span, text) = self.time.scenario(game)?;
        let path = self.write_scenario(span, &text)?;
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

    /// Never over another.
    fn write_scenario(&self, span: Span, text: &str) -> Result<PathBuf> {
        let folder = &self.scenarios;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut suffix = String::new();
        for count in 2.. {
            let path = folder.join(format!("ticks_{}_to_{}{suffix}.ron", span.from, span.to));
            match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => suffix = format!("_{count}"),
                written => {
                    return written
                        .with_context(|| format!("cannot write {}", path.display()))
                        .map(|()| path);
                }
            }
        }
        unreachable!("the names do not run out")
    }
}

fn complain(error: &anyhow::Error, notices: &mut Notices) {
    notices.warn(Topic::Workbench, format!("Workbench: {error:#}"));
}
