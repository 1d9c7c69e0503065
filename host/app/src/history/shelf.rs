//! A tuning session on disk, so that it outlives its process.
//!
//! Each chapter and content file is written once, under its hash. Only a small index is replaced, by rename.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{fs, io};

use anyhow::{Context, Result};
use paperwick_api::event::{Checksum, TimedEvent};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::SourceFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{Chapter, History, Played, Revision};
use crate::exit::tell;
use crate::live::Game;

const INDEX: &str = "session.json";

/// JSON, like a chapter's head, so that it still opens after an edit to the types in it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Index {
    state: u64,
    setup: Option<MatchSetup>,
    /// Each chapter, and the list of the content files that it was played with.
    chapters: Vec<(u64, u64)>,
    is_broken_off: bool,
    workbench: Value,
}

/// A chapter's first line. Its snapshot follows.
#[derive(Serialize, Deserialize)]
struct Head {
    tick: u32,
    follows_on: bool,
    played: Vec<(MatchInput, Option<u64>)>,
    events: Vec<TimedEvent>,
}

pub struct Resumed {
    pub state: Vec<u8>,
    pub setup: Option<MatchSetup>,
    pub history: History,
}

pub struct Shelf {
    folder: PathBuf,
    /// What the latest index needs, and so is on disk or on its way there.
    stored: BTreeSet<u64>,
    /// For each version that the latest index has: the name of its list, and of the files in that.
    lists: Vec<(Arc<Revision>, u64, Vec<u64>)>,
    writer: Option<JoinHandle<io::Result<()>>>,
    has_warned: bool,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, stored: BTreeSet::new(), lists: Vec::new(), writer: None, has_warned: false }
    }

    /// What was left here, with the workbench's own part. The history is as much of its end as can be read.
    pub fn open<T: DeserializeOwned + Default>(
        &self,
        running: &Arc<Revision>,
    ) -> Result<Option<(Resumed, T)>> {
        let index: Index = match fs::read(self.folder.join(INDEX)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => serde_json::from_slice(&bytes?)?,
        };
        let mut history = History { is_broken_off: index.is_broken_off, ..History::default() };
        let mut versions = BTreeMap::new();
        for &(chapter, list) in index.chapters.iter().rev() {
            let Ok(chapter) = self.chapter(chapter, list, running, &mut versions) else { break };
            history.chapters.push_front(chapter);
        }
        let resumed = Resumed { state: self.read(index.state)?, setup: index.setup, history };
        Ok(Some((resumed, serde_json::from_value(index.workbench).unwrap_or_default())))
    }

    fn chapter(
        &self,
        name: u64,
        list: u64,
        running: &Arc<Revision>,
        versions: &mut BTreeMap<u64, Arc<Revision>>,
    ) -> Result<Chapter> {
        let revision = match versions.get(&list) {
            Some(known) => known.clone(),
            None => self.version(list, running)?,
        };
        versions.insert(list, revision.clone());
        let bytes = self.read(name)?;
        let end = bytes.iter().position(|&byte| byte == b'\n').context("a chapter has no head")?;
        let Head { tick, follows_on, played, events } = serde_json::from_slice(&bytes[..end])?;
        let played =
            played.into_iter().map(|(input, sum)| Played { input, checksum: sum.map(Checksum) }).collect();
        Ok(Chapter {
            tick,
            revision,
            played,
            snapshot: bytes[end + 1..].into(),
            follows_on,
            events,
            stored: Cell::new(None),
        })
    }

    fn version(&self, list: u64, running: &Arc<Revision>) -> Result<Arc<Revision>> {
        let list: Vec<(String, u64)> = serde_json::from_slice(&self.read(list)?)?;
        if running
            .listing()
            .map(|(path, hash, _)| (path, hash))
            .eq(list.iter().map(|(path, hash)| (path.as_str(), *hash)))
        {
            return Ok(running.clone());
        }
        let files = list.into_iter().map(|(path, hash)| Ok(SourceFile { path, bytes: self.read(hash)? }));
        running.with_files(&files.collect::<Result<Vec<_>>>()?).context("the running code is gone")
    }

    fn read(&self, name: u64) -> Result<Vec<u8>> {
        let path = object(&self.folder, name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        anyhow::ensure!(xxh3_64(&bytes) == name, "{} is damaged", path.display());
        Ok(bytes)
    }

    /// Writes on a thread. `state` is the present, wherever in the history the game is.
    pub fn keep(&mut self, game: &Game, state: Vec<u8>, workbench: Value) -> Result<()> {
        self.finish();
        let known = std::mem::take(&mut self.stored);
        let known_lists = std::mem::take(&mut self.lists);
        let mut new = BTreeMap::new();
        let mut add = |bytes: Vec<u8>| {
            let name = xxh3_64(&bytes);
            if !known.contains(&name) {
                new.insert(name, bytes);
            }
            name
        };
        let History { chapters, is_broken_off } = game.history();
        let mut index = Index {
            state: add(state),
            setup: game.setup().cloned(),
            is_broken_off: *is_broken_off,
            workbench,
            ..Index::default()
        };
        for chapter in chapters {
            let is_its = |list: &&(Arc<Revision>, u64, Vec<u64>)| Arc::ptr_eq(&list.0, &chapter.revision);
            if self.lists.last().filter(is_its).is_none() {
                self.lists.push(match known_lists.iter().find(is_its) {
                    Some(list) => list.clone(),
                    None => {
                        let files = chapter.revision.listing();
                        let files: Vec<(&str, u64)> = files
                            .map(|(path, hash, bytes)| {
                                (path, if known.contains(&hash) { hash } else { add(bytes()) })
                            })
                            .collect();
                        (
                            chapter.revision.clone(),
                            add(serde_json::to_vec(&files)?),
                            files.iter().map(|file| file.1).collect(),
                        )
                    }
                });
            }
            let name = match chapter.stored.get().filter(|name| known.contains(name)) {
                Some(name) => name,
                None => add(bytes_of(chapter)?),
            };
            chapter.stored.set(Some(name));
            index.chapters.extend(self.lists.last().map(|list| (name, list.1)));
        }
        let of_lists = self.lists.iter().flat_map(|(_, list, files)| files.iter().chain([list]));
        self.stored = of_lists
            .chain(index.chapters.iter().map(|chapter| &chapter.0))
            .copied()
            .chain([index.state])
            .collect();
        let (folder, index) = (self.folder.clone(), serde_json::to_vec(&index)?);
        let needed = self.stored.clone();
        self.writer = Some(
            thread::Builder::new()
                .name("session".into())
                .spawn(move || write(&folder, &new, &index, &needed))?,
        );
        Ok(())
    }

    /// Waits for the latest write. If that failed, the next writes everything again.
    fn finish(&mut self) {
        if let Some(Ok(Err(error))) = self.writer.take().map(JoinHandle::join) {
            self.stored.clear();
            self.lists.clear();
            if !std::mem::replace(&mut self.has_warned, true) {
                tell(format_args!("This session cannot be kept in {}: {error}", self.folder.display()));
            }
        }
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        self.finish();
    }
}

