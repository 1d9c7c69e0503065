//! Where the content comes from: the files built into this binary, or a folder.

use paperwick_api::profile::Profile;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use paperwick_api::source::{Problem, SourceFile};
use paperwick_content::disk;
use paperwick_content::folder::{self, LARGEST_FILE, read_at_most};
use paperwick_content::inkroad::{DICTIONARY, Dictionary};
use paperwick_content::template;
use paperwick_content::text::decode;
use paperwick_linked::MODULES;
use paperwick_mods::{Clash, Layered, Mod, Setting};
use paperwick_session::Session;
use xxhash_rust::xxh3::Xxh3;

use crate::shell;

/// Embedded here and not in the content crate, so that a RON edit never rebuilds the logic.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/content.rs"));

/// The content's files as they were at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub folder: Option<PathBuf>,
    pub files: Vec<SourceFile>,
    /// The player's own word list, which stands among the files in the dictionary's place.
    pub words: Option<PathBuf>,
    /// If there are any, or any settings, `files` has them laid over it.
    pub mods: Option<Arc<Modded>>,
}

#[derive(Debug, PartialEq)]
pub struct Modded {
    /// The files under them.
    plain: Vec<SourceFile>,
    mods: Vec<Mod>,
    settings: Vec<Setting>,
    layered: Layered,
}

/// A file in the content folder that is not read, or that may not be meant to be.
pub struct Stray {
    pub text: String,
    /// It looks like content, and is not read.
    pub is_lost: bool,
    /// Not worth a word outside `check`.
    is_harmless: bool,
}

