//! Saves in a folder, written by a thread so that a slow disk never holds up a frame.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use paperwick_api::profile::Profile;
use paperwick_content::folder::{LARGEST_FILE, read_at_most};

use super::disk::Disk;
use super::file::SaveFile;
use super::part::Part;
use super::writer::{Step, Writer};
use super::{Files, Saves};

/// Between tries at a file that cannot be read or written.
const RETRY: Duration = Duration::from_secs(2);
const LOCK: &str = "saves.lock";
/// A game holds the lock for milliseconds, unless it has been stopped in a debugger.
const LOCK_TRIES: u32 = 1000;
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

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
        let Some(folder) = folder(data_dir).map(Folder) else {
            let (mut saves, ..) = Self::read(&Files::default(), None);
            saves
                .warnings
                .push("This user has no home folder, so nothing is saved. Name one with --data-dir.".into());
            return (saves, Profile::default());
        };
        let (mut saves, writer, steps) = Self::read(&folder, Some(folder.0.clone()));
        match thread::Builder::new().name("saves".into()).spawn(move || folder.keep(writer, &steps)) {
            Ok(thread) => saves.writer = Some(thread),
            Err(error) => saves.warnings.push(format!("Nothing can be saved: {error}.")),
        }
        let profile = saves.known.clone();
        (saves, profile)
    }
}

pub struct Folder(pub PathBuf);

impl Folder {
    fn keep(&self, mut writer: Writer, steps: &Receiver<Step>) {
        let sync = |writer: &mut Writer| {
            let synced = self.lock().and_then(|_lock| writer.merge(self));
            writer.report(synced.err().map(|cause| format!("in {}: {cause}", self.0.display())));
        };
        loop {
            sync(&mut writer);
            let is_settled = writer.is_settled();
            match steps.recv_timeout(if is_settled { Duration::MAX } else { RETRY }) {
                Ok(step) => [step].into_iter().chain(steps.try_iter()).for_each(|step| {
                    writer.count(&step);
                    writer.note(&step);
                }),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if is_settled => return,
                // What failed is still owed, and there may be room for it by now.
                Err(RecvTimeoutError::Disconnected) => return sync(&mut writer),
            }
        }
    }

    /// Keeps other games from writing until the file is dropped, or this process ends in any way.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let path = self.path(LOCK);
        // One that another user made can only be read, which is enough to lock it on a local disk.
        let opened = File::options().create(true).write(true).truncate(false).open(&path);
        let file = opened.or_else(|error| File::open(&path).map_err(|_| error))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(BETWEEN_TRIES),
                // Some network drives have no locks, and saving without one is better than not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::other("another Paperwick is stuck in the middle of saving"))
    }
}

impl Disk for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match read_at_most(&self.path(name), LARGEST_FILE) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            read => read.map(Some),
        }
    }

    fn replace_after(
        &self,
        name: &str,
        bytes: &[u8],
        last_look: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        // A rename would otherwise put a plain file in the place of a link, or of one that was locked on purpose.
        let target = fs::canonicalize(self.path(name)).unwrap_or_else(|_| self.path(name));
        if is_read_only(&target) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, format!("{name} is read-only")));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        last_look()?;
        // After the rename it syncs the folder, which some network drives refuse. The file is there all the same.
        let is_there = || self.read(name).is_ok_and(|found| found.as_deref() == Some(bytes));
        file.commit().or_else(|error| if is_there() { Ok(()) } else { Err(error) })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path(name))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}
