//! Merges a game's steps into the four files, and tells the game what is there.

use std::io;
use std::sync::mpsc::Sender;

use paperwick_api::profile::Profile;
use serde::{Deserialize, Serialize};

use super::disk::Disk;
use super::file::SaveFile;

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub before: Profile,
    pub after: Profile,
}

pub enum Report {
    Warning(String),
    /// The profile as the game should have it, once this many steps are merged.
    Stored {
        steps: u64,
        profile: Box<Profile>,
    },
}

#[derive(Clone)]
pub struct Writer {
    files: [SaveFile; 4],
    /// By file: the game began without it, and has yet to take it up.
    was_missed: [bool; 4],
    /// The game's, after its latest step.
    latest: Profile,
    steps: u64,
    report: Sender<Report>,
    /// So that a full disk is reported once, and not at every step of a slider.
    last_failure: Option<String>,
}

impl Writer {
    pub fn new(files: [SaveFile; 4], latest: Profile, report: Sender<Report>) -> Self {
        let was_missed = files.each_ref().map(|file| !file.has_been_read());
        Self { files, was_missed, latest, steps: 0, report, last_failure: None }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn is_settled(&self) -> bool {
        self.files.iter().all(|file| file.is_settled)
    }

    /// Of this game's own.
    pub fn count(&mut self, step: &Step) {
        self.latest.clone_from(&step.after);
        self.steps += 1;
    }

    pub fn note(&mut self, Step { before, after }: &Step) {
        self.files.iter_mut().for_each(|file| file.note(before, after));
    }

    /// No other game may write meanwhile.
    pub fn merge(&mut self, disk: &impl Disk) -> io::Result<()> {
        // One file's trouble must not keep the others from being saved.
        self.files.each_mut().map(|file| file.sync(disk)).into_iter().collect()
    }

    /// `failure` says where the merge could not be saved, and why.
    pub fn report(&mut self, failure: Option<String>) {
        self.warn(failure);
        let stored = Report::Stored { steps: self.steps, profile: Box::new(self.stored()) };
        let _ = self.report.send(stored);
    }

    pub fn warn(&mut self, failure: Option<String>) {
        let mut warnings: Vec<_> = self.files.iter_mut().flat_map(|file| file.warnings.drain(..)).collect();
        if let Some(cause) = failure.as_ref().filter(|_| failure != self.last_failure) {
            warnings.push(format!("Cannot save {cause}. Earlier saves are unharmed."));
        }
        self.last_failure = failure;
        warnings.into_iter().for_each(|warning| _ = self.report.send(Report::Warning(warning)));
    }

    /// Goes on from a copy of itself that has merged, with the steps that have been counted here since.
    pub fn take_files_of(&mut self, copy: Self) {
        (self.files, self.was_missed, self.last_failure) = (copy.files, copy.was_missed, copy.last_failure);
    }

    /// Another game's choices are not passed on: its fullscreen would become this window's too.
    fn stored(&mut self) -> Profile {
        let mut profile = self.latest.clone();
        for (file, was_missed) in self.files.iter().zip(&mut self.was_missed) {
            if file.part.is_earned() || *was_missed {
                file.recall(&mut profile);
            }
            *was_missed &= !file.is_settled || file.part.value(&profile) != file.part.value(&self.latest);
        }
        profile
    }
}
