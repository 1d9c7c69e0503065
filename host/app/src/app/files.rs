//! The files that a player gives a running game, and those that it gives them.

use std::path::Path;

use anyhow::Context;

use super::App;
use crate::content::Source;
use crate::live::Update;
use crate::mods;
use crate::notices::Topic;
use crate::platform::Platform;
use crate::saves::transfer;

impl App {
    /// Takes saves or a mod, and says whether `path` was either.
    pub fn take_file(&mut self, path: &Path) -> bool {
        let told = match (transfer::read(path), &mut self.saves) {
            (Ok(None), _) if paperwick_mods::is_zip(path) || path.is_dir() => {
                self.install_mod(path);
                return true;
            }
            (Ok(None), _) => return false,
            (Ok(Some(profile)), Some(saves)) => {
                saves.import(&profile);
                "Those saves have been added to yours.".into()
            }
            (Ok(Some(_)), None) => "Not imported: this window keeps no saves.".into(),
            (Err(error), _) => format!("Not imported: {error:#}"),
        };
        self.notices.warn(Topic::Saves, told);
        true
    }

    pub(super) fn export_saves(&mut self, platform: &mut dyn Platform) {
        let profile = self.saves.as_ref().map(|saves| saves.whole()).context("this window keeps no saves");
        let told = match profile
            .and_then(transfer::export)
            .and_then(|zip| platform.offer_file(transfer::FILE, &zip))
        {
            Ok(place) => format!("Your saves are exported to {place}."),
            Err(error) => format!("Not exported: {error:#}"),
        };
        self.notices.warn(Topic::Saves, told);
    }

    fn install_mod(&mut self, path: &Path) {
        let folder = self.mods.folder.as_deref().context("there is no folder for saves");
        match folder.and_then(|folder| mods::install(path, folder)) {
            Ok(manifest) => {
                let next = if self.mods_on.contains(&manifest.name) { "" } else { " Turn it on under Mods." };
                self.notices.warn(
                    Topic::Saves,
                    format!("Installed {} {}.{next}", manifest.title(), manifest.version),
                );
                self.take(Update::Mods);
            }
            Err(error) => self.notices.warn(Topic::Saves, format!("Not installed: {error:#}")),
        }
    }

    /// An empty path is the game's own list. The logic hears how it went in its next tick.
    pub fn try_words(&mut self, path: &str) {
        let path = Some(Path::new(path)).filter(|path| !path.as_os_str().is_empty());
        let opened = |source: Source| {
            let remarks = source.remarks_on(&source.open()?.content.inkroad.dictionary);
            Ok((source, remarks))
        };
        let tried = self.game.newest_source().with_words(path).and_then(opened);
        self.words_tried = Some(match tried {
            Ok((source, remarks)) => {
                let path = source.words.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
                self.game.update(Update::Amended(source), &mut self.notices);
                remarks.into_iter().for_each(|remarks| self.notices.warn(Topic::Progress, remarks));
                Ok(path)
            }
            // The first line of several only counts the problems.
            Err(error) => Err(format!("{error:#}")
                .split_once('\n')
                .map_or_else(|| format!("{error:#}"), |(_, rest)| rest.to_owned())),
        });
    }
}
