//! The files that commands write: never over one that the game reads, and never half of one over a whole one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use paperwick_app::draft::{self, Draft, resolved};
use paperwick_app::exit::Usage;
use paperwick_app::saves;
use paperwick_content::folder::{is_content_file, is_media};
use same_file::Handle;

use crate::cli::Globals;

/// In the folder of the saves. Their backups and waiting changes begin with the same names.
const SAVES: [&str; 6] =
    ["settings.json", "controls.json", "records.json", "progress.json", "saves.lock", "gamecontrollerdb.txt"];

/// What a command's outputs must keep clear of.
pub struct Outputs {
    /// Each with what a message calls it.
    taken: Vec<(Place, String)>,
    content_folders: Vec<PathBuf>,
    saves: Option<PathBuf>,
}

/// A file, whichever way it is spelt, and whether or not it is there yet.
struct Place {
    path: PathBuf,
    /// Tells a second hard link, or a name in another case.
    handle: Option<Handle>,
}

impl Place {
    fn of(path: &Path) -> Self {
        // Opening a pipe would wait for its other end.
        Self { path: resolved(path), handle: path.is_file().then(|| Handle::from_path(path).ok()).flatten() }
    }

    fn is(&self, other: &Self) -> bool {
        self.path == other.path || self.handle.is_some() && self.handle == other.handle
    }
}

impl Outputs {
    /// Clear of the word list, the content and the saves.
    pub fn new(globals: &Globals) -> Self {
        let saves = saves::folder(globals.data_dir.as_deref()).map(|folder| resolved(&folder));
        let mut outputs = Self { taken: Vec::new(), content_folders: Vec::new(), saves: saves.clone() };
        for path in saves.iter().flat_map(|folder| SAVES.map(|name| folder.join(name))) {
            outputs = outputs.reading(Some(&path), "a save");
        }
        for path in &globals.mods {
            outputs = outputs.reading(Some(path), "a mod").reading_content(Some(path));
        }
        outputs.reading(globals.words.as_deref(), "the word list").reading_content(globals.content.as_deref())
    }

    pub fn reading(mut self, path: Option<&Path>, what: &str) -> Self {
        self.taken.extend(path.map(|path| (Place::of(path), what.to_owned())));
        self
    }

    pub fn reading_content(mut self, folder: Option<&Path>) -> Self {
        self.content_folders.extend(folder.map(Path::to_owned));
        self
    }

    /// For a command that prints, in case the shell has sent that to a file.
    pub fn printing(mut self) -> Self {
        let is_a_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        let handle = Handle::stdout().ok().filter(is_a_file);
        self.taken.push((Place { path: PathBuf::new(), handle }, "where standard output goes".into()));
        self
    }

    /// Fails if `path` is taken or cannot be written, and changes nothing on disk.
    ///
    /// Drop what this gives before writing: it holds files open, and Windows replaces none that is.
    pub fn claim(mut self, option: &str, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(self) };
        self.refuse_if_taken(option, path)?;
        if !draft::is_stream(path) {
            drop(Draft::begin(path)?);
            self.taken.push((Place::of(path), format!("the file of {option}")));
        }
        Ok(self)
    }

    pub fn refuse_if_taken(&self, option: &str, path: &Path) -> Result<(), Usage> {
        let place = Place::of(path);
        let taken = self.taken.iter().find(|(taken, _)| taken.is(&place)).map(|(_, what)| what.as_str());
        let what = taken
            .or_else(|| self.is_a_save(&place).then_some("a save"))
            .or_else(|| self.is_content(&place).then_some("part of the content"));
        match what {
            Some(what) => Err(Usage(format!("{option}: {} is {what}; name another file", path.display()))),
            None => Ok(()),
        }
    }

    fn is_a_save(&self, place: &Place) -> bool {
        let name = place.path.file_name().unwrap_or_default().to_string_lossy();
        let is_its = |save: &&str| {
            name.strip_prefix(save).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        place.path.parent() == self.saves.as_deref() && SAVES.iter().any(is_its)
    }

    /// Whether it is a content file, or would be read as one once it was written.
    fn is_content(&self, place: &Place) -> bool {
        let is_named_so = |path: &Path| {
            let mut names = path.iter().rev().map(|name| name.to_string_lossy());
            let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
            is_content_file(&name) || is_media(&format!("{folder}/{name}"))
        };
        let inside =
            |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let roots = self.content_folders.iter();
        let mut folders =
            roots.flat_map(|root| inside(root).filter(|path| path.is_dir()).chain([root.clone()]));
        folders.any(|folder| {
            is_named_so(&place.path) && place.path.parent() == Some(&resolved(&folder))
                || place.handle.is_some()
                    && inside(&folder).any(|path| is_named_so(&path) && Place::of(&path).is(place))
        })
    }
}
