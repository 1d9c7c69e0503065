//! The player's mods: which are installed, which are on, and which had to be left out.

mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use paperwick_api::Name;
use paperwick_api::mods::ModCard;
use paperwick_mods::{Manifest, Mod};
pub use store::{Installed, folder_in, install, installed, is_shown};

use crate::content::Source;
use crate::exit::tell;

#[derive(Default)]
pub struct Mods {
    /// Where they are installed.
    pub folder: Option<PathBuf>,
    /// On the command line. They come after the others, and take the place of any of the same name.
    pub given: Vec<PathBuf>,
    /// For the Mods page.
    pub cards: Vec<ModCard>,
    /// Why each was left out, by its path.
    faults: BTreeMap<PathBuf, String>,
}

impl Mods {
    pub fn new(folder: Option<PathBuf>, given: Vec<PathBuf>) -> Self {
        Self { folder, given, ..Self::default() }
    }

    /// Reads the mods that are `on`, and lays them over the content of `running`. Gives new warnings too.
    ///
    /// One that is broken is left out, unless it `is_an_edit` to one that is running: a slip must not end the fight.
    pub fn lay(&mut self, on: &[Name], running: &Source, is_an_edit: bool) -> (Result<Source>, Vec<String>) {
        let installed = self.folder.as_deref().map(installed).unwrap_or_default();
        let given = Vec::from_iter(self.given.iter().map(|path| Installed::at(path)));
        let is_given = |name: &&Name| given.iter().any(|it| it.name() == Some(**name));
        let is_running = |path: &Path| is_an_edit && running.mods().iter().any(|it| it.path == path);
        let chosen = on.iter().filter(|name| !is_given(name)).filter_map(|&name| {
            // One whose manifest has just been broken has no name to be found by.
            let was = running.mods().iter().find(|it| it.manifest.name == name).map(|it| &it.path);
            let by_name = installed.iter().find(|it| it.name() == Some(name));
            by_name.or_else(|| installed.iter().find(|it| Some(&it.path) == was && it.name().is_none()))
        });
        let (mut kept, mut faults, mut refusal) = (Vec::new(), BTreeMap::new(), None);
        for Installed { path, .. } in chosen.chain(&given) {
            let tried = Mod::read(path).and_then(|read| {
                // The game itself will judge an edit, and by its newest code.
                if !is_running(path) {
                    running.with_mods([&kept[..], std::slice::from_ref(&read)].concat())?.open()?;
                }
                Ok(read)
            });
            match tried {
                Ok(read) => kept.push(read),
                Err(error) if is_running(path) => refusal = Some(error),
                Err(error) => drop(faults.insert(path.clone(), format!("{error:#}"))),
            }
        }
        let source = refusal.map_or_else(|| running.with_mods(kept), Err);
        let fresh = faults.iter().filter(|&(path, cause)| self.faults.get(path) != Some(cause));
        let mut warnings = Vec::new();
        for (path, cause) in fresh {
            let name = file_name(path);
            // Whoever names a mod on the command line is likely to be writing it.
            warnings.push(if self.given.contains(path) {
                format!("The mod {name} is left out: {cause}")
            } else {
                tell(cause);
                format!("The mod {name} is left out. The Mods page says why.")
            });
        }
        source
            .iter()
            .flat_map(Source::clashes)
            .filter(|clash| !running.clashes().contains(clash))
            .for_each(tell);
        self.faults = faults;
        let shadowed = |it: &&Installed| it.name().is_some_and(|name| is_given(&&name));
        let listed = installed
            .iter()
            .filter(|it| !shadowed(it))
            .map(|it| (it, false))
            .chain(given.iter().map(|it| (it, true)));
        self.cards = listed
            .map(|(it, is_given)| self.card(it, is_given, source.as_ref().unwrap_or(running)))
            .collect();
        (source, warnings)
    }

    fn card(&self, Installed { path, manifest }: &Installed, is_given: bool, source: &Source) -> ModCard {
        let Ok(manifest) = manifest else {
            let fault = manifest.as_ref().err().map(|cause| without_folder(cause, path));
            return ModCard { title: file_name(path), fault, is_given, ..ModCard::default() };
        };
        let Manifest { name, version, about, author, licence, .. } = manifest;
        let clash = source.clashes().iter().find(|clash| [clash.loser, clash.winner].contains(name));
        ModCard {
            name: Some(*name),
            title: manifest.title().into(),
            byline: Vec::from_iter(
                [&version.to_string(), author, licence].into_iter().filter(|it| !it.is_empty()).cloned(),
            )
            .join(", "),
            about: about.clone(),
            fault: self.faults.get(path).map(|cause| without_folder(cause, path)),
            clash: clash.map(ToString::to_string),
            is_given,
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The first problem, short enough for a note. The terminal has them all.
fn without_folder(cause: &str, path: &Path) -> String {
    let first =
        cause.lines().nth(usize::from(cause.contains(" in ") && cause.contains('\n'))).unwrap_or(cause);
    let whole = path.display().to_string();
    first
        .replace(&format!("cannot read the mod {whole}: "), "")
        .replace(&path.join("").display().to_string(), "")
        .split(", expected one of")
        .take(1)
        .collect()
}
