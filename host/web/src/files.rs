//! The saves on their way to the browser's store, and the files that a player drops on the page.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use js_sys::{Map, Uint8Array};
use paperwick_api::input::Interruption;
use paperwick_api::profile::Profile;
use paperwick_app::input::DeviceEvent;
use paperwick_app::live::Linked;
use paperwick_app::notices::{Notices, Topic};
use paperwick_app::recording::Playback;
use paperwick_app::saves::{Files, Tab};
use paperwick_app::{App, Plan};
use paperwick_content::disk;
use wasm_bindgen::prelude::*;

use crate::page::Page;
use crate::{Game, Host};

/// The folder for saves, on the disk that is in memory.
pub const HOME: &str = "paperwick";

pub fn from_map(map: &Map) -> Files {
    let files = Files::default();
    map.for_each(&mut |bytes, name| {
        files.0.borrow_mut().extend(name.as_string().map(|name| (name, Uint8Array::from(bytes).to_vec())));
    });
    files
}

fn merged(tab: &mut Tab, saves: &Map, steps: &[String]) -> Map {
    let (files, merged) = (from_map(saves), Map::new());
    tab.merge(&files, steps);
    for (name, bytes) in files.0.take() {
        merged.set(&name.into(), &Uint8Array::from(&*bytes));
    }
    merged
}

/// Before there is a game, which must start with the mods and words that a closed tab chose last.
#[wasm_bindgen(unchecked_return_type = "Map<string, Uint8Array>")]
pub fn merge_leftovers(
    #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] saves: &Map,
    steps: Vec<String>,
) -> Map {
    merged(&mut Tab::open(&from_map(saves), HOME.into()).0, saves, &steps)
}

/// Hands the page each file that has changed, and gives the path of the last that is still there.
pub fn store(page: &Page) -> Option<String> {
    let mut last = None;
    while let Some(path) = disk::next_change() {
        let (bytes, path) = (disk::read(&path).ok(), path.display().to_string());
        last = bytes.is_some().then(|| path.clone()).or(last);
        page.keep_file(&path, bytes);
    }
    last
}

#[wasm_bindgen]
impl Game {
    /// Gives the saves as they are to be after `steps`. [`Self::settle`] must follow.
    #[wasm_bindgen(unchecked_return_type = "Map<string, Uint8Array>")]
    pub fn merge(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] saves: &Map,
        steps: Vec<String>,
    ) -> Map {
        merged(&mut self.0.borrow_mut().tab, saves, &steps)
    }

    pub fn settle(&self, failure: Option<String>) {
        self.0.borrow_mut().tab.settle(failure);
    }

    /// Saves, a mod, a recording or a list of words.
    pub fn take_file(&self, name: &str, bytes: Vec<u8>) {
        let host = &mut *self.0.borrow_mut();
        host.end_the_replay();
        if let Err(error) = host.take_file(name.as_ref(), bytes) {
            host.app.notices.warn(Topic::Saves, format!("{error:#}"));
        }
        host.store();
    }

    pub fn warn(&self, text: &str) {
        self.0.borrow_mut().app.notices.warn(Topic::Device, text);
    }
}

impl Host {
    pub fn store(&mut self) {
        while let Some(step) = self.tab.next_step() {
            self.browser.page.keep_step(&step);
        }
        store(&self.browser.page);
    }

    fn take_file(&mut self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        if self.app.is_playing() || self.app.online.is_on() {
            bail!("{} is not opened: pause first, or leave the room.", path.display());
        }
        disk::load(path, bytes.clone());
        if self.app.take_file(path) {
            return Ok(());
        }
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl")) {
            return self.replay(path);
        }
        // Tried where it cannot spoil a list of the same name that is in use.
        self.app.game.newest_source().with_words(Some(path))?.open()?;
        let kept = Path::new(HOME).join("words").join(path);
        disk::load(&kept, bytes);
        disk::commit(&kept);
        self.app.notices.warn(Topic::Saves, format!("Inkroad will use the words of {}.", path.display()));
        self.app.try_words(&kept.display().to_string());
        Ok(())
    }

    fn replay(&mut self, path: &Path) -> Result<()> {
        let _parsed = paperwick_content::memo::keep();
        let playback = Playback::open(path, self.app.game.newest_source())?;
        let profile = self.app.saves.as_ref().map_or_else(Profile::default, |saves| saves.profile().clone());
        let plan = Plan::showing(playback, Arc::new(Linked), profile)?;
        self.app.translator.feed(DeviceEvent::Interrupted(Interruption::FocusLost));
        let mut replay = App::open(plan, Notices::default(), &mut self.browser);
        replay.notices.brief(Topic::Recording, "Escape ends the replay");
        self.set_aside = Some(std::mem::replace(&mut self.app, replay));
        Ok(())
    }

    pub fn end_the_replay(&mut self) {
        let Some(own) = self.set_aside.take() else { return };
        let closed = std::mem::replace(&mut self.app, own).close();
        if let Err(error) = closed.and_then(|()| self.app.come_back(&mut self.browser)) {
            self.app.notices.warn(Topic::Recording, format!("{error:#}"));
        }
    }
}
