//! The thread that saves, so that a slow disk never holds up a frame.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use paperwick_api::profile::Profile;

use super::disk::Folder;
use super::file::SaveFile;

/// Between tries at a file that cannot be read or written.
const RETRY: Duration = Duration::from_secs(2);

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

pub struct Writer {
    folder: Folder,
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
    pub fn new(folder: Folder, files: [SaveFile; 4], latest: Profile, report: Sender<Report>) -> Self {
        let was_missed = files.each_ref().map(|file| !file.has_been_read());
        Self { folder, files, was_missed, latest, steps: 0, report, last_failure: None }
    }

    pub fn run(mut self, steps: &Receiver<Step>) {
        loop {
            self.sync();
            let is_settled = self.files.iter().all(|file| file.is_settled);
            match steps.recv_timeout(if is_settled { Duration::MAX } else { RETRY }) {
                Ok(step) => [step].into_iter().chain(steps.try_iter()).for_each(|step| self.note(step)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if is_settled => return,
                // What failed is still owed, and there may be room for it by now.
                Err(RecvTimeoutError::Disconnected) => return self.sync(),
            }
        }
    }

    fn note(&mut self, Step { before, after }: Step) {
        self.files.iter_mut().for_each(|file| file.note(&before, &after));
        self.latest = after;
        self.steps += 1;
    }

    fn sync(&mut self) {
        let synced = self.folder.lock().and_then(|_lock| {
            // One file's trouble must not keep the others from being saved.
            let results = self.files.each_mut().map(|file| file.sync(&self.folder));
            results.into_iter().collect::<std::io::Result<()>>()
        });
        let mut warnings: Vec<_> = self.files.iter_mut().flat_map(|file| file.warnings.drain(..)).collect();
        let failure = synced.err().map(|error| error.to_string());
        if let Some(cause) = failure.as_ref().filter(|_| failure != self.last_failure) {
            let folder = self.folder.0.display();
            warnings.push(format!("Cannot save in {folder}: {cause}. Earlier saves are unharmed."));
        }
        self.last_failure = failure;
        let stored = Report::Stored { steps: self.steps, profile: Box::new(self.stored()) };
        for report in warnings.into_iter().map(Report::Warning).chain([stored]) {
            let _ = self.report.send(report);
        }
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
