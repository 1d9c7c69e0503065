//! One save file, with its backup and any damaged copies kept beside it.

use super::document::{Document, Unreadable};
use super::part::Part;
use atomic_write_file::AtomicWriteFile;
use paperwick_api::profile::Profile;
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use serde_json::Value;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

/// A file as it was found.
pub struct Found {
    /// The file's own, or its backup's if it is damaged, or an empty one.
    document: Document,
    condition: Condition,
    pub faults: Vec<String>,
}

enum Condition {
    Sound,
    Missing,
    /// All or part of these bytes could not be used.
    Damaged(Vec<u8>),
    /// It may hold what this build cannot see, so it is never written.
    Untouchable,
}

/// Reads a part into `profile`, and changes nothing on disk.
pub fn read(folder: &Path, part: Part, profile: &mut Profile) -> Found {
    let name = part.file_name();
    let path = folder.join(name);
    let found = |document, condition, faults| Found { document, condition, faults };
    let bytes = match read_at_most(&path, LARGEST_FILE) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return found(Document::default(), Condition::Missing, Vec::new());
        }
        Err(error) => {
            let fault =
                format!("{name} cannot be read: {error}. It is left as it is, so changes are not saved.");
            return found(Document::default(), Condition::Untouchable, vec![fault]);
        }
    };
    let (mut document, mut faults) = match Document::parse(&bytes) {
        Ok(document) => (document, Vec::new()),
        Err(Unreadable(cause)) => {
            let backup = read_at_most(&backup_of(&path), LARGEST_FILE)
                .ok()
                .and_then(|bytes| Document::parse(&bytes).ok());
            let instead = if backup.is_some() { "its last good copy" } else { "a fresh one" };
            (backup.unwrap_or_default(), vec![format!("{name} is damaged: {cause}. Using {instead}.")])
        }
    };
    let bad_values = part.take(document.fields(), profile);
    if let Some(version) = document.newer_version() {
        faults.push(format!(
            "{name} is from a newer Paperwick (save version {version}). It is left as it is, so changes are not saved."
        ));
        return found(document, Condition::Untouchable, faults);
    }
    faults.extend(summary(name, &bad_values));
    let condition = if faults.is_empty() { Condition::Sound } else { Condition::Damaged(bytes) };
    found(document, condition, faults)
}

/// One sentence that stays short enough to show, however many values are bad.
fn summary(name: &str, faults: &[String]) -> Option<String> {
    const NAMED: usize = 4;
    let more = faults.len().saturating_sub(NAMED);
    let rest = if more > 0 { format!(". And {more} more") } else { String::new() };
    (!faults.is_empty()).then(|| format!("{name}: {}{rest}.", faults[..faults.len() - more].join(". ")))
}

pub struct SaveFile {
    folder: PathBuf,
    part: Part,
    /// The part as it was last read or written.
    saved: Value,
    /// It is missing or damaged, and so is written even if nothing has changed.
    needs_mending: bool,
    /// The faults that the player has been told of.
    told: Vec<String>,
}

impl SaveFile {
    pub fn open(folder: &Path, part: Part, profile: &mut Profile, warn: &Sender<String>) -> Self {
        let found = read(folder, part, profile);
        let needs_mending = matches!(found.condition, Condition::Missing | Condition::Damaged(_));
        let mut file = Self {
            folder: folder.to_owned(),
            part,
            saved: part.value(profile),
            needs_mending,
            told: Vec::new(),
        };
        file.tell(found.faults, warn);
        file
    }

    /// Lays what has changed over the file as it is now, which a person may have edited meanwhile.
    pub fn write(&mut self, profile: &Profile, warn: &Sender<String>) -> io::Result<()> {
        let wanted = self.part.value(profile);
        if wanted == self.saved && !self.needs_mending {
            return Ok(());
        }
        let path = self.folder.join(self.part.file_name());
        let mut on_disk = Profile::default();
        let Found { mut document, condition, faults } = read(&self.folder, self.part, &mut on_disk);
        self.tell(faults, warn);
        match condition {
            Condition::Untouchable => return Ok(()),
            Condition::Sound => document.apply(&self.saved, &wanted),
            Condition::Missing => {
                fs::create_dir_all(&self.folder)?;
                document.apply(&Value::Null, &wanted);
            }
            Condition::Damaged(bytes) => {
                let kept = keep_aside(&path, &bytes)?;
                let _ = warn.send(format!("The file as it was is kept at {}.", kept.display()));
                document.apply(&Value::Null, &wanted);
            }
        }
        let text = document.to_text();
        replace(&path, text.as_bytes())?;
        // The backup is a twin, not the save before: falling back on it then loses nothing.
        replace(&backup_of(&path), text.as_bytes())?;
        (self.saved, self.needs_mending) = (wanted, false);
        self.told.clear();
        Ok(())
    }

    fn tell(&mut self, faults: Vec<String>, warn: &Sender<String>) {
        for fault in faults.iter().filter(|fault| !self.told.contains(fault)) {
            let _ = warn.send(fault.clone());
        }
        self.told = faults;
    }
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("json.bak")
}

/// Copies a damaged file to the first free name, unless an earlier try has already done so.
fn keep_aside(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let aside = path.with_extension(format!("json.damaged-{number}"));
        if !aside.exists() {
            return replace(&aside, bytes).map(|()| aside);
        }
        if fs::read(&aside).is_ok_and(|kept| kept == bytes) {
            return Ok(aside);
        }
        number += 1;
    }
}

/// Leaves either the old bytes or the new, whenever the process or the power stops.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would otherwise put a plain file in the place of a link, or of one that was locked on purpose.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|metadata| metadata.permissions().readonly()) {
        let name = path.file_name().unwrap_or_default().display();
        return Err(io::Error::new(ErrorKind::PermissionDenied, format!("{name} is read-only")));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}
