//! The few things that saving does to a folder, apart so that a test can make each of them fail.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use paperwick_content::folder::{LARGEST_FILE, read_at_most};

const LOCK: &str = "saves.lock";
/// A game holds the lock for milliseconds, unless it has been stopped in a debugger.
const LOCK_TRIES: u32 = 1000;
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

pub trait Disk {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Leaves either the old bytes or the new, whenever the process or the power stops. `last_look` is called
    /// when all is ready, and an error from it leaves the old.
    fn replace_after(
        &self,
        name: &str,
        bytes: &[u8],
        last_look: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()>;
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.replace_after(name, bytes, || Ok(()))
    }
    fn remove(&self, name: &str) -> io::Result<()>;
    /// As the player is told of it.
    fn path(&self, name: &str) -> PathBuf;
}

pub struct Folder(pub PathBuf);

impl Folder {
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
