//! For a script that drives the page, as `--remote` is for a window.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use paperwick_app::events;
use paperwick_app::live::Linked;
use paperwick_app::recording::Playback;
use paperwick_content::disk;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Game, failed};

#[wasm_bindgen]
impl Game {
    /// As JSON.
    pub fn status(&self) -> String {
        let host = &mut *self.0.borrow_mut();
        host.compose();
        let app = &host.app;
        let status = json!({
            "totals": app.totals,
            "listening": app.output.listening,
            "text": app.list.letters,
            "paintwork": host.browser.renderer.as_ref().ok().map(|renderer| renderer.paintwork()),
            "error": host.browser.renderer.as_mut().ok().and_then(|it| it.take_error()).map(|it| it.to_string()),
            "online": app.online.status(),
            "netplay": app.online.tally(),
        });
        status.to_string()
    }

    /// Those since the last call, as `paperwick sim` prints them.
    pub fn events(&self) -> Vec<String> {
        self.0.borrow_mut().browser.events.replace(Vec::new()).iter().flatten().map(events::line).collect()
    }

    /// Plays a recording with no picture, and gives the checksum of each tick.
    pub fn checksums(&self, recording: Vec<u8>) -> Result<Vec<String>, JsError> {
        let path = Path::new("recording.jsonl");
        disk::load(path, recording);
        let play = || -> Result<_> {
            let playback = Playback::open(path, self.0.borrow().app.game.newest_source())?;
            let mut game = playback.start(Arc::new(Linked), Default::default())?;
            playback.checksums(game.logic())
        };
        Ok(play().map_err(failed)?.iter().map(ToString::to_string).collect())
    }
}
