//! The running game, whose code and content can be replaced under it.
//!
//! Both take one path: open a new session, restore the old one's save into it, and swap only if all
//! of that worked. What panics afterwards is rolled back the same way.

pub mod carry;
mod draft;
#[cfg(not(target_family = "wasm"))]
mod links;
mod past;

#[cfg(test)]
mod tests;
mod versions;
#[cfg(not(target_family = "wasm"))]
pub mod watch;

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use paperwick_api::Media;
use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, MenuAction};
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_linked::MODULES;
use paperwick_session::boundary::Guarded;
use past::Past;
use versions::{Version, Versions};

use crate::content::Source;
use crate::history::Revision;
use crate::notices::{Notices, Topic};

/// One build of the logic.
pub trait Code: Send + Sync {
    fn session(self: Arc<Self>) -> Box<dyn Logic>;

    /// Copies its libraries into `folder`, and says whether it has any.
    fn keep_in(&self, _folder: &Path) -> io::Result<bool> {
        Ok(false)
    }
}

/// The logic that is linked into this binary.
pub struct Linked;

impl Code for Linked {
    fn session(self: Arc<Self>) -> Box<dyn Logic> {
        Box::new(Guarded::new(MODULES))
    }
}

/// What a watcher has seen.
pub enum Update {
    Content(Result<Source>),
    /// Of files in the content folder that are not read, or not watched.
    Warning(String),
    /// The content as it is, with another word list or other mods.
    Amended(Source),
    /// Something in a mod has been saved. It is the app that reads them.
    Mods,
    Code(Result<Arc<dyn Code>>),
    Building,
    Built(Result<()>),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Health {
    Running,
    /// A step panicked, and there is nothing to roll back to.
    Halted,
    /// So did drawing.
    Blind,
}

pub struct Game {
    logic: Box<dyn Logic>,
    versions: Versions,
    /// Kept up to date, for when the state is lost.
    start: Start,
    in_match: bool,
    health: Health,
    new_media: Option<Media>,
    past: Past,
    /// Others are playing the match too, so its past cannot be gone back to.
    pub is_shared: bool,
}

impl Game {
    pub fn start(code: Arc<dyn Code>, source: Source, start: Start) -> Result<Self> {
        let mut logic = code.clone().session();
        let media = logic.load(&source.files).and_then(|media| logic.start(&start).map(|()| media));
        let new_media = Some(media.map_err(|failure| explain(&failure, &source))?);
        let past = Past::new(Revision::new(&code, &source.files, None));
        let (versions, in_match) = (Versions::new(code, source), start.setup.is_some());
        Ok(Self {
            logic,
            versions,
            start,
            in_match,
            health: Health::Running,
            new_media,
            past,
            is_shared: false,
        })
    }

    /// Starts over with another profile. For before the first tick.
    pub fn begin_with(&mut self, profile: &Profile) -> Result<()> {
        self.start.profile = profile.clone();
        self.logic.start(&self.start).map_err(|failure| anyhow!("the game cannot start: {failure:?}"))
    }

    /// The latest content to arrive, whether or not it runs.
    pub fn newest_source(&self) -> &Arc<Source> {
        self.versions.newest_source()
    }

    pub fn logic(&mut self) -> &mut dyn Logic {
        &mut *self.logic
    }

    /// Whether its code is another than the program started with.
    pub fn is_rebuilt(&self) -> bool {
        self.versions.running().is_rebuilt()
    }

    /// Of the latest match.
    pub fn setup(&self) -> Option<&MatchSetup> {
        self.start.setup.as_ref()
    }

    /// The shapes and sounds, once after the start and once after each swap.
    pub fn take_new_media(&mut self) -> Option<Media> {
        self.new_media.take()
    }

    pub fn update(&mut self, update: Update, notices: &mut Notices) {
        match update {
            Update::Content(read) => {
                match read.and_then(|it| it.in_place_of(self.versions.newest_source())) {
                    Ok(source) => {
                        notices.clear(Topic::Folder);
                        self.update(Update::Amended(source), notices);
                    }
                    Err(error) => notices.fault(Topic::Folder, format!("Not reloaded: {error:#}")),
                }
            }
            Update::Mods => {}
            Update::Warning(text) => notices.warn(Topic::Saves, text),
            Update::Amended(source) => {
                if self.versions.offer_source(source) {
                    self.catch_up(notices);
                }
            }
            Update::Code(Ok(code)) => {
                notices.clear(Topic::Library);
                self.versions.offer_code(code);
                self.catch_up(notices);
            }
            Update::Code(Err(error)) => notices.fault(Topic::Library, format!("Not reloaded: {error:#}")),
            Update::Building => {
                notices.clear(Topic::Progress);
                notices.pending(Topic::Building, "Building...");
            }
            Update::Built(Ok(())) => {
                notices.clear(Topic::Building);
                notices.clear(Topic::Build);
            }
            Update::Built(Err(error)) => {
                notices.clear(Topic::Building);
                notices.fault(
                    Topic::Build,
                    format!("The build failed, so the last good code runs on.\n{error:#}"),
                );
            }
        }
    }

