//! The four save files. A thread of their own merges each change into them, under a lock.
//!
//! Nothing here fails. Whatever goes wrong becomes a warning for the player, and play goes on.

mod change;
mod disk;
mod document;
mod file;
#[cfg(test)]
mod interleaved;
mod merge;
mod migrate;
mod part;
mod reading;
mod salvage;
#[cfg(test)]
mod tests;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use disk::Folder;
use file::SaveFile;
use paperwick_api::profile::Profile;
use part::Part;
use writer::{Report, Step, Writer};

/// Writes the profile's changes to disk. Dropping it waits for the last of them.
pub struct Saves {
    folder: Option<PathBuf>,
    writer: Option<(Sender<Step>, JoinHandle<()>)>,
    reports: Receiver<Report>,
    warnings: Vec<String>,
    /// The profile that the game has, which its next change is a step from.
    known: Profile,
    steps_sent: u64,
    /// What is on disk, while that differs from `known` and holds every step.
    stored: Option<Box<Profile>>,
    /// The player has chosen no settings yet.
    pub is_first_launch: bool,
}

/// `data_dir` if there is one, or else the platform's folder for this user's game data.
pub fn folder(data_dir: Option<&Path>) -> Option<PathBuf> {
    let platform =
        || directories::ProjectDirs::from("", "", "Paperwick").map(|dirs| dirs.data_dir().to_owned());
    data_dir.map(Path::to_owned).or_else(platform)
}

/// The profile in `folder` and what is wrong with it, for commands that must never write.
pub fn peek(folder: &Path) -> (Profile, Vec<String>) {
    let folder = Folder(folder.to_owned());
    let mut profile = Profile::default();
    let faults =
        Part::ALL.iter().flat_map(|&part| SaveFile::open(&folder, part, &mut profile).warnings).collect();
    (profile, faults)
}

impl Saves {
    /// Reads the profile, and starts to mend any file that is damaged or missing.
    pub fn open(data_dir: Option<&Path>) -> (Self, Profile) {
        let (report, reports) = channel();
        let mut saves = Self {
            folder: folder(data_dir),
            writer: None,
            reports,
            warnings: Vec::new(),
            known: Profile::default(),
            steps_sent: 0,
            stored: None,
            is_first_launch: true,
        };
        match saves.folder.clone() {
            Some(folder) => saves.begin_writing(Folder(folder), report),
            None => saves
                .warnings
                .push("This user has no home folder, so nothing is saved. Name one with --data-dir.".into()),
        }
        let profile = saves.known.clone();
        (saves, profile)
    }

    fn begin_writing(&mut self, folder: Folder, report: Sender<Report>) {
        let files = Part::ALL.map(|part| SaveFile::open(&folder, part, &mut self.known));
        let has_settings = folder.0.join(Part::Settings.file_name()).exists();
        self.is_first_launch = !has_settings && self.known.settings == Default::default();
        let writer = Writer::new(folder, files, self.known.clone(), report);
        let (send, steps) = channel();
        match thread::Builder::new().name("saves".into()).spawn(move || writer.run(&steps)) {
            Ok(thread) => self.writer = Some((send, thread)),
            Err(error) => self.warnings.push(format!("Nothing can be saved: {error}.")),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Returns at once. Only the files that this profile changes are written.
    pub fn save(&mut self, profile: &Profile) {
        let before = std::mem::replace(&mut self.known, profile.clone());
        self.steps_sent += 1;
        self.stored = None;
        if let Some((send, _)) = &self.writer {
            let _ = send.send(Step { before, after: profile.clone() });
        }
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
        if let Some((send, thread)) = self.writer.take() {
            drop(send);
            let _ = thread.join();
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}
