//! Two tunings that are played in turn, and what differs between them.

mod blind;
pub mod changes;
mod export;
pub mod panel;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use blind::Trial;
use changes::Changes;
use paperwick_app::content::Source;

use super::edit::{Home, Live};

pub const LETTERS: [&str; 2] = ["A", "B"];

/// What a slot can be filled with.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Start,
    WithoutTheMod,
    Revision(String),
    /// The files as they are at this moment.
    Copy,
    /// The files, whatever becomes of them.
    Files,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Fill(usize, Filling),
    Play(usize),
    Swap,
    Blind(bool),
    /// In a blind trial, the one that is being played.
    Prefer,
}

struct Slot {
    title: String,
    /// Without this, the files.
    source: Option<Arc<Source>>,
}

pub struct Compare {
    home: Home,
    start: Arc<Source>,
    slots: [Slot; 2],
    /// The slot that was last played, which holds for as long as nothing is edited.
    auditioned: usize,
    trial: Option<Trial>,
    /// Of the latest trial.
    pub verdict: Option<String>,
    /// With the two contents that they are between.
    changes: Option<([Arc<Source>; 2], Arc<Changes>)>,
    /// As it is being typed.
    revision: String,
}

impl Compare {
    pub fn new(home: Home, start: Arc<Source>) -> Self {
        let slots = [
            Slot { title: "the start".into(), source: Some(start.clone()) },
            Slot { title: "the files".into(), source: None },
        ];
        Self {
            home,
            start,
            slots,
            auditioned: 0,
            trial: None,
            verdict: None,
            changes: None,
            revision: "HEAD".into(),
        }
    }

    /// For a mod that holds nothing but edits, those of earlier days too.
    pub fn begin_without_the_mod(&mut self) {
        if let Ok(slot) = self.filled(Filling::WithoutTheMod, &self.start) {
            self.slots[0] = slot;
        }
    }

    /// `None` if the files are being played, and neither slot follows them.
    pub fn playing(&self, live: &Live) -> Option<usize> {
        if live.game.is_auditioning() {
            Some(self.auditioned)
        } else {
            self.slots.iter().position(|slot| slot.source.is_none())
        }
    }

    pub fn is_blind(&self) -> bool {
        self.trial.is_some()
    }

    /// What to say over the fight, while it is not plainly the files that are played.
    pub fn caption(&self, live: &Live) -> Option<String> {
        let plain = || format!("Playing {}: {}", LETTERS[self.auditioned], self.slots[self.auditioned].title);
        live.game.is_auditioning().then(|| self.trial.as_ref().map_or_else(plain, Trial::caption))
    }

    /// An edit gives the game away, and so ends a trial.
    pub fn follow(&mut self, live: &Live) {
        if !live.game.is_auditioning()
            && let Some(trial) = self.trial.take()
        {
            self.verdict = Some(trial.verdict());
        }
    }

    pub fn obey(&mut self, request: Request, live: &mut Live) -> Result<()> {
        self.follow(live);
        match (request, &mut self.trial) {
            (Request::Swap, Some(trial)) => trial.swap(),
            (Request::Prefer, trial) => trial.as_mut().context("no blind trial is on")?.prefer()?,
            (Request::Blind(true), trial) => {
                let [a, b] = self
                    .slots
                    .each_ref()
                    .map(|slot| slot.source.as_ref().unwrap_or(live.game.newest_source()));
                anyhow::ensure!(!Changes::between(a, b).is_empty(), "A and B are the same");
                (*trial, self.verdict) = (Some(Trial::new(fastrand::Rng::new())), None);
            }
            (Request::Blind(false), _) => return self.end_the_trial(live),
            (_, Some(_)) => anyhow::bail!("end the blind trial first"),
            (Request::Swap, None) => return self.play(usize::from(self.playing(live) == Some(0)), live),
            (Request::Play(slot), None) => return self.play(slot, live),
            (Request::Fill(slot, filling), None) => {
                self.slots[slot] = self.filled(filling, live.game.newest_source())?;
                return if live.game.is_auditioning() { self.play(self.auditioned, live) } else { Ok(()) };
            }
        }
        match self.trial.as_ref().and_then(Trial::slot) {
            // Even if it is the one that runs already, as a swap that cost nothing would tell.
            Some(slot) => {
                let source = self.slots[slot].source.as_ref().unwrap_or(live.game.newest_source()).clone();
                Ok(live.game.audition(Some(&source), live.notices).inspect_err(|_| self.trial = None)?)
            }
            None => self.end_the_trial(live),
        }
    }

    fn end_the_trial(&mut self, live: &mut Live) -> Result<()> {
        self.verdict = self.trial.take().map(|trial| trial.verdict()).or(self.verdict.take());
        self.verdict
            .iter()
            .for_each(|verdict| live.notices.warn(paperwick_app::notices::Topic::Workbench, verdict.clone()));
        Ok(live.game.audition(None, live.notices)?)
    }

    fn play(&mut self, slot: usize, live: &mut Live) -> Result<()> {
        let source = self.slots[slot].source.as_ref();
        live.game
            .audition(source, live.notices)
            .with_context(|| format!("{} cannot be played", LETTERS[slot]))?;
        self.auditioned = slot;
        Ok(())
    }

    fn filled(&self, filling: Filling, files: &Arc<Source>) -> Result<Slot> {
        let (title, source) = match filling {
            Filling::Start => ("the start".into(), Some(self.start.clone())),
            Filling::WithoutTheMod => {
                let others =
                    files.mods().iter().filter(|it| it.path != self.home.folder()).cloned().collect();
                ("without the mod".into(), Some(Arc::new(files.with_mods(others)?)))
            }
            Filling::Revision(revision) => {
                (format!("git's {revision}"), Some(Arc::new(files.at_revision(&revision)?)))
            }
            Filling::Copy => ("a copy of the files".into(), Some(files.clone())),
            Filling::Files => ("the files".into(), None),
        };
        Ok(Slot { title, source })
    }

    /// From A to the files.
    pub fn changes(&mut self, files: &Arc<Source>) -> Result<Arc<Changes>> {
        let ends = [self.slots[0].source.as_ref().unwrap_or(files).clone(), files.clone()];
        let is_current =
            |(known, _): &&([Arc<Source>; 2], _)| known.iter().zip(&ends).all(|(a, b)| Arc::ptr_eq(a, b));
        if let Some((_, changes)) = self.changes.as_ref().filter(is_current) {
            return Ok(changes.clone());
        }
        let changes = Arc::new(Changes::between(&self.home.shown(&ends[0])?, &self.home.shown(&ends[1])?));
        Ok(self.changes.insert((ends, changes)).1.clone())
    }

    /// Gives the new mod's folder, in `folder`.
    pub fn export(&self, files: &Source, folder: &Path) -> Result<PathBuf> {
        let earlier = self.slots[0].source.as_deref().unwrap_or(files);
        export::as_a_mod(&self.home.shown(earlier)?, &self.home.shown(files)?, folder)
    }
}
