//! Watches the files that a content folder's links lead to, whose saving the folder's own watch cannot see.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::draft::link_chain;

#[derive(Default)]
pub struct Links {
    targets: BTreeSet<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

impl Links {
    /// Has `changed` called when a target of `files` is saved. Says whether they are other targets than before.
    pub fn follow(
        &mut self,
        files: impl Iterator<Item = PathBuf>,
        changed: impl Fn() + Send + 'static,
    ) -> notify::Result<bool> {
        let targets: BTreeSet<PathBuf> = files
            .filter(|file| is_link(file))
            .flat_map(|file| link_chain(&file).collect::<Vec<_>>())
            .collect();
        if targets == self.targets {
            return Ok(false);
        }
        self.targets = targets.clone();
        let watcher =
            self.watcher.insert(notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let matters = |event: notify::Event| {
                    !matches!(event.kind, EventKind::Access(_))
                        && event.paths.iter().any(|path| targets.contains(path))
                };
                if event.map_or(true, matters) {
                    changed();
                }
            })?);
        // An editor that saves by rename replaces the file, which only its folder sees.
        let folders: BTreeSet<&Path> = self.targets.iter().filter_map(|target| target.parent()).collect();
        // A write by a hard link's other name is seen only by the file.
        let files = self.targets.iter().map(PathBuf::as_path).filter(|target| has_other_names(target));
        for path in folders.into_iter().chain(files) {
            watcher.watch(path, RecursiveMode::NonRecursive)?;
        }
        Ok(true)
    }
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink() || has_other_names(path)
}

#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.symlink_metadata().is_ok_and(|it| it.nlink() > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}
