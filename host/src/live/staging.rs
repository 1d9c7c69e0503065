//! The folder through which a finished library reaches the running game.
//!
//! Mapping a half-written library is a SIGBUS. So one is published by atomic rename, with a hash at its
//! end, and what gets mapped is a private copy of bytes that matched that hash.

use super::library::Library;
use super::watch::{self, Watch};
use super::{Code, Update};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::{env, fs, process};
use xxhash_rust::xxh3::xxh3_64;

const STAGED: &str = "game_logic.staged";

/// Puts a finished build where the watcher of `staging` will find it.
pub fn publish(library: &Path, staging: &Path) -> io::Result<()> {
    let bytes = fs::read(library)?;
    let draft = staging.join(format!("draft-{}", process::id()));
    let mut file = fs::File::create(&draft)?;
    file.write_all(&bytes)?;
    file.write_all(&xxh3_64(&bytes).to_le_bytes())?;
    drop(file);
    fs::rename(draft, staging.join(STAGED))
}

/// Loads each library that is published to `staging` from now on.
pub fn watch(staging: &Path, updates: Sender<Update>) -> Result<Watch> {
    fs::create_dir_all(staging).with_context(|| format!("cannot make {}", staging.display()))?;
    let _ = fs::remove_file(staging.join(STAGED));
    let mut copies = Copies { folder: staging.to_owned(), count: 0 };
    copies.sweep();
    watch::folders(
        &[staging.to_owned()],
        |path| path.ends_with(STAGED),
        move || {
            if let Ok(staged) = fs::read(copies.folder.join(STAGED)) {
                let _ = updates.send(Update::Code(copies.load(&staged)));
            }
        },
    )
}

struct Copies {
    folder: PathBuf,
    count: u64,
}

impl Copies {
    fn load(&mut self, staged: &[u8]) -> Result<Arc<dyn Code>> {
        let (bytes, hash) = staged.split_last_chunk().unwrap_or((&[], &[0; 8]));
        ensure!(xxh3_64(bytes).to_le_bytes() == *hash, "the staged library is cut short or half-written");
        // The system would hand back an old library for an old name.
        self.count += 1;
        let name = format!("loaded-{}-{}{}", process::id(), self.count, env::consts::DLL_SUFFIX);
        let copy = std::path::absolute(self.folder.join(name))?;
        fs::write(&copy, bytes).with_context(|| format!("cannot write {}", copy.display()))?;
        let library = Library::open(&copy);
        // Windows refuses while it is mapped, which leaves it for a later start to sweep up.
        let _ = fs::remove_file(&copy);
        Ok(Arc::new(library?))
    }

    fn sweep(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("loaded-")) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
