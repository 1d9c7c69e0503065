//! Reads a content folder from disk. The host and the tests use this; the logic does not.

mod names;

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use names::{Skip, is_content_file, is_media, is_named_like_a_copy, why_skipped};
use paperwick_api::source::SourceFile;

use crate::disk::{self, File};

/// Of any one file that a person writes: content, a word list, a scenario or a save.
pub const LARGEST_FILE: u64 = 16 << 20;
pub const LARGEST_FOLDER: usize = 64 << 20;
pub const MOST_FILES: usize = 4096;
/// How many folders down a misplaced file is looked for.
const DEEPEST: usize = 4;

/// Refuses a file of more than `most` bytes, and reads none of it if its size is known.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MB", most >> 20));
    let file = File::open(path)?;
    let size = Some(disk::size(&file)?).filter(|&size| size <= most).ok_or_else(too_large)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    if file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(too_large());
    }
    Ok(bytes)
}

/// The content files in `folder` and in the folders directly inside it, sorted by path.
pub fn read(folder: &Path) -> io::Result<Vec<SourceFile>> {
    let listed = list(folder, 1)?;
    let paths: Vec<&str> = listed.iter().map(|entry| entry.name.as_str()).collect();
    let mut files = Vec::new();
    let mut size = 0;
    for entry in listed.iter().filter(|entry| entry.skip(&paths).is_none()) {
        let bytes = read_at_most(&entry.path, LARGEST_FILE).map_err(|error| naming(&entry.path, error))?;
        size += bytes.len();
        files.push(SourceFile { path: entry.name.clone(), bytes });
        if files.len() > MOST_FILES || size > LARGEST_FOLDER {
            let cause =
                format!("content may have at most {MOST_FILES} files and {} MB", LARGEST_FOLDER >> 20);
            return Err(naming(folder, io::Error::other(cause)));
        }
    }
    Ok(files)
}

/// All that [`read`] passes over, by path. A folder that is not looked into ends in a slash.
pub fn skipped(folder: &Path) -> io::Result<Vec<(String, Skip)>> {
    let listed = list(folder, DEEPEST)?;
    let paths: Vec<&str> = listed.iter().map(|entry| entry.name.as_str()).collect();
    Ok(listed.iter().filter_map(|entry| Some((entry.name.clone(), entry.skip(&paths)?))).collect())
}

struct Listed {
    /// From the content folder, with forward slashes.
    name: String,
    path: PathBuf,
    /// A pipe or a device, which reading might wait on for ever.
    is_special: bool,
}

impl Listed {
    fn skip(&self, paths: &[&str]) -> Option<Skip> {
        why_skipped(&self.name, paths).or(self.is_special.then_some(Skip::NotAFile))
    }
}

/// Everything in `folder`, and in its folders down to `depth`, sorted by name.
fn list(folder: &Path, depth: usize) -> io::Result<Vec<Listed>> {
    let mut listed = Vec::new();
    let mut waiting = VecDeque::from([(folder.to_owned(), String::new(), 0)]);
    while let Some((folder, prefix, level)) = waiting.pop_front() {
        let entries = match fs::read_dir(&folder) {
            // Below the folders that hold content, neither a vast tree nor a locked one may stop the game.
            entries if level > 1 && (entries.is_err() || listed.len() > MOST_FILES) => {
                listed.push(Listed { name: prefix, path: folder, is_special: false });
                continue;
            }
            entries => entries.map_err(|error| naming(&folder, error))?,
        };
        for entry in entries {
            let entry = entry.map_err(|error| naming(&folder, error))?;
            let path = entry.path();
            let own_name = entry.file_name().to_string_lossy().into_owned();
            // A link that leads nowhere has no kind, and reading it will say so.
            let own_kind = entry.file_type().ok().filter(|kind| !kind.is_symlink());
            let kind = own_kind.or_else(|| Some(fs::metadata(&path).ok()?.file_type()));
            if !kind.is_some_and(|kind| kind.is_dir()) {
                let is_special = kind.is_some_and(|kind| !kind.is_file());
                listed.push(Listed { name: format!("{prefix}{own_name}"), path, is_special });
            } else if level < depth && !own_name.starts_with('.') {
                waiting.push_back((path, format!("{prefix}{own_name}/"), level + 1));
            } else {
                listed.push(Listed { name: format!("{prefix}{own_name}/"), path, is_special: false });
            }
        }
    }
    listed.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listed)
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
