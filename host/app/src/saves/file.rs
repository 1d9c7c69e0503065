//! One game's dealings with one save file: what it has yet to write, and what it last saw there.

use std::io::{self, ErrorKind};

use paperwick_api::profile::Profile;

use super::change::{self, Change, waiting_name, write_waiting};
use super::disk::Disk;
use super::document::Document;
use super::part::Part;
use super::reading::{self, Reading, backup_name};

/// An editor or a sync tool, which takes no lock, has written the file since it was read.
const OVERTAKEN: ErrorKind = ErrorKind::ResourceBusy;

#[derive(Clone)]
pub struct SaveFile {
    pub part: Part,
    /// Oldest first. Only a change that is on disk leaves it.
    unsaved: Vec<Change>,
    /// Stands in for the file if that is deleted, or is damaged with its backup, while the game runs.
    last_seen: Option<Document>,
    /// The faults that the player has been told of.
    told: Vec<String>,
    /// What the player has yet to be told.
    pub warnings: Vec<String>,
    /// The latest look found it readable, with nothing left to do.
    pub is_settled: bool,
}

impl SaveFile {
    /// Reads the part into `profile`, and changes nothing on disk.
    pub fn open(disk: &impl Disk, part: Part, profile: &mut Profile) -> Self {
        let mut file = Self {
            part,
            unsaved: Vec::new(),
            last_seen: None,
            told: Vec::new(),
            warnings: Vec::new(),
            is_settled: false,
        };
        let reading = file.look(disk);
        let mut document = reading.document.clone().unwrap_or_default();
        merge_waiting(part, &mut document, reading.waiting.as_deref().unwrap_or_default());
        part.take(&mut document, profile);
        file
    }

    pub fn has_been_read(&self) -> bool {
        self.last_seen.is_some()
    }

    pub fn note(&mut self, before: &Profile, after: &Profile) {
        let [before, after] = [before, after].map(|profile| self.part.value(profile));
        if before != after {
            change::push(&mut self.unsaved, Change { id: None, before, after });
            self.is_settled = false;
        }
    }

    /// Takes the part into `profile` as it now is on disk, if that is known.
    pub fn recall(&self, profile: &mut Profile) {
        if let Some(mut document) = self.last_seen.clone().filter(|_| self.is_settled) {
            self.part.take(&mut document, profile);
        }
    }

    /// Merges this game's changes into the file as it is now. The caller holds the folder's lock.
    pub fn sync(&mut self, disk: &impl Disk) -> io::Result<()> {
        match self.try_to_sync(disk) {
            Err(error) if error.kind() == OVERTAKEN => self.try_to_sync(disk),
            synced => synced,
        }
    }

    fn try_to_sync(&mut self, disk: &impl Disk) -> io::Result<()> {
        self.is_settled = false;
        let Reading { bytes, document, is_writable, needs_mending, damaged, waiting, .. } = self.look(disk);
        // Changes must go in the order that they were made, so none can pass those that wait.
        let mut waiting = waiting?;
        for (name, bytes) in damaged.iter().filter(|_| is_writable || !self.unsaved.is_empty()) {
            if let Some(copy) = keep_aside(disk, name, bytes)? {
                self.warnings.push(format!("The file as it was is kept at {}.", disk.path(&copy).display()));
            }
            if *name == waiting_name(self.part.file_name()) {
                disk.remove(name)?;
            }
        }
        let has_work = needs_mending || !waiting.is_empty() || !self.unsaved.is_empty();
        let document = document.or_else(|| self.last_seen.clone()).unwrap_or_default();
        let written =
            if is_writable && has_work { self.write(disk, bytes, document, &mut waiting) } else { Ok(()) };
        if self.part.is_earned() && !self.unsaved.is_empty() {
            self.unsaved.iter().for_each(|change| change::push(&mut waiting, change.clone()));
            write_waiting(disk, self.part.file_name(), &waiting)?;
            self.unsaved.clear();
        }
        self.is_settled = is_writable && written.is_ok();
        written
    }

    fn write(
        &mut self,
        disk: &impl Disk,
        as_read: Option<Vec<u8>>,
        mut document: Document,
        waiting: &mut [Change],
    ) -> io::Result<()> {
        let name = self.part.file_name();
        if change::give_ids(waiting) {
            write_waiting(disk, name, waiting)?;
        }
        let already_merged = document.merged.clone();
        merge_waiting(self.part, &mut document, waiting);
        self.unsaved.iter().for_each(|change| self.part.merge(&mut document, change));
        self.part.fill(&mut document);
        let text = document.to_text();
        let is_unchanged = || match disk.read(name)? == as_read {
            true => Ok(()),
            false => Err(io::Error::new(OVERTAKEN, format!("another program is writing {name}"))),
        };
        if let Err(error) = disk.replace_after(name, text.as_bytes(), is_unchanged) {
            // Without an id, the next step can join the last, and the list stays short however long this lasts.
            waiting.iter_mut().for_each(|change| drop(change.id.take_if(|id| !already_merged.contains(id))));
            return Err(error);
        }
        self.unsaved.clear();
        self.told.clear();
        self.last_seen = Some(document);
        // The backup is a twin, not the save before: falling back on it then loses nothing.
        disk.replace(&backup_name(name), text.as_bytes())?;
        if waiting.is_empty() { Ok(()) } else { disk.remove(&waiting_name(name)) }
    }

    fn look(&mut self, disk: &impl Disk) -> Reading {
        let mut reading = reading::read(disk, self.part);
        self.warnings.extend(reading.faults.iter().filter(|fault| !self.told.contains(fault)).cloned());
        self.told = std::mem::take(&mut reading.faults);
        if reading.document.is_some() {
            self.last_seen.clone_from(&reading.document);
        }
        reading
    }
}

/// Merges those that the document does not already name.
fn merge_waiting(part: Part, document: &mut Document, waiting: &[Change]) {
    let merged = std::mem::take(&mut document.merged);
    for change in waiting {
        if change.id.as_ref().is_none_or(|id| !merged.contains(id)) {
            part.merge(document, change);
        }
        document.merged.extend(change.id.clone());
    }
}

/// Copies a damaged file to the first free name, unless an earlier try has already done so.
fn keep_aside(disk: &impl Disk, name: &str, bytes: &[u8]) -> io::Result<Option<String>> {
    let mut number = 1;
    loop {
        let aside = format!("{name}.damaged-{number}");
        match disk.read(&aside)? {
            None => return disk.replace(&aside, bytes).map(|()| Some(aside)),
            Some(kept) if kept == bytes => return Ok(None),
            Some(_) => number += 1,
        }
    }
}
