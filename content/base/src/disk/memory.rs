//! Files in a map, which the page fills from the browser's storage and writes back to it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
    static CHANGED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
}

/// Puts a file here that storage has already, or does not need.
pub fn load(path: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes));
}

/// Says that a file is whole, and can be stored.
pub fn commit(path: &Path) {
    CHANGED.with_borrow_mut(|changed| changed.insert(path.to_owned()));
}

/// A file that has been committed or has gone since it was last given.
pub fn next_change() -> Option<PathBuf> {
    CHANGED.with_borrow_mut(BTreeSet::pop_first)
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let bytes = FILES.with_borrow(|files| files.get(path.as_ref()).cloned());
    bytes.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "this browser has no such file"))
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    load(path.as_ref(), bytes.as_ref().into());
    Ok(())
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    write(&to, read(&from)?)?;
    FILES.with_borrow_mut(|files| files.remove(from.as_ref()));
    [from.as_ref(), to.as_ref()].into_iter().for_each(commit);
    Ok(())
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().to_owned())
}

pub fn size(file: &File) -> io::Result<u64> {
    Ok(file.bytes.get_ref().len() as u64)
}

pub fn exists(path: &Path) -> bool {
    FILES.with_borrow(|files| files.contains_key(path))
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
}

/// It reads the file as it was when it was opened, and writes at its end.
pub struct File {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { bytes: Cursor::new(read(&path)?), path: path.as_ref().to_owned() })
    }

    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        write(&path, [])?;
        Self::open(path)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        FILES.with_borrow_mut(|files| files.entry(self.path.clone()).or_default().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