fn bytes_of(chapter: &Chapter) -> Result<Vec<u8>> {
    let played =
        chapter.played.iter().map(|played| (played.input, played.checksum.map(|sum| sum.0))).collect();
    let head =
        Head { tick: chapter.tick, follows_on: chapter.follows_on, played, events: chapter.events.clone() };
    Ok([&serde_json::to_vec(&head)?, &b"\n"[..], &chapter.snapshot].concat())
}

fn object(folder: &Path, name: u64) -> PathBuf {
    folder.join(format!("{name:016x}"))
}

/// In an order that leaves a whole session behind, wherever it is cut off.
fn write(
    folder: &Path,
    new: &BTreeMap<u64, Vec<u8>>,
    index: &[u8],
    needed: &BTreeSet<u64>,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = folder.join(format!("draft-{}", std::process::id()));
    let files = new.iter().map(|(&name, bytes)| (object(folder, name), bytes.as_slice()));
    for (path, bytes) in files.chain([(folder.join(INDEX), index)]) {
        fs::write(&draft, bytes)?;
        fs::rename(&draft, path)?;
    }
    for entry in fs::read_dir(folder)?.flatten() {
        let name = u64::from_str_radix(&entry.file_name().to_string_lossy(), 16);
        if name.is_ok_and(|name| !needed.contains(&name)) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
