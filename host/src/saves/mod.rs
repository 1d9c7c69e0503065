//! The four save files: read once at the start, then written on a thread of their own.
//!
//! Nothing here fails. Whatever goes wrong becomes a warning for the player, and play goes on.

mod document;
mod file;
mod part;
mod salvage;
#[cfg(test)]
mod tests;

use file::SaveFile;
use paperwick_api::profile::Profile;
use part::Part;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

/// Writes the profile's changes to disk. Dropping it waits for the last of them.
pub struct Saves {
    writer: Option<(Sender<Profile>, JoinHandle<()>)>,
    warnings: Receiver<String>,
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
    let mut profile = Profile::default();
    let faults = Part::ALL.iter().flat_map(|part| file::read(folder, *part, &mut profile).faults).collect();
    (profile, faults)
}

impl Saves {
    /// Reads the profile, and starts to mend any file that is damaged or missing.
    pub fn open(data_dir: Option<&Path>) -> (Self, Profile) {
        let (warn, warnings) = channel();
        let mut profile = Profile::default();
        let Some(folder) = folder(data_dir) else {
            let _ = warn
                .send("This user has no home folder, so nothing is saved. Name one with --data-dir.".into());
            return (Self { writer: None, warnings, is_first_launch: true }, profile);
        };
        let files = Part::ALL.map(|part| SaveFile::open(&folder, part, &mut profile, &warn));
        let has_settings = folder.join(Part::Settings.file_name()).exists();
        let is_first_launch = !has_settings && profile.settings == Default::default();
        let (send, profiles) = channel();
        let writer = Writer { folder, files, warn: warn.clone(), last_failure: None };
        let opened = profile.clone();
        let thread = thread::Builder::new().name("saves".into()).spawn(move || writer.run(opened, &profiles));
        let thread = thread.map_err(|error| warn.send(format!("Nothing can be saved: {error}."))).ok();
        (Self { writer: thread.map(|thread| (send, thread)), warnings, is_first_launch }, profile)
    }

    /// Returns at once. Only the files that this profile changes are written.
    pub fn save(&self, profile: &Profile) {
        if let Some((send, _)) = &self.writer {
            let _ = send.send(profile.clone());
        }
    }

    /// What the player has not yet been told, in whole sentences. Cheap enough for every frame.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.try_iter()
    }

    /// Waits until all is written, and gives the last warnings.
    pub fn close(mut self) -> Vec<String> {
        self.flush();
        self.warnings().collect()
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

struct Writer {
    folder: PathBuf,
    files: [SaveFile; 4],
    warn: Sender<String>,
    /// So that a full disk is reported once, and not at every step of a slider.
    last_failure: Option<String>,
}

impl Writer {
    fn run(mut self, mut profile: Profile, profiles: &Receiver<Profile>) {
        self.write(&profile);
        while let Ok(next) = profiles.recv() {
            profile = profiles.try_iter().last().unwrap_or(next);
            self.write(&profile);
        }
        // What failed is still owed, and there may be room for it by now.
        self.write(&profile);
    }

    fn write(&mut self, profile: &Profile) {
        let mut failure = None;
        for file in &mut self.files {
            if let Err(error) = file.write(profile, &self.warn) {
                failure.get_or_insert(error.to_string());
            }
        }
        if let Some(cause) = failure.as_ref().filter(|_| failure != self.last_failure) {
            let folder = self.folder.display();
            let _ = self.warn.send(format!("Cannot save in {folder}: {cause}. Earlier saves are unharmed."));
        }
        self.last_failure = failure;
    }
}
