//! Where the content comes from: the files built into this binary, or a folder.

use anyhow::{Context, Result, anyhow};
use game_logic::Session;
use paperwick_api::source::{Problem, SourceFile};
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use paperwick_content::inkroad::DICTIONARY;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

/// Embedded here and not in the content crate, so that a RON edit never rebuilds the logic.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/content.rs"));

/// The content's files as they were at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub folder: Option<PathBuf>,
    pub files: Vec<SourceFile>,
    /// The player's own word list, which stands among the files in the dictionary's place.
    pub words: Option<PathBuf>,
}

impl Source {
    /// Reads `folder`, or gives the built-in content.
    pub fn read(folder: Option<&Path>) -> Result<Self> {
        let mut files = match folder {
            Some(folder) => paperwick_content::folder::read(folder).context("cannot read the content")?,
            None => {
                let file =
                    |&(path, bytes): &(&str, &[u8])| SourceFile { path: path.into(), bytes: bytes.into() };
                BUILT_IN.iter().map(file).collect()
            }
        };
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { folder: folder.map(Path::to_owned), files, words: None })
    }

    /// The same content with this word list, or with its own again.
    pub fn with_words(&self, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::read(self.folder.as_deref()) };
        let read = || anyhow::Ok((std::path::absolute(path)?, read_at_most(path, LARGEST_FILE)?));
        let (whole, bytes) =
            read().with_context(|| format!("cannot read the word list {}", path.display()))?;
        Ok(self.clone().replacing_dictionary(Some(whole), bytes))
    }

    /// A folder that has changed does not take the player's word list away.
    pub fn keeping_words_of(self, earlier: &Self) -> Self {
        match earlier.files.iter().find(|file| file.path == DICTIONARY).filter(|_| earlier.words.is_some()) {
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

    /// A session of the logic that is linked into this binary. It has yet to be started.
    pub fn open(&self) -> Result<Session> {
        Session::open(&self.files).map_err(|problems| self.explain(&problems))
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
        let path_of = |file: &str| match (&self.words, &self.folder) {
            (Some(words), _) if file == DICTIONARY => words.display().to_string(),
            (_, Some(folder)) => folder.join(file).display().to_string(),
            (_, None) => file.to_owned(),
        };
        let lines =
            problems.iter().map(|it| format!("\n{}", Problem { file: path_of(&it.file), ..it.clone() }));
        let is_the_list = self.words.is_some() && problems.iter().all(|problem| problem.file == DICTIONARY);
        let place = if is_the_list { "the word list".to_owned() } else { self.to_string() };
        let count =
            if problems.len() == 1 { "1 problem".into() } else { format!("{} problems", problems.len()) };
        anyhow!("{count} in {place}{}", lines.collect::<String>())
    }
}

fn hash_whatever_the_line_ends(hash: &mut Xxh3, file: &SourceFile) {
    file.bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.folder {
            Some(folder) => write!(formatter, "{}", folder.display()),
            None => formatter.write_str("the built-in content"),
        }
    }
}
