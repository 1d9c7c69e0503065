//! Reads a content folder from disk. The host and the tests use this; the logic does not.

use paperwick_api::source::SourceFile;
use std::path::Path;
use std::{fs, io};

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
            let bytes = fs::read(&path).map_err(|error| naming(&path, error))?;
            files.push(SourceFile { path: format!("{prefix}{name}"), bytes });
        }
    }
    Ok(())
}
