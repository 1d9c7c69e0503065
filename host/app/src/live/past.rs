//! The running game's history: going back into it, and the replay that a panic leaves.
use std::path::{Path, PathBuf};
use std::sync::Arc;

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::input::{Input, MatchInput};
use paperwick_api::output::Output;
use paperwick_api::time::TICKS_PER_SECOND;
use serde_json::Value;

use super::{Game, Health, carry};
use crate::history::{Fidelity, History, PastSession, Resumed, Revision, wind};
use crate::notices::{Notices, Topic};
use crate::recording::panic::{self, Panic};

/// How much of the match a panic's replay shows.
const LEAD_UP: u32 = 30 * TICKS_PER_SECOND;

pub struct Past {
    pub history: History,
    /// What is running. Each swap makes a new one.
    pub revision: Arc<Revision>,
    pub past_session: PastSession,
    /// Whether the state is the one that the history ends in.
    pub is_present: bool,
    /// How often the game has started over, because its state was lost.
    pub restarts: u32,
    /// Where a panic's replay goes.
    pub panics: Option<PathBuf>,
    retired: Option<PastSession>,
}

impl Past {
    pub fn new(revision: Arc<Revision>) -> Self {
        let (history, past_session) = Default::default();
        Self { history, revision, past_session, is_present: true, restarts: 0, panics: None, retired: None }
    }

    /// The session that is replaced stays on as the past session of what it played, and keeps its code loaded.
    pub(super) fn swap(&mut self, revision: Arc<Revision>, replaced: Box<dyn Logic>) {
        let old = std::mem::replace(&mut self.revision, revision);
        let latest = self.history.ticks().and_then(|ticks| self.history.chapter(*ticks.end()));
        if latest.is_some_and(|chapter| Arc::ptr_eq(&chapter.revision, &old)) {
            self.retired = Some(std::mem::replace(&mut self.past_session, PastSession::of(replaced, old)));
        }
    }

    pub(super) fn start_over(&mut self) {
        (self.history, self.past_session, self.is_present) =
            (History::default(), PastSession::default(), true);
        self.restarts += 1;
    }
}

impl Game {
    pub fn history(&self) -> &History {
        &self.past.history
    }

    pub fn revision(&self) -> &Arc<Revision> {
        &self.past.revision
    }

    pub fn restarts(&self) -> u32 {
        self.past.restarts
    }

    pub fn keep_panics_in(&mut self, folder: Option<PathBuf>) {
        self.past.panics = folder;
    }

    fn may_go_back(&self) -> Result<(), Failure> {
        if self.is_shared {
            Err(Failure::Refused("an online match goes only forwards".into()))
        } else {
            Ok(())
        }
    }

    /// Frees the session that has been replaced, which takes too long to do before the frame that shows a reload.
    pub fn tidy(&mut self) {
        self.past.retired = None;
    }

    /// The state is about to be replaced by another's, so the ticks so far do not lead to the next.
    pub fn break_off(&mut self) {
        self.past.history = History::default();
    }

    /// Records the latest ticks in `folder`, and gives the file's path.
    pub fn record_lead_up(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let lead_up = self.past.history.lead_up(&self.past.revision, LEAD_UP);
        panic::write_lead_up(
            folder,
            &self.start.setup.clone().unwrap_or_default(),
            self.running_source(),
            &lead_up,
        )
    }

    /// Shows `tick` of the history as it was played, whatever has been reloaded since.
    pub fn seek(&mut self, tick: u32) -> Result<Fidelity, Failure> {
        self.may_go_back()?;
        let Past { history, revision, past_session, is_present, .. } = &mut self.past;
        *is_present = false;
        let fidelity = if history
            .chapter(tick)
            .is_none_or(|it| it.tick == tick || Arc::ptr_eq(&it.revision, revision))
        {
            wind(&mut *self.logic, history, None, tick)?
        } else {
            let (then, fidelity) = past_session.recall(history, tick, revision)?;
            carry::fit(&then.save()?, |saved| self.logic.rewind(saved))?;
            fidelity
        };
        self.health = Health::Running;
        Ok(fidelity)
    }

    /// Shows `tick` of a take that the running revision played.
    pub fn seek_in(&mut self, take: &History, tick: u32) -> Result<(), Failure> {
        self.may_go_back()?;
        self.past.is_present = false;
        wind(&mut *self.logic, take, None, tick)?;
        self.health = Health::Running;
        Ok(())
    }

