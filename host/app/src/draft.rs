//! A file that is being written, and takes an old one's place only once it is whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::{Builder, TempPath};

/// Dropping it takes away what was written.
pub struct Draft {
    /// As it was given.
    name: PathBuf,
    /// Beside an old file, or else in its final place. A pipe or a device has none, and is written directly.
    file: Option<TempPath>,
}

impl Draft {
    /// A link is kept, and the file that it leads to is written.
    pub fn begin(path: &Path) -> Result<Self> {
        let file = (!is_stream(path)).then(|| reserve(path)).transpose();
        Ok(Self { name: path.to_owned(), file: file.with_context(|| cannot_write(path))? })
    }

    /// Has `write` fill the path that it is given, and then commits.
    pub fn write(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let draft = Self::begin(path)?;
        write(draft.path()).with_context(|| cannot_write(path))?;
        draft.commit()
    }

    /// Where to write.
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(&self.name)
    }

    pub fn commit(self) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        replace(file, &resolved(&self.name)).with_context(|| cannot_write(&self.name))
    }

    /// Keeps what was written without harming an old file, and says where it is.
    pub fn set_aside(self) -> Result<PathBuf> {
        self.file.map_or(Ok(self.name), |file| Ok(file.keep()?))
    }
}

/// A pipe, a device, or the file that standard output is open on. Putting another in its place would cut it off.
pub fn is_stream(path: &Path) -> bool {
    let is_stdout =
        || Handle::stdout().ok().is_some_and(|stdout| Handle::from_path(path).ok() == Some(stdout));
    fs::metadata(path).is_ok_and(|it| if it.is_file() { is_stdout() } else { !it.is_dir() })
}

fn reserve(path: &Path) -> Result<TempPath> {
    let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !names_a_folder, "it is a folder");
    let target = resolved(path);
    let Ok(old) = fs::metadata(&target) else {
        File::create_new(&target)?;
        return Ok(TempPath::try_from_path(target)?);
    };
    // A rename would not mind.
    ensure!(!old.permissions().readonly(), "it is read-only");
    let stem: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(48).collect();
    let folder = target.parent().context("it is a folder")?;
    let file = Builder::new().prefix(&format!("{stem}.")).suffix(".part").tempfile_in(folder)?;
    file.as_file().set_permissions(old.permissions())?;
    Ok(file.into_temp_path())
}

fn replace(file: TempPath, target: &Path) -> Result<()> {
    if *file == *target {
        file.keep()?;
    } else {
        // Or a power cut could leave an empty file where the old one was.
        File::options().write(true).open(&file)?.sync_all()?;
        file.persist(target)?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where writing to `path` would land. Unlike `canonicalize`, it needs no file to be there.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().ok().or_else(|| link_chain(path).last()).unwrap_or_else(|| path.to_owned())
}

/// As the system has it.
const MOST_LINKS: usize = 40;

/// `path`, and then each path that its link leads to, with the folders in their one true spelling.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let in_true_folder = |path: &Path| {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = whole.parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(whole.file_name()).map_or(whole.clone(), |(folder, name)| folder.join(name))
    };
    let follow = move |link: &PathBuf| Some(in_true_folder(&link.parent()?.join(fs::read_link(link).ok()?)));
    std::iter::successors(Some(in_true_folder(path)), follow).take(MOST_LINKS)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_new_one() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "whole").unwrap();
        for name in ["old", "new"] {
            let failed = Draft::write(&folder.path().join(name), |path| {
                fs::write(path, "half")?;
                bail!("the disk is full")
            });
            assert!(format!("{:#}", failed.unwrap_err()).ends_with("the disk is full"));
        }
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "whole");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
