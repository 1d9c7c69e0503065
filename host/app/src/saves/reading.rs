//! One save file as it is found on disk, with its backup and the changes that wait beside it.

use std::io;

use paperwick_api::profile::Profile;

use super::change::{Change, waiting_name};
use super::disk::Disk;
use super::document::{Document, Unreadable};
use super::part::Part;

pub struct Reading {
    /// The file as it was, if it was there.
    pub bytes: Option<Vec<u8>>,
    /// The file's own, or its backup's if it is damaged. `None` if there is nothing to go on.
    pub document: Option<Document>,
    /// False if it may hold what this build cannot see.
    pub is_writable: bool,
    /// It is missing or damaged.
    pub needs_mending: bool,
    /// The files of which all or part could not be used, by name, to be copied before they are written over.
    pub damaged: Vec<(String, Vec<u8>)>,
    pub waiting: io::Result<Vec<Change>>,
    pub faults: Vec<String>,
}

pub fn backup_name(file: &str) -> String {
    format!("{file}.bak")
}

/// Changes nothing on disk.
pub fn read(disk: &impl Disk, part: Part) -> Reading {
    let name = part.file_name();
    let mut reading = Reading {
        bytes: None,
        document: None,
        is_writable: true,
        needs_mending: false,
        damaged: Vec::new(),
        waiting: Ok(Vec::new()),
        faults: Vec::new(),
    };
    let meanwhile = if part.is_earned() { "what you earn waits beside it" } else { "changes are not saved" };
    if let Err(error) = reading.find_document(disk, part) {
        reading.is_writable = false;
        reading.faults.push(format!(
            "{name} cannot be read: {error}. It is left as it is, and {meanwhile} until it can be."
        ));
    }
    if let Some(version) = reading.document.as_ref().and_then(Document::newer_version) {
        reading.is_writable = false;
        reading.faults.push(format!(
            "{name} is from a newer Paperwick (save version {version}). It is left as it is, and {meanwhile}."
        ));
    }
    if part.is_earned() {
        reading.waiting = reading.find_waiting(disk, name);
    }
    reading
}

impl Reading {
    fn find_document(&mut self, disk: &impl Disk, part: Part) -> io::Result<()> {
        let name = part.file_name();
        self.bytes = disk.read(name)?;
        let Some(bytes) = self.bytes.clone() else {
            self.needs_mending = true;
            return Ok(());
        };
        let cause = match Document::parse(&bytes) {
            Ok(document) => {
                self.document = Some(document);
                if self.has_bad_values(part) {
                    self.damaged.push((name.to_owned(), bytes));
                }
                return Ok(());
            }
            Err(Unreadable(cause)) => cause,
        };
        // An error here is not a missing backup: going on without it would write over the only good copy.
        let backup = disk.read(&backup_name(name))?;
        self.needs_mending = true;
        self.damaged.push((name.to_owned(), bytes));
        self.document = backup.as_deref().and_then(|bytes| Document::parse(bytes).ok());
        if self.document.is_none() {
            self.damaged.extend(backup.map(|bytes| (backup_name(name), bytes)));
        }
        let instead = if self.document.is_some() { "its last good copy" } else { "a fresh one" };
        self.faults.push(format!("{name} is damaged: {cause}. Using {instead}."));
        self.has_bad_values(part);
        Ok(())
    }

    /// Names them, and puts in their places what the game uses instead.
    fn has_bad_values(&mut self, part: Part) -> bool {
        let Some(document) = &mut self.document else { return false };
        let bad_values = part.take(document, &mut Profile::default());
        // What is bad here may be sound in a newer version.
        let is_bad = !bad_values.is_empty() && document.newer_version().is_none();
        if is_bad {
            self.needs_mending = true;
            self.faults.push(summary(part.file_name(), &bad_values));
        }
        is_bad
    }

    fn find_waiting(&mut self, disk: &impl Disk, name: &str) -> io::Result<Vec<Change>> {
        let name = waiting_name(name);
        let Some(bytes) = disk.read(&name)? else { return Ok(Vec::new()) };
        Ok(serde_json::from_slice(&bytes).unwrap_or_else(|error| {
            self.faults.push(format!("{name} is damaged: {error}."));
            self.needs_mending = true;
            self.damaged.push((name, bytes));
            Vec::new()
        }))
    }
}

/// One sentence that stays short enough to show, however many values are bad.
fn summary(name: &str, faults: &[String]) -> String {
    const NAMED: usize = 4;
    let more = faults.len().saturating_sub(NAMED);
    let rest = if more > 0 { format!(". And {more} more") } else { String::new() };
    format!("{name}: {}{rest}.", faults[..faults.len() - more].join(". "))
}
