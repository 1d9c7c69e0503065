//! The `mods` folder beside the saves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use paperwick_api::Name;
use paperwick_content::disk;
use paperwick_mods::{Manifest, Mod, is_zip};

use crate::draft::Draft;

pub fn folder_in(saves: &Path) -> PathBuf {
    saves.join("mods")
}

pub fn is_shown(path: &Path) -> bool {
    !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub struct Installed {
    pub path: PathBuf,
    /// Or why it cannot be used.
    pub manifest: Result<Manifest, String>,
}

impl Installed {
    pub fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            manifest: Mod::read_manifest(path).map_err(|error| format!("{error:#}")),
        }
    }

    pub fn name(&self) -> Option<Name> {
        self.manifest.as_ref().ok().map(|manifest| manifest.name)
    }
}

/// Each folder and zip in `folder`, by path. Of two with one name, the newer version counts.
pub fn installed(folder: &Path) -> Vec<Installed> {
    let paths = disk::list(folder).into_iter();
    let mut paths: Vec<PathBuf> =
        paths.filter(|path| (path.is_dir() || is_zip(path)) && is_shown(path)).collect();
    paths.sort();
    let mut all: Vec<Installed> = paths.iter().map(|path| Installed::at(path)).collect();
    for index in 0..all.len() {
        let Ok(own) = &all[index].manifest else { continue };
        let rivals =
            all.iter().enumerate().filter_map(|(place, it)| Some((place, it.manifest.as_ref().ok()?)));
        let best = rivals.filter(|(_, it)| it.name == own.name).rev().max_by_key(|(_, it)| &it.version);
        if let Some((place, _)) = best.filter(|&(place, _)| place != index) {
            all[index].manifest =
                Err(format!("{} is the same mod, and is used", super::file_name(&all[place].path)));
        }
    }
    all
}

/// Puts a copy of the mod at `path` in `folder`. An earlier zip of it is kept, with `.old` after its name.
pub fn install(path: &Path, folder: &Path) -> Result<Manifest> {
    let read = Mod::read(path)?;
    let (name, bytes) = (read.manifest.name, read.to_zip()?);
    let file = folder.join(format!("{name}.zip"));
    let is_in_the_way =
        |it: &Installed| it.path == file || Mod::read_manifest(&it.path).is_ok_and(|it| it.name == name);
    let earlier: Vec<PathBuf> =
        installed(folder).into_iter().filter(is_in_the_way).map(|it| it.path).collect();
    for other in &earlier {
        ensure!(!other.is_dir(), "{} is this mod, as a folder; move that away first", other.display());
    }
    disk::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let draft = Draft::begin(&file)?;
    disk::write(draft.path(), &bytes).with_context(|| format!("cannot write {}", file.display()))?;
    for other in
        earlier.iter().filter(|&other| *other != file || disk::read(other).ok().as_ref() != Some(&bytes))
    {
        let names = (1..).map(|number| other.with_added_extension(format!("{number}.old")));
        let aside = names.into_iter().find(|aside| !disk::exists(aside)).context("no name is free")?;
        disk::rename(other, &aside).with_context(|| format!("cannot move {} aside", other.display()))?;
    }
    draft.commit()?;
    Ok(read.manifest)
}
