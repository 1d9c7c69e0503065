//! Plays the past again, by the code and content that it was first played with.

use std::sync::Arc;

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::input::Input;
use paperwick_api::output::Output;

use super::{History, Revision};
use crate::live::carry;

/// Whether a state is the one that was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fidelity {
    #[default]
    Exact,
    /// Its checksum is another, as its code is no longer loaded. The last exact tick is `since`.
    Rebuilt { since: u32 },
}

/// Brings `logic` to `tick`. If it is known to be `at` an earlier tick of that chapter, goes on from there.
pub fn wind(
    logic: &mut dyn Logic,
    history: &History,
    at: Option<u32>,
    tick: u32,
) -> Result<Fidelity, Failure> {
    let chapter = history.chapter(tick).ok_or_else(|| forgotten(tick))?;
    let at = match at.filter(|at| (chapter.tick + 1..=tick).contains(at)) {
        Some(at) => at,
        None => carry::fit(&chapter.saved(), |saved| logic.rewind(saved)).map(|_| chapter.tick)?,
    };
    let (since_snapshot, mut output) = (&chapter.played[..(tick - chapter.tick) as usize], Output::default());
    for played in &since_snapshot[(at - chapter.tick) as usize..] {
        logic.step(&Input { replayed: Some(played.input), ..Input::default() }, &mut output)?;
    }
    Ok(match since_snapshot.last() {
        Some(played) if played.checksum != logic.checksum()? => Fidelity::Rebuilt { since: chapter.tick },
        _ => Fidelity::Exact,
    })
}

fn forgotten(tick: u32) -> Failure {
    Failure::Refused(format!("tick {tick} is not in the history"))
}

/// A session beside the running one.
#[derive(Default)]
pub struct PastSession(Option<Sworn>);

struct Sworn {
    logic: Box<dyn Logic>,
    revision: Arc<Revision>,
    at: Option<u32>,
}

impl PastSession {
    /// Of a session that has `revision` loaded already.
    pub fn of(logic: Box<dyn Logic>, revision: Arc<Revision>) -> Self {
        Self(Some(Sworn { logic, revision, at: None }))
    }

    /// For when the ticks that it has played are no longer the history's.
    pub fn lose_its_place(&mut self) {
        self.0.iter_mut().for_each(|sworn| sworn.at = None);
    }

    /// Gives a session that stands at `tick`. Going on a tick at a time costs only that tick.
    pub fn recall(
        &mut self,
        history: &History,
        tick: u32,
        running: &Revision,
    ) -> Result<(&mut dyn Logic, Fidelity), Failure> {
        let revision = &history.chapter(tick).ok_or_else(|| forgotten(tick))?.revision;
        let sworn = match self.0.take().filter(|sworn| Arc::ptr_eq(&sworn.revision, revision)) {
            Some(sworn) => sworn,
            None => Sworn { logic: revision.open(running)?, revision: revision.clone(), at: None },
        };
        let sworn = self.0.insert(sworn);
        let fidelity = wind(&mut *sworn.logic, history, sworn.at.take(), tick)?;
        sworn.at = Some(tick);
        Ok((&mut *sworn.logic, fidelity))
    }
}