    /// Says whether the game advanced. A tick that panics is played again by the version before.
    pub fn step(&mut self, input: &Input, output: &mut Output, notices: &mut Notices) -> bool {
        if self.health != Health::Running && input.menu.actions.contains(&MenuAction::Confirm) {
            if self.logic.start(&self.restart()).is_ok() {
                self.health = Health::Running;
                self.past.start_over();
                notices.clear(Topic::Panic);
            }
            return false;
        }
        while self.health == Health::Running {
            match self.logic.step(input, output) {
                Ok(()) => {
                    self.follow(output);
                    self.remember(output);
                    return true;
                }
                Err(failure) => self.roll_back(&failure, Some(input), notices),
            }
        }
        false
    }

    pub fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList, notices: &mut Notices) {
        while self.health != Health::Blind {
            match self.logic.view(viewpoint, list) {
                Ok(()) => return,
                Err(failure) => self.roll_back(&failure, None, notices),
            }
        }
        list.clear();
    }

    fn follow(&mut self, output: &Output) {
        self.in_match = !self.is_shared && (output.played.is_some() || output.music.paused);
        if let Some(setup) = &output.began {
            self.start.setup = Some(setup.clone());
        }
        if let Some(profile) = &output.profile {
            self.start.profile = (**profile).clone();
        }
    }

    fn restart(&self) -> Start {
        Start { setup: self.start.setup.clone().filter(|_| self.in_match), ..self.start.clone() }
    }

    /// Swaps in as much of the newest code and content as will work.
    fn catch_up(&mut self, notices: &mut Notices) {
        for version in self.versions.candidates() {
            let is_newest = self.versions.is_newest(&version);
            match self.swap(&version, notices) {
                Ok(()) => {
                    notices
                        .brief(Topic::Progress, format!("Reloaded the {}", self.versions.advance(version)));
                    if is_newest {
                        notices.clear(Topic::Refused);
                        notices.clear(Topic::Panic);
                    }
                    return;
                }
                Err(failure) if is_newest => {
                    notices.clear(Topic::Progress);
                    notices.fault(
                        Topic::Refused,
                        format!("Not reloaded: {}", explain(&failure, &version.source)),
                    );
                }
                Err(_) => {}
            }
        }
    }

    /// `input` is that of the step that failed. With none, it was drawing that did.
    fn roll_back(&mut self, failure: &Failure, input: Option<&Input>, notices: &mut Notices) {
        if let Failure::Panic(cause) | Failure::Fault(cause) = failure {
            self.report_panic(cause, input, notices);
        }
        let cause = explain(failure, &self.versions.blame().source);
        while let Some(version) = self.versions.fallback() {
            if self.swap(&version, notices).is_ok() {
                let part = self.versions.retreat(version);
                notices.clear(Topic::Progress);
                notices.fault(Topic::Panic, format!("Rolled back to the last good {part}: {cause}"));
                return self.catch_up(notices);
            }
        }
        self.health = if input.is_some() { Health::Halted } else { Health::Blind };
        notices.fault(Topic::Panic, format!("The game has stopped: {cause}\nEnter or A starts it again."));
    }

    /// Changes nothing unless it succeeds.
    fn swap(&mut self, version: &Version, notices: &mut Notices) -> Result<(), Failure> {
        let mut logic = version.code.clone().session();
        let media = logic.load(&version.source.files)?;
        match carry::over(&mut *self.logic, &mut *logic) {
            Ok(changes) => changes.into_iter().for_each(|changes| notices.warn(Topic::Restart, changes)),
            // New code that fails on the way in is refused, and costs nothing.
            Err(fault @ (Failure::Panic(_) | Failure::Fault(_))) => return Err(fault),
            Err(misfit) => {
                logic.start(&self.restart())?;
                self.past.start_over();
                let cause = explain(&misfit, &version.source);
                notices.warn(Topic::Restart, format!("Restarted, because the state no longer fits: {cause}"));
            }
        }
        let revision = Revision::new(&version.code, &version.source.files, Some(&self.past.revision));
        self.past.swap(revision, std::mem::replace(&mut self.logic, logic));
        (self.health, self.new_media) = (Health::Running, Some(media));
        Ok(())
    }
}

fn explain(failure: &Failure, source: &Source) -> anyhow::Error {
    match failure {
        Failure::Content(problems) => source.explain(problems),
        other => other.clone().into(),
    }
}
