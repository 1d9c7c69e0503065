//! Reads a content folder from disk. The host and the tests use this; the logic does not.

use paperwick_api::source::SourceFile;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// Of any one file that a person writes: content, a word list, a scenario or a save.
pub const LARGEST_FILE: u64 = 16 << 20;
const LARGEST_FOLDER: usize = 64 << 20;
const MOST_FILES: usize = 4096;

/// Refuses a file of more than `most` bytes, and reads none of it if its size is known.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MB", most >> 20)));
    }
    Ok(bytes)
}

/// Whether a file of this name is content, and not an editor's swap, lock or backup file.
pub fn is_content_file(name: &str) -> bool {
    [".ron", ".story", ".words"].iter().any(|ending| name.ends_with(ending))
        && !name.starts_with(['.', '#', '~'])
}

/// The content files in `folder` and in the folders directly inside it, sorted by path.
pub fn read(folder: &Path) -> io::Result<Vec<SourceFile>> {
    let mut files = Vec::new();
    collect(folder, "", &mut files)?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<SourceFile>) -> io::Result<()> {
    let naming =
        |path: &Path, error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    for entry in fs::read_dir(folder).map_err(|error| naming(folder, error))? {
        let entry = entry.map_err(|error| naming(folder, error))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if path.is_dir() {
            if prefix.is_empty() && !name.starts_with('.') {
                collect(&path, &format!("{name}/"), files)?;
            }
        } else if is_content_file(&name) {
            let bytes = read_at_most(&path, LARGEST_FILE).map_err(|error| naming(&path, error))?;
            files.push(SourceFile { path: format!("{prefix}{name}"), bytes });
            if files.len() > MOST_FILES
                || files.iter().map(|it| it.bytes.len()).sum::<usize>() > LARGEST_FOLDER
            {
                let cause =
                    format!("content may have at most {MOST_FILES} files and {} MB", LARGEST_FOLDER >> 20);
                return Err(naming(folder, io::Error::other(cause)));
            }
        }
    }
    Ok(())
}
