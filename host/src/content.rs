//! Where the content comes from: the files built into this binary, or a folder.

use anyhow::{Context, Result, anyhow};
use game_logic::Session;
use paperwick_api::source::{Problem, SourceFile};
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
        Ok(Self { folder: folder.map(Path::to_owned), files })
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
            file.bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
        }
        format!("{:016x}", hash.digest())
    }

    /// The same for each file by its path, and shorter.
    pub fn file_fingerprints(&self) -> BTreeMap<String, String> {
        let fingerprint = |file: &SourceFile| {
            let mut hash = Xxh3::new();
            file.bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
            (file.path.clone(), format!("{:08x}", hash.digest() as u32))
        };
        self.files.iter().map(fingerprint).collect()
    }

    /// One line for each problem, with a path that an editor can open.
    pub fn explain(&self, problems: &[Problem]) -> anyhow::Error {
        let lines = problems.iter().map(|problem| match &self.folder {
            Some(folder) => {
                format!(
                    "\n{}",
                    Problem { file: folder.join(&problem.file).display().to_string(), ..problem.clone() }
                )
            }
            None => format!("\n{problem}"),
        });
        let count =
            if problems.len() == 1 { "1 problem".into() } else { format!("{} problems", problems.len()) };
        anyhow!("{count} in {self}{}", lines.collect::<String>())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.folder {
            Some(folder) => write!(formatter, "{}", folder.display()),
            None => formatter.write_str("the built-in content"),
        }
    }
}