    /// A session that stands at `tick` of the history. The game itself stays where it is.
    pub fn recall(&mut self, tick: u32) -> Result<&mut dyn Logic, Failure> {
        let Past { history, revision, past_session, .. } = &mut self.past;
        past_session.recall(history, tick, revision).map(|(then, _)| then)
    }

    /// Takes up a session that an earlier process left. The profile stays as it is on disk now.
    pub fn resume(&mut self, left: Resumed, notices: &mut Notices) -> Result<(), Failure> {
        let parse = |saved: &[u8]| {
            serde_json::from_slice::<Value>(saved).map_err(|it| Failure::Refused(it.to_string()))
        };
        let mut state = parse(&left.state)?;
        state["profile"] = parse(&self.logic.save()?)?["profile"].take();
        let changes = carry::restore(state.to_string().as_bytes(), &mut *self.logic)?;
        changes.into_iter().for_each(|changes| notices.warn(Topic::Restart, changes));
        self.start.setup = left.setup;
        self.past.history = left.history;
        Ok(())
    }

    /// Plays a tick that was played before.
    pub fn replay(&mut self, input: MatchInput, output: &mut Output, notices: &mut Notices) -> bool {
        self.step(&Input { replayed: Some(input), ..Input::default() }, output, notices)
    }

    /// Goes back to the state that was saved before the first seek.
    pub fn return_to(&mut self, present: &[u8]) -> Result<(), Failure> {
        self.past.is_present = true;
        carry::fit(present, |saved| self.logic.restore(saved)).map(drop).inspect_err(|_| self.start_again())
    }

    /// Makes the state on show, which is `tick` of the history or of a `take`, the present.
    pub fn go_on_from(&mut self, tick: u32, take: Option<&History>) {
        take.into_iter().for_each(|take| self.past.history.splice(take));
        self.past.history.cut_after(tick);
        self.past.is_present = true;
        self.past.past_session.lose_its_place();
    }

    /// Makes a saved state the present, with no past.
    pub fn begin_in(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.may_go_back()?;
        carry::fit(saved, |saved| self.logic.rewind(saved))?;
        self.past.history = History::default();
        self.go_on_as_it_is()
    }

    /// Makes one the present, after the ticks of the history that came before it.
    pub fn go_on_in(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.may_go_back()?;
        self.logic.rewind(saved)?;
        self.go_on_as_it_is()
    }

    fn go_on_as_it_is(&mut self) -> Result<(), Failure> {
        (self.past.is_present, self.health) = (true, Health::Running);
        self.past.past_session.lose_its_place();
        if let Some(played) = self.logic.look()?.and_then(|look| look.tick.0.checked_sub(1)) {
            self.past.history.splice(&History::begin(played, &mut *self.logic, &self.past.revision)?);
        }
        Ok(())
    }

    fn start_again(&mut self) {
        // If even this fails, the state on show plays on.
        let _ = self.logic.start(&self.restart());
        self.past.start_over();
    }

    pub(super) fn remember(&mut self, output: &Output) {
        let Past { history, revision, past_session, is_present, .. } = &mut self.past;
        if output.began.is_some() {
            past_session.lose_its_place();
        }
        if *is_present && history.record(&mut *self.logic, output, revision).is_err() {
            // A history with a hole in it would show the wrong ticks.
            *history = History::default();
        }
    }

    /// Writes a replay that ends in the state as it is, and then gives it `input`, or else draws it.
    pub fn report_panic(&mut self, cause: &str, input: Option<&Input>, notices: &mut Notices) {
        let (Some(folder), Ok(state)) = (&self.past.panics, self.logic.save()) else { return };
        let Past { history, revision, is_present, .. } = &self.past;
        let lead_up = if *is_present { history.lead_up(revision, LEAD_UP) } else { Vec::new() };
        let (setup, version) = (self.start.setup.clone().unwrap_or_default(), self.versions.running());
        let panic = Panic {
            cause: cause.into(),
            state: String::from_utf8_lossy(&state).into(),
            input: input.cloned(),
        };
        let text = match panic::write(
            folder,
            &setup,
            &version.source,
            version.is_rebuilt().then_some(&*version.code),
            &lead_up,
            &panic,
        ) {
            Ok(command) => format!("This repeats the panic: {command}"),
            Err(error) => format!("The panic's replay is not saved: {error:#}"),
        };
        notices.warn(Topic::Recording, text);
    }
}
