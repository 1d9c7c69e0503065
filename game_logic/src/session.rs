//! The whole game as the host drives it.

use crate::report::Report;
use crate::{cues, figure, menus};
use paperwick_api::Media;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::event::Checksum;
use paperwick_api::id::{ArenaId, CueId, KindId};
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_api::source::{Problem, SourceFile};
use paperwick_api::take::Ghost;
use paperwick_content::Content;
use paperwick_state::State;

/// Content and the state that plays by it.
///
/// New content and new code arrive the same way: open a new session and `restore` into it what the
/// old one `save`s. The old one is untouched until that has worked.
#[derive(Clone, Debug)]
pub struct Session {
    pub content: Content,
    pub state: State,
    report: Report,
}

/// Loads content, and checks that it has all that the code refers to.
pub fn load_content(files: &[SourceFile]) -> Result<Content, Vec<Problem>> {
    Content::load(files, &|loader| {
        let usual = MatchSetup::default();
        loader.require::<KindId>(&[&usual.fighter]);
        loader.require::<ArenaId>(&[&usual.arena]);
        loader.require::<CueId>(cues::NAMES);
        loader.require::<CueId>(crate::modes::inkroad::cue::NAMES);
        figure::require(loader);
        menus::require(loader);
    })
}

impl Session {
    /// Must be followed by [`Self::start`] or [`Self::restore`].
    pub fn open(files: &[SourceFile]) -> Result<Self, Vec<Problem>> {
        load_content(files).map(Self::new)
    }

    pub fn new(content: Content) -> Self {
        Self { content, state: State::default(), report: Report::default() }
    }

    pub fn media(&self) -> Media {
        self.content.media()
    }

    /// Opens the title screen or a match. Fails if the content lacks what the set-up names.
    pub fn start(&mut self, start: &Start) -> Result<(), String> {
        self.state = menus::start(start, &self.content)?;
        Ok(())
    }

    pub fn step(&mut self, input: &Input, output: &mut Output) {
        output.clear();
        menus::step(&mut self.state, &self.content, input, &mut self.report, output);
    }

    pub fn view(&self, viewpoint: &Viewpoint, list: &mut DrawList) {
        list.clear();
        menus::draw(&self.state, &self.content, viewpoint, list);
    }

    /// Of the match, if one is on.
    pub fn checksum(&self) -> Option<Checksum> {
        self.state.run.as_ref().map(|run| run.fight.checksum())
    }

    pub fn save(&self) -> Vec<u8> {
        self.state.to_bytes()
    }

    /// Takes over a saved state, which other code and other content may have made.
    ///
    /// Fails, and changes nothing, if its match cannot go on.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let mut state = State::from_bytes(saved)?;
        if let Some(run) = &mut state.run {
            crate::reconcile::reconcile(&mut run.fight, &self.content)?;
        }
        self.state = state;
        Ok(())
    }

    /// Goes back to a saved moment of the match. What was earned or set since is kept, and the match
    /// no longer counts for the records.
    pub fn rewind(&mut self, saved: &[u8]) -> Result<(), String> {
        let profile = self.state.profile.clone();
        self.restore(saved)?;
        let menus = &mut self.state.menus;
        (menus.pages, menus.leaving, menus.veil) = (Vec::new(), None, 0.0);
        (menus.attempt.counts, menus.attempt.in_earnest) = (false, false);
        self.state.profile = profile;
        Ok(())
    }

    pub fn dismiss_bot(&mut self) {
        if let Some(run) = &mut self.state.run {
            (run.bot, run.setup.bot) = (None, None);
        }
    }

    pub fn ghosts(&self) -> Vec<Ghost> {
        self.state.run.as_ref().map_or_else(Vec::new, |run| figure::ghosts(run, &self.content))
    }
}
