//! Where edits are saved: in a content folder, or in a mod.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use paperwick_api::source::SourceFile;
use paperwick_app::content::Source;
use paperwick_mods::Mod;

#[derive(Clone, Debug)]
pub enum Home {
    /// The panel shows its files, under any mods.
    Content(PathBuf),
    /// The panel shows the whole content, with this in it.
    Mod(PathBuf),
}

impl Home {
    pub fn folder(&self) -> &Path {
        let (Self::Content(folder) | Self::Mod(folder)) = self;
        folder
    }

    /// What the panel shows, as it now is on disk.
    pub fn read(&self, running: &Source) -> Result<Source> {
        let Self::Mod(folder) = self else { return Source::read(Some(self.folder())) };
        let mut mods = running.mods().to_vec();
        let own = mods.iter_mut().find(|it| it.path == *folder);
        *own.with_context(|| format!("{} is left out, as it has a fault", folder.display()))? =
            Mod::read(folder)?;
        running.with_mods(mods)
    }

    /// What the panel would show of `whole`.
    pub fn shown(&self, whole: &Source) -> Result<Source> {
        match self {
            Self::Content(_) => whole.with_layers(Vec::new(), Vec::new()),
            Self::Mod(_) => Ok(whole.clone()),
        }
    }

    /// The other way round.
    pub fn whole(&self, shown: &Source, running: &Source) -> Result<Source> {
        match self {
            Self::Content(_) => shown.clone().in_place_of(running),
            Self::Mod(_) => Ok(shown.clone()),
        }
    }

    /// Of `shown`, those that lie in the folder.
    pub fn files<'a>(&self, shown: &'a Source) -> &'a [SourceFile] {
        match self {
            Self::Content(_) => &shown.files,
            Self::Mod(folder) => shown.mods().iter().find(|it| it.path == *folder).map_or(&[], Mod::files),
        }
    }
}
