//! Watches folders, on a thread, and says when they have changed and gone quiet.

use super::Update;
use crate::content::Source;
use anyhow::{Context, Result};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

/// Long enough for an editor to finish one save, which may be a rename, a write and a removal.
const QUIET: Duration = Duration::from_millis(4);
/// How often to look for a folder that has been taken away.
const RETRY: Duration = Duration::from_millis(200);

enum Signal {
    Changed,
    /// A watched folder itself was moved or removed, and its watch with it.
    Lost,
    Stop,
}

/// Watches for as long as it is kept.
pub struct Watch(Sender<Signal>);

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

/// Sends the content of `folder` whenever it may have changed.
pub fn content(folder: &Path, updates: Sender<Update>) -> Result<Watch> {
    let watched = folder.to_owned();
    // Stray files are not read, and the same content is not loaded twice. But the Edit panel's content runs
    // before it is saved, and the hidden draft of that save must not bring back the old content.
    folders(
        &[folder.to_owned()],
        |path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")),
        move || {
            let _ = updates.send(Update::Content(Source::read(Some(&watched))));
        },
    )
}

/// Calls `react` once at the start, so that no change slips in before the watch, and after each change.
pub fn folders(
    folders: &[PathBuf],
    matters: fn(&Path) -> bool,
    mut react: impl FnMut() + Send + 'static,
) -> Result<Watch> {
    let cannot_watch = |folder: &Path| format!("cannot watch {}", folder.display());
    let real = |folder: &PathBuf| folder.canonicalize().with_context(|| cannot_watch(folder));
    let folders = folders.iter().map(real).collect::<Result<Vec<_>>>()?;
    let (send, signals) = channel();
    let (stop, roots) = (send.clone(), folders.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let signal = match event {
            // Reacting reads the files, which must not count as a change.
            Ok(event) if matches!(event.kind, EventKind::Access(_)) => return,
            Ok(event) if event.paths.iter().any(|path| roots.contains(path)) => Signal::Lost,
            Ok(event) if !event.need_rescan() && !event.paths.iter().any(|path| matters(path)) => return,
            _ => Signal::Changed,
        };
        let _ = send.send(signal);
    })?;
    for folder in &folders {
        watcher.watch(folder, RecursiveMode::Recursive).with_context(|| cannot_watch(folder))?;
    }
    thread::Builder::new().name("watch".into()).spawn(move || {
        let mut lost = false;
        loop {
            lost = lost && !watch_again(&mut watcher, &folders);
            react();
            if !await_change(&signals, &mut lost) {
                return;
            }
        }
    })?;
    Ok(Watch(stop))
}

fn watch_again(watcher: &mut RecommendedWatcher, folders: &[PathBuf]) -> bool {
    folders.iter().all(|folder| {
        let _ = watcher.unwatch(folder);
        watcher.watch(folder, RecursiveMode::Recursive).is_ok()
    })
}

/// Says whether to go on watching.
fn await_change(signals: &Receiver<Signal>, lost: &mut bool) -> bool {
    let mut patience = if *lost { RETRY } else { Duration::MAX };
    loop {
        match signals.recv_timeout(patience) {
            Ok(Signal::Changed) => {}
            Ok(Signal::Lost) => *lost = true,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => return true,
        }
        patience = QUIET;
    }
}
