//! Watches folders, on a thread, and says when they have changed and gone quiet.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use paperwick_content::folder::{LARGEST_FILE, is_content_file, read_at_most};

use super::Update;
use super::links::{Links, is_link};
use crate::content::Source;
use crate::mods::is_shown;

/// Long enough for an editor to finish one save, which may be a rename, a write and a removal.
const QUIET: Duration = Duration::from_millis(10);
/// Where the system has said that the save is finished.
const QUIET_AFTER_A_SAVE: Duration = Duration::from_micros(500);
/// How often to look for a folder that has been taken away.
const RETRY: Duration = Duration::from_millis(200);

enum Signal {
    /// With the files, if they are known.
    Changed(Option<Vec<PathBuf>>),
    /// A RON or Rust file is whole, under its own name.
    Saved(Vec<PathBuf>),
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
    let channel = channel();
    let signals = channel.0.clone();
    let mut links = Links::default();
    let mut warned = None;
    let mut latest: Option<Source> = None;
    let react = move |changed: Option<&[PathBuf]>| {
        if let Some(source) =
            latest.as_mut().zip(changed).and_then(|(latest, changed)| reread(latest, changed))
        {
            return updates.send(Update::Content(Ok(source))).unwrap_or_default();
        }
        let source = Source::read(Some(&watched));
        latest = source.as_ref().ok().cloned();
        let seen = source.as_ref().ok().map(Source::without_bytes);
        let _ = updates.send(Update::Content(source));
        // The rest comes second, so that a reload does not wait for it.
        let Some(seen) = seen else { return };
        let wake = signals.clone();
        let files = seen.files.iter().map(|file| watched.join(&file.path));
        match links.follow(files, move || _ = wake.send(Signal::Changed(None))) {
            // A target may have been saved between the reading and the new watch.
            Ok(true) => _ = signals.send(Signal::Changed(None)),
            Ok(false) => {}
            Err(error) => {
                _ = updates.send(Update::Warning(format!("A linked file will not reload: {error}")))
            }
        }
        let warning = seen.warning_of_strays();
        if let Some(text) = warning.as_ref().filter(|_| warning != warned) {
            let _ = updates.send(Update::Warning(text.clone()));
        }
        warned = warning;
    };
    // Stray files are not read, and the same content is not loaded twice. But the Edit panel's content runs
    // before it is saved, and the hidden draft of that save must not bring back the old content.
    folders_with(channel, &[folder.to_owned()], RecursiveMode::Recursive, is_shown, react)
}

/// Reads only the files that have changed, if all are plain ones that the content had already.
fn reread(latest: &mut Source, changed: &[PathBuf]) -> Option<Source> {
    let folder = latest.folder.as_ref()?.canonicalize().ok()?;
    for path in changed {
        let name = path.strip_prefix(&folder).ok()?.to_str()?;
        match latest.files.iter_mut().find(|file| file.path == name) {
            Some(file) if path.is_file() && !is_link(path) => {
                file.bytes = read_at_most(path, LARGEST_FILE).ok()?
            }
            // The draft that an editor has just renamed.
            None if path.symlink_metadata().is_err() && !is_content_file(name) && name.contains('.') => {}
            _ => return None,
        }
    }
    Some(latest.clone())
}

/// Says when anything may have changed in the folders of mods, or in a zip among `given`.
pub fn mods(installed: Option<&Path>, given: &[PathBuf], updates: &Sender<Update>) -> Vec<Result<Watch>> {
    let watch = |path: &Path| {
        let updates = updates.clone();
        // A zip is replaced by each save, which only its folder sees.
        let (folder, depth) = match std::path::absolute(path)?.parent().filter(|_| path.is_file()) {
            Some(folder) => (folder.to_owned(), RecursiveMode::NonRecursive),
            None => (path.to_owned(), RecursiveMode::Recursive),
        };
        let matters = if depth == RecursiveMode::Recursive { is_shown } else { paperwick_mods::is_zip };
        folders_with(channel(), &[folder], depth, matters, move |_| _ = updates.send(Update::Mods))
    };
    installed
        .into_iter()
        .chain(given.iter().map(PathBuf::as_path))
        .filter(|path| path.exists())
        .map(watch)
        .collect()
}