impl Source {
    /// Reads `folder`, or gives the built-in content.
    pub fn read(folder: Option<&Path>) -> Result<Self> {
        let mut files = match folder {
            Some(folder) => folder::read(folder).context("cannot read the content")?,
            None => Vec::new(),
        };
        // A folder need not have the game's own templates.
        for &(path, bytes) in
            BUILT_IN.iter().filter(|(path, _)| folder.is_none() || path.starts_with(template::FOLDER))
        {
            if folder.is_none() || files.iter().all(|file| file.path != path) {
                files.push(SourceFile { path: path.into(), bytes: bytes.into() });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        if folder.is_none() {
            // So that a build plays as its content folder does.
            let mut paths: Vec<&str> = BUILT_IN.iter().map(|&(path, _)| path).collect();
            paths.sort();
            files.retain(|file| folder::why_skipped(&file.path, &paths).is_none());
        }
        Ok(Self { folder: folder.map(Path::to_owned), files, words: None, mods: None })
    }

    /// The same content with this word list, or with its own again.
    pub fn with_words(&self, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Self::read(self.folder.as_deref())?.in_layers_of(self);
        };
        let read = || anyhow::Ok((disk::absolute(path)?, read_at_most(path, LARGEST_FILE)?));
        let (whole, bytes) =
            read().with_context(|| format!("cannot read the word list {}", path.display()))?;
        // A list that began as a copy of the game's own must replace the foes' words too.
        let text = decode(DICTIONARY, &bytes).unwrap_or_default();
        let bytes = Dictionary::unmarked(&text).map_or(bytes, Vec::from);
        Ok(self.clone().replacing_dictionary(Some(whole), bytes))
    }

    /// With the player's own list of words, if they have one and it can still be used.
    pub fn with_saved_words(self, profile: &Profile, warnings: &mut Vec<String>) -> Self {
        let Some(path) = &profile.settings.typing.words else { return self };
        self.with_words(Some(path.as_ref())).and_then(|own| own.open().map(|_| own)).unwrap_or_else(|error| {
            warnings.push(format!("Inkroad will use its own words: {error:#}"));
            self
        })
    }

    /// The same content and word list, with these mods in place of any that it has.
    pub fn with_mods(&self, mods: Vec<Mod>) -> Result<Self> {
        self.with_layers(mods, self.settings().to_vec())
    }

    /// The same for the values that are set over everything.
    pub fn with_settings(&self, settings: Vec<Setting>) -> Result<Self> {
        self.with_layers(self.mods().to_vec(), settings)
    }

    /// With more of those.
    pub fn setting(&self, more: impl IntoIterator<Item = Setting>) -> Result<Self> {
        self.with_settings(self.settings().iter().cloned().chain(more).collect())
    }

    pub fn with_layers(&self, mods: Vec<Mod>, settings: Vec<Setting>) -> Result<Self> {
        let plain = self.mods.as_ref().map_or(&self.files, |modded| &modded.plain).clone();
        let (files, mods) = if mods.is_empty() && settings.is_empty() {
            (plain, None)
        } else {
            let (files, layered) = paperwick_mods::lay(&plain, &mods, &settings)?;
            (files, Some(Arc::new(Modded { plain, mods, settings, layered })))
        };
        Ok(Self { folder: self.folder.clone(), files, words: None, mods }.keeping_words_of(self))
    }

    fn in_layers_of(self, other: &Self) -> Result<Self> {
        if other.mods.is_some() {
            self.with_layers(other.mods().to_vec(), other.settings().to_vec())
        } else {
            Ok(self)
        }
    }

    /// With a value of the whole content changed, or taken out, in the mod at `home`.
    pub fn amended(&self, home: &Path, file: &str, path: &[String], value: Option<&str>) -> Result<Self> {
        let (modded, whole) = self.mods.as_ref().zip(self.file(file)).context("there is no such file")?;
        let mut mods = modded.mods.clone();
        let own = mods.iter_mut().find(|it| it.path == home).context("the mod is not on")?;
        own.amend(&modded.layered, whole, path, value)?;
        self.with_mods(mods)
    }

    pub fn settings(&self) -> &[Setting] {
        self.mods.as_ref().map_or(&[], |modded| &modded.settings)
    }

    pub fn mods(&self) -> &[Mod] {
        self.mods.as_ref().map_or(&[], |modded| &modded.mods)
    }

    pub fn clashes(&self) -> &[Clash] {
        self.mods.as_ref().map_or(&[], |modded| &modded.layered.clashes)
    }

    /// A folder that has changed takes away neither the player's mods nor their word list.
    pub fn in_place_of(self, earlier: &Self) -> Result<Self> {
        Ok(self.in_layers_of(earlier)?.keeping_words_of(earlier))
    }

    pub(crate) fn keeping_words_of(self, earlier: &Self) -> Self {
        match earlier.file(DICTIONARY).filter(|_| earlier.words.is_some()) {
            Some(file) => self.replacing_dictionary(earlier.words.clone(), file.bytes.clone()),
            None => self,
        }
    }

    fn replacing_dictionary(mut self, words: Option<PathBuf>, bytes: Vec<u8>) -> Self {
        self.files.retain(|file| file.path != DICTIONARY);
        self.files.push(SourceFile { path: DICTIONARY.into(), bytes });
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { words, ..self }
    }

    /// The folder and the paths alone, which are quick to copy.
    pub fn without_bytes(&self) -> Self {
        let files = self.files.iter().map(|file| SourceFile { path: file.path.clone(), bytes: Vec::new() });
        Self { folder: self.folder.clone(), files: files.collect(), words: self.words.clone(), mods: None }
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.path == path)
    }

    /// The options that give a command this content and word list, from any folder.
    pub fn options(&self) -> String {
        let option = |(name, path): (&str, Option<&PathBuf>)| {
            let path = path?;
            Some(shell::option(name, std::path::absolute(path).unwrap_or_else(|_| path.clone()).display()))
        };
        let mods = self.mods().iter().map(|it| ("mod", Some(&it.path)));
        [("content", self.folder.as_ref()), ("words", self.words.as_ref())]
            .into_iter()
            .chain(mods)
            .filter_map(option)
            .chain(self.settings().iter().map(|setting| shell::option("set", setting)))
            .collect()
    }

    /// Looks at the folder as it is now.
    pub fn strays(&self) -> Result<Vec<Stray>> {
        let Some(root) = &self.folder else { return Ok(Vec::new()) };
        let skipped =
            folder::skipped(root).context("cannot read the content")?.into_iter().map(|(path, why)| Stray {
                text: format!("{} is skipped: {why}", root.join(path).display()),
                is_lost: why.is_likely_content(),
                is_harmless: !why.is_likely_content(),
            });
        let paths: Vec<&str> = self.files.iter().map(|file| file.path.as_str()).collect();
        let doubtful =
            paths.iter().filter(|path| folder::is_named_like_a_copy(path, &paths)).map(|path| Stray {
                text: format!(
                    "{} is read as content of its own, though it is named like a copy",
                    root.join(path).display()
                ),
                is_lost: false,
                is_harmless: false,
            });
        Ok(skipped.chain(doubtful).collect())
    }

