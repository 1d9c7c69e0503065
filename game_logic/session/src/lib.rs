//! The whole game as the host drives it. It reaches the other modules only through their tables.

pub mod boundary;
mod export;
pub mod frame_data;
mod handles;
mod look;
mod matches;
mod netplay;
pub mod run;
pub mod scenario;

pub use matches::Match;
use paperwick_api::Media;
use paperwick_api::boundary::Failure;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::event::Checksum;
use paperwick_api::id::{ArenaId, ContentId, KindId};
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_api::source::{Problem, SourceFile};
use paperwick_api::take::Ghost;
use paperwick_content::Content;
use paperwick_query::modules::{Frame, Modules};
use paperwick_query::report::Report;
use paperwick_state::State;
use paperwick_state::fight::Fight;

/// Content and the state that plays by it.
///
/// New content and new code arrive the same way: open a new session and `restore` into it what the
/// old one `save`s. The old one is untouched until that has worked.
#[derive(Clone, Debug)]
pub struct Session {
    pub content: Content,
    pub state: State,
    pub modules: Modules,
    report: Report,
    foresight: netplay::Foresight,
}

/// Loads content, and checks that it has all that the code refers to.
pub fn load_content(files: &[SourceFile], modules: &Modules) -> Result<Content, Vec<Problem>> {
    Content::load(files, &|loader| {
        let usual = MatchSetup::default();
        loader.require(KindId::KIND, &[&usual.fighter]);
        loader.require(ArenaId::KIND, &[&usual.arena]);
        modules.needs().for_each(|need| loader.require(need.kind, need.names));
    })
}

impl Session {
    /// Must be followed by [`Self::start`] or [`Self::restore`].
    pub fn open(files: &[SourceFile], modules: Modules) -> Result<Self, Vec<Problem>> {
        load_content(files, &modules).map(|content| Self::new(content, modules))
    }

    pub fn new(content: Content, modules: Modules) -> Self {
        Self {
            content,
            modules,
            state: State::default(),
            report: Report { explains: true, ..Report::default() },
            foresight: netplay::Foresight::default(),
        }
    }

    pub fn media(&self) -> Media {
        self.content.media()
    }

    /// Opens the title screen or a match. Fails if the content lacks what the set-up names.
    pub fn start(&mut self, start: &Start) -> Result<(), String> {
        self.state = (self.modules.ui.start)(start, &self.content, &self.modules)?;
        Ok(())
    }

    pub fn step(&mut self, input: &Input, output: &mut Output) {
        output.clear();
        let Self { content, state, modules, report, foresight } = self;
        let frame = &mut Frame { state, content, modules, input, output };
        if let Some(beat) = &input.beat {
            foresight.follow(beat, frame, report);
            return (modules.ui.close)(frame);
        }
        let played = (modules.ui.open)(frame);
        if frame.state.netplay.is_some() {
            foresight.intend(played.unwrap_or_default(), frame);
        } else if let Some(mut played) = played
            && let Some(run) = &mut frame.state.run
        {
            if input.replayed.is_none() {
                run::let_bot_play(run, content, modules, &mut played);
            }
            if run.fight.over {
                report.clear();
            } else {
                run::step(run, content, modules, &played, report, frame.output);
            }
            // On one machine no input comes late, so a tick is confirmed as soon as it is played.
            (modules.ui.confirm)(frame, &played, report);
        }
        (modules.ui.close)(frame);
    }

    /// The open rules that fired in the latest tick of the match.
    pub fn fired(&self) -> &[paperwick_state::open::Fired] {
        &self.report.fired
    }

    pub fn view(&self, viewpoint: &Viewpoint, list: &mut DrawList) {
        list.clear();
        (self.modules.ui.draw)(&self.state, &self.content, &self.modules, viewpoint, list);
    }

    /// Of the match, if one is on.
    pub fn checksum(&self) -> Option<Checksum> {
        self.state.fight().map(Fight::checksum)
    }

    pub fn save(&self) -> Vec<u8> {
        self.state.to_bytes()
    }

    /// Takes over a saved state, which other code and other content may have made.
    ///
    /// Fails, and changes nothing, if its match cannot go on.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.adopt(State::from_bytes(saved)?)
    }

    fn adopt(&mut self, mut state: State) -> Result<(), Failure> {
        if let Some(run) = &mut state.run {
            run::reconcile(run, &self.content, &self.modules).map_err(Failure::Refused)?;
        }
        if let Some(netplay) = &mut state.netplay {
            (self.modules.rules.reconcile)(&mut netplay.confirmed, &self.content)
                .map_err(Failure::Refused)?;
        }
        self.state = state;
        self.foresight = netplay::Foresight::default();
        Ok(())
    }

    /// Goes back to a saved moment of the match. What was earned or set since is kept, and the match
    /// no longer counts for the records.
    pub fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure> {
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
        self.state.run.as_ref().map_or_else(Vec::new, |run| (self.modules.view.ghosts)(run, &self.content))
    }
}
