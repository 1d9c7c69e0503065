//! The content and the mods as git had them.

use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use paperwick_mods::Mod;
use tempfile::TempDir;

use crate::content::Source;

impl Source {
    /// Its content folder and its mods' folders at `revision`. Zips, settings and the word list stay as they are.
    pub fn at_revision(&self, revision: &str) -> Result<Self> {
        ensure!(
            self.folder.is_some() || self.mods().iter().any(|it| it.path.is_dir()),
            "the built-in content has no revisions; name a folder that git keeps, with --content or --mod"
        );
        let plain = match &self.folder {
            Some(folder) => {
                let then = Self::read(Some(checked_out(folder, revision)?.path()))?;
                Self { folder: Some(folder.clone()), ..then }.keeping_words_of(self)
            }
            None => self.clone(),
        };
        let earlier = |now: &Mod| {
            if !now.path.is_dir() {
                return Ok(now.clone());
            }
            let mut then = Mod::read(checked_out(&now.path, revision)?.path())?;
            then.path.clone_from(&now.path);
            Ok(then)
        };
        plain.with_layers(self.mods().iter().map(earlier).collect::<Result<_>>()?, self.settings().to_vec())
    }
}

/// Touches neither the work tree nor the index.
fn checked_out(folder: &Path, revision: &str) -> Result<TempDir> {
    let read = || {
        let mut git = Command::new("git");
        git.current_dir(folder).args(["archive", "--format=zip", "-0", "--end-of-options", revision]);
        let made = git.stdin(Stdio::null()).output().context("cannot run git")?;
        ensure!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr).trim());
        let (mut archive, copy) = (zip::ZipArchive::new(Cursor::new(made.stdout))?, TempDir::new()?);
        ensure!(!archive.is_empty(), "git had none of its files");
        archive.extract(copy.path())?;
        Ok(copy)
    };
    read().with_context(|| format!("cannot read {} at {revision}", folder.display()))
}