    /// The strays that whoever plays should hear of, a line each.
    pub fn warning_of_strays(&self) -> Option<String> {
        let strays = self.strays().ok()?.into_iter().filter(|stray| !stray.is_harmless);
        strays.map(|stray| stray.text).reduce(|lines, line| lines + "\n" + &line)
    }

    /// What was skipped or guessed in reading `dictionary`, which is this content's.
    pub fn remarks_on(&self, dictionary: &Dictionary) -> Option<String> {
        let remarks = Some(dictionary.remarks.join(". ")).filter(|remarks| !remarks.is_empty())?;
        Some(format!("{} has {} words. {remarks}.", self.path_of(DICTIONARY), dictionary.all().count()))
    }

    /// The same without opening the content. A list that cannot be read gets its error when that is opened.
    pub fn warning_of_words(&self) -> Option<String> {
        let file = self.file(DICTIONARY).filter(|_| self.words.is_some() || self.folder.is_some())?;
        let dictionary = Dictionary::parse(DICTIONARY, &decode(DICTIONARY, &file.bytes).ok()?).ok()?;
        self.remarks_on(&dictionary)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warning_of_strays()
            .into_iter()
            .chain(self.warning_of_words())
            .chain(self.clashes().iter().map(Clash::to_string))
            .collect()
    }

    /// A session of the logic that is linked into this binary. It has yet to be started.
    pub fn open(&self) -> Result<Session> {
        Session::open(&self.files, MODULES).map_err(|problems| self.explain(&problems))
    }

    /// Names this content in a recording. A checkout with Windows line ends has the same name.
    pub fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        for file in &self.files {
            hash.update(file.path.as_bytes());
            hash_whatever_the_line_ends(&mut hash, file);
        }
        format!("{:016x}", hash.digest())
    }

    /// The same for each file by its path, and shorter.
    pub fn file_fingerprints(&self) -> BTreeMap<String, String> {
        let fingerprint = |file: &SourceFile| {
            let mut hash = Xxh3::new();
            hash_whatever_the_line_ends(&mut hash, file);
            (file.path.clone(), format!("{:08x}", hash.digest() as u32))
        };
        self.files.iter().map(fingerprint).collect()
    }

    /// One line for each problem, with a path that an editor can open.
    pub fn explain(&self, problems: &[Problem]) -> anyhow::Error {
        let lines = problems.iter().map(|it| format!("\n{}", self.placed(it)));
        let is_the_list = self.words.is_some() && problems.iter().all(|problem| problem.file == DICTIONARY);
        let place = if is_the_list { "the word list".to_owned() } else { self.to_string() };
        let count =
            if problems.len() == 1 { "1 problem".into() } else { format!("{} problems", problems.len()) };
        anyhow!("{count} in {place}{}", lines.collect::<String>())
    }

    fn placed(&self, problem: &Problem) -> Problem {
        let modded = self.mods.as_ref().filter(|_| self.words.is_none() || problem.file != DICTIONARY);
        match modded.map_or((problem.clone(), false), |modded| modded.layered.trace(problem)) {
            (problem, true) => problem,
            (problem, false) => Problem { file: self.path_of(&problem.file), ..problem },
        }
    }

    fn path_of(&self, file: &str) -> String {
        match (&self.words, &self.folder) {
            (Some(words), _) if file == DICTIONARY => words.display().to_string(),
            (_, Some(folder)) => folder.join(file).display().to_string(),
            (_, None) => file.to_owned(),
        }
    }
}

fn hash_whatever_the_line_ends(hash: &mut Xxh3, file: &SourceFile) {
    // Few files have any, and looking is far quicker than splitting in a development build.
    if file.bytes.contains(&b'\r') {
        file.bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
    } else {
        hash.update(&file.bytes);
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.folder {
            Some(folder) => write!(formatter, "{}", folder.display()),
            None => formatter.write_str("the built-in content"),
        }?;
        self.mods().iter().try_for_each(|it| write!(formatter, " + {}", it.manifest.name))?;
        self.settings().iter().try_for_each(|it| write!(formatter, ", {it}"))
    }
}
