//! Gets each library that a build has changed from `hot-lib-reloader`, which watches, copies and signs it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, SystemTime};
use std::{env, fs, process};

use anyhow::{Context, Result};
use hot_lib_reloader::LibReloader;
use paperwick_api::boundary::LIBRARIES;

use crate::library::{Libraries, Library, file_name};

const DEBOUNCE: Duration = Duration::from_millis(10);
/// After this long, the watcher is taken to have missed a change.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Reloader {
    staging: PathBuf,
    slots: [Option<Slot>; LIBRARIES.len()],
    /// How many slots have been made. The system would hand back an old library for an old name.
    made: usize,
}

struct Slot {
    reloader: LibReloader,
    changes: Receiver<()>,
    /// The start of each copy's path, and the number that ends the latest.
    stem: String,
    count: usize,
    built: SystemTime,
    library: Arc<Library>,
}

impl Reloader {
    /// The copies that are mapped go into `staging`, and those that an earlier run left there are removed.
    pub fn new(staging: &Path) -> Result<Self> {
        let staging = std::path::absolute(staging)?;
        fs::create_dir_all(&staging).with_context(|| format!("cannot make {}", staging.display()))?;
        let is_stale = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with("loaded-");
        // A game that is still running has its own open, and loses nothing.
        fs::read_dir(&staging)?
            .flatten()
            .filter(is_stale)
            .for_each(|entry| _ = fs::remove_file(entry.path()));
        Ok(Self { staging, slots: Default::default(), made: 0 })
    }

    /// Call it only when a build has succeeded, so that no file is half written and all are of one build.
    /// `None` if nothing has changed.
    pub fn load(&mut self, folder: &Path) -> Result<Option<Libraries>> {
        let mut has_changed = false;
        let mut libraries = Vec::new();
        for (name, place) in LIBRARIES.into_iter().zip(&mut self.slots) {
            let file = folder.join(file_name(name));
            let before = place.as_ref().map(|slot| slot.library.clone());
            let slot = match place.take().map(|slot| slot.follow(name, &file)) {
                Some(Ok(slot)) => slot,
                // A new watcher starts from the file as it is, and gives the cause if that cannot be loaded.
                _ => {
                    self.made += 1;
                    Slot::open(
                        name,
                        &file,
                        &self.staging.join(format!("loaded-{}-{}-{name}-", process::id(), self.made)),
                    )?
                }
            };
            has_changed |= before.is_none_or(|before| !Arc::ptr_eq(&before, &slot.library));
            libraries.push(place.insert(slot).library.clone());
        }
        has_changed.then(|| Libraries::new(libraries)).transpose()
    }
}

impl Slot {
    fn open(name: &str, file: &Path, stem: &Path) -> Result<Self> {
        let stem = stem.to_string_lossy().into_owned();
        let built = fs::metadata(file)?.modified()?;
        let folder = file.parent().context("a library has a folder")?;
        let reloader =
            LibReloader::new(folder, name, Some(DEBOUNCE), Some(format!("{stem}{{load_counter}}")));
        let mut reloader = reloader.with_context(|| format!("cannot load {}", file.display()))?;
        let changes = reloader.subscribe_to_file_changes();
        Ok(Self { library: hold(name, &stem, 0)?, reloader, changes, stem, count: 0, built })
    }

    fn follow(mut self, name: &str, file: &Path) -> Result<Self> {
        let built = fs::metadata(file)?.modified()?;
        if std::mem::replace(&mut self.built, built) != built && !self.library.is_copy_of(file)? {
            while !self.reloader.update()? {
                self.changes.recv_timeout(PATIENCE)?;
            }
            self.count += 1;
            self.library = hold(name, &self.stem, self.count)?;
        }
        Ok(self)
    }
}

/// `hot-lib-reloader` closes a library as soon as it has a newer one. Rollback and the history need it for longer.
fn hold(name: &str, stem: &str, count: usize) -> Result<Arc<Library>> {
    Library::open(name, Path::new(&format!("{stem}{count}{}", env::consts::DLL_SUFFIX))).map(Arc::new)
}
