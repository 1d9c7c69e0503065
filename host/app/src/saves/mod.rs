//! The four save files. A thread of their own merges each change into them, under a lock.
//!
//! Nothing here fails. Whatever goes wrong becomes a warning for the player, and play goes on.

mod change;
mod disk;
mod document;
mod file;
#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(test)]
mod interleaved;
mod merge;
mod migrate;
mod part;
mod reading;
mod salvage;
mod tab;
#[cfg(test)]
mod tests;
pub mod transfer;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use disk::Disk;
use file::SaveFile;
#[cfg(not(target_family = "wasm"))]
pub use folder::{folder, peek};
use paperwick_api::profile::Profile;
use part::Part;
pub use tab::{Files, Tab};
use writer::{Report, Step, Writer};

/// Writes the profile's changes to disk. Dropping it waits for the last of them.
pub struct Saves {
    folder: Option<PathBuf>,
    steps: Option<Sender<Step>>,
    writer: Option<JoinHandle<()>>,
    reports: Receiver<Report>,
    warnings: Vec<String>,
    /// The profile that the game has, which its next change is a step from.
    known: Profile,
    steps_sent: u64,
    /// What is on disk, while that differs from `known` and holds every step.
    stored: Option<Box<Profile>>,
    /// What has been imported, which the game and the disk may not have yet.
    imported: Profile,
    /// The player has chosen no settings yet.
    pub is_first_launch: bool,
}

impl Saves {
    /// Reads the profile. It is for the caller to have the writer take the steps.
    fn read(disk: &impl Disk, folder: Option<PathBuf>) -> (Self, Writer, Receiver<Step>) {
        let ((report, reports), (send, steps)) = (channel(), channel());
        let mut known = Profile::default();
        let files = Part::ALL.map(|part| SaveFile::open(disk, part, &mut known));
        let has_settings = !matches!(disk.read(Part::Settings.file_name()), Ok(None));
        let writer = Writer::new(files, known.clone(), report);
        let saves = Self {
            folder,
            steps: Some(send),
            writer: None,
            reports,
            warnings: Vec::new(),
            is_first_launch: !has_settings && known.settings == Default::default(),
            known,
            steps_sent: 0,
            stored: None,
            imported: Profile::default(),
        };
        (saves, writer, steps)
    }

    pub fn profile(&self) -> &Profile {
        &self.known
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Returns at once. Only the files that this profile changes are written.
    pub fn save(&mut self, profile: &Profile) {
        let before = std::mem::replace(&mut self.known, profile.clone());
        self.take_step(Step { before, after: profile.clone() });
    }

    fn take_step(&mut self, step: Step) {
        self.steps_sent += 1;
        self.stored = None;
        if let Some(steps) = &self.steps {
            let _ = steps.send(step);
        }
    }

    /// Adds what `other` has earned, and its choices where none have been made here. The game is then offered the result.
    pub fn import(&mut self, other: &Profile) {
        let before = transfer::joined(self.whole(), &self.imported);
        self.imported = transfer::joined(&self.imported, other);
        self.take_step(Step { after: transfer::joined(&before, other), before });
    }

    /// The profile with what the game has yet to take up, which it does only between runs.
    pub fn whole(&self) -> &Profile {
        self.stored.as_deref().unwrap_or(&self.known)
    }

    /// Has the files read again, as when the player comes back from another game.
    pub fn look_again(&mut self) {
        self.save(&self.known.clone());
    }

    /// The profile with what others have saved, if that is news to the game.
    pub fn stored(&self) -> Option<Box<Profile>> {
        self.stored.clone()
    }

    /// The game has taken what [`Self::stored`] last gave.
    pub fn note_taken(&mut self) {
        if let Some(stored) = self.stored.take() {
            self.known = *stored;
        }
    }

    /// Hears the writer, and gives what the player has yet to be told. Cheap enough for every frame.
    pub fn poll(&mut self) -> Vec<String> {
        for report in self.reports.try_iter() {
            match report {
                Report::Warning(warning) => self.warnings.push(warning),
                Report::Stored { steps, profile } if steps == self.steps_sent => {
                    self.stored = (*profile != self.known).then_some(profile);
                }
                Report::Stored { .. } => {}
            }
        }
        std::mem::take(&mut self.warnings)
    }

    /// Waits until all is written, and gives the last warnings.
    pub fn close(mut self) -> Vec<String> {
        self.flush();
        self.poll()
    }

    fn flush(&mut self) {
        self.steps = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}