/// Calls `react` once at the start, so that no change slips in before the watch, and after each change. It is
/// given the files that changed, if they are known.
pub fn folders(
    folders: &[PathBuf],
    matters: fn(&Path) -> bool,
    react: impl FnMut(Option<&[PathBuf]>) + Send + 'static,
) -> Result<Watch> {
    folders_with(channel(), folders, RecursiveMode::Recursive, matters, react)
}

fn folders_with(
    (send, signals): (Sender<Signal>, Receiver<Signal>),
    folders: &[PathBuf],
    depth: RecursiveMode,
    matters: fn(&Path) -> bool,
    mut react: impl FnMut(Option<&[PathBuf]>) + Send + 'static,
) -> Result<Watch> {
    let cannot_watch = |folder: &Path| format!("cannot watch {}", folder.display());
    let real = |folder: &PathBuf| folder.canonicalize().with_context(|| cannot_watch(folder));
    let folders = folders.iter().map(real).collect::<Result<Vec<_>>>()?;
    let (stop, roots) = (send.clone(), folders.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let signal = match event {
            // Reacting reads the files, which must not count as a change.
            Ok(event) if event.kind.is_access() && !ends_a_save(&event) => return,
            Ok(event) if event.paths.iter().any(|path| roots.contains(path)) => Signal::Lost,
            Ok(event) if !event.need_rescan() => {
                let files = Vec::from_iter(event.paths.iter().filter(|path| matters(path)).cloned());
                match files[..] {
                    [] => return,
                    _ if ends_a_save(&event) => Signal::Saved(files),
                    _ => Signal::Changed(Some(files)),
                }
            }
            _ => Signal::Changed(None),
        };
        let _ = send.send(signal);
    })?;
    for folder in &folders {
        watcher.watch(folder, depth).with_context(|| cannot_watch(folder))?;
    }
    thread::Builder::new().name("watch".into()).spawn(move || {
        let mut seen = Seen { files: None, is_lost: false };
        loop {
            let is_lost = seen.is_lost && !watch_again(&mut watcher, &folders, depth);
            react(seen.files.as_deref().filter(|_| !seen.is_lost));
            let Some(next) = await_change(&signals, is_lost) else { return };
            seen = next;
        }
    })?;
    Ok(Watch(stop))
}

fn ends_a_save(event: &notify::Event) -> bool {
    let is_last_step = matches!(
        event.kind,
        EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both))
    );
    // An editor may begin by making a backup.
    is_last_step
        && event.paths.last().and_then(|path| path.extension()).is_some_and(|end| end == "ron" || end == "rs")
}

fn watch_again(watcher: &mut RecommendedWatcher, folders: &[PathBuf], depth: RecursiveMode) -> bool {
    folders.iter().all(|folder| {
        let _ = watcher.unwatch(folder);
        watcher.watch(folder, depth).is_ok()
    })
}

struct Seen {
    files: Option<Vec<PathBuf>>,
    is_lost: bool,
}

/// `None` when it is time to stop.
fn await_change(signals: &Receiver<Signal>, is_lost: bool) -> Option<Seen> {
    let mut seen = Seen { files: Some(Vec::new()), is_lost };
    let mut patience = if is_lost { RETRY } else { Duration::MAX };
    loop {
        let signal = signals.recv_timeout(patience);
        patience = if matches!(signal, Ok(Signal::Saved(_))) { QUIET_AFTER_A_SAVE } else { QUIET };
        match signal {
            Ok(Signal::Changed(Some(files)) | Signal::Saved(files)) => {
                seen.files.iter_mut().for_each(|all| all.extend_from_slice(&files))
            }
            Ok(Signal::Changed(None)) => seen.files = None,
            Ok(Signal::Lost) => seen.is_lost = true,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => return Some(seen),
        }
    }
}
