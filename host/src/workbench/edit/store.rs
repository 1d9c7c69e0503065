//! Writes a content file whole or not at all, and never over bytes that the panel has not seen.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

pub fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> Result<()> {
    let write = || {
        // A rename would replace a link itself, and would not mind that a file is read-only.
        let path = path.canonicalize()?;
        ensure!(!fs::metadata(&path)?.permissions().readonly(), "it is read-only");
        let mut draft = AtomicWriteFile::open(&path)?;
        draft.write_all(bytes)?;
        // The slow part goes first, so that the look and the rename are moments apart.
        draft.sync_all()?;
        ensure!(fs::read(&path)? == expected, "it has just been changed by something else");
        Ok(draft.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        anyhow::Ok(draft.persist_noclobber(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
