//! From what the browser has stored to the title screen.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::channel;

use anyhow::Result;
use js_sys::Map;
use paperwick_api::input::Opening;
use paperwick_api::profile::Quality;
use paperwick_api::setup::Start;
use paperwick_app::content::Source;
use paperwick_app::live::{self, Linked};
use paperwick_app::mods::{self, Mods};
use paperwick_app::notices::{Notices, Topic};
use paperwick_app::recording::Tape;
use paperwick_app::saves::Tab;
use paperwick_app::{App, Plan};
use paperwick_content::disk;
use paperwick_render::Renderer;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::browser::Browser;
use crate::files::{self, HOME};
use crate::page::Page;
use crate::{Game, Host, failed};

#[expect(clippy::arc_with_non_send_sync, reason = "the renderer shares it with a desktop's workbench")]
pub fn context(gl: WebGl2RenderingContext) -> Arc<glow::Context> {
    Arc::new(glow::Context::from_webgl2_context(gl))
}

#[wasm_bindgen]
impl Game {
    /// `own` are the player's mods and word lists, by path.
    #[wasm_bindgen(constructor)]
    pub fn new(
        page: Page,
        gl: WebGl2RenderingContext,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] saves: &Map,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] own: &Map,
    ) -> Result<Game, JsError> {
        let told = page.clone();
        std::panic::set_hook(Box::new(move |panic| told.panicked(&panic.to_string())));
        files::from_map(own).0.take().into_iter().for_each(|(path, bytes)| disk::load(path.as_ref(), bytes));
        Host::open(page, gl, saves).map(|host| Self(RefCell::new(host))).map_err(failed)
    }

    /// Goes where a link leads: `name` is `almanac`, `join` or `relay`.
    pub fn follow(&self, name: &str, value: &str) {
        let app = &mut self.0.borrow_mut().app;
        let opening = match name {
            "almanac" => value.parse().map(Opening::Almanac),
            "join" => value.parse().map(Opening::Invitation).map_err(|cause| format!("{cause}")),
            "relay" => return app.online.relay = Some(value.into()),
            _ => return,
        };
        match opening {
            Ok(opening) => app.opening = Some(opening),
            Err(cause) => app.notices.warn(Topic::Progress, format!("This link leads nowhere: {cause}")),
        }
    }
}

impl Host {
    fn open(page: Page, gl: WebGl2RenderingContext, saves: &Map) -> Result<Self> {
        let _parsed = paperwick_content::memo::keep();
        let renderer = Renderer::new(context(gl), paperwick_render::prepare)?;
        let (tab, mut saves) = Tab::open(&files::from_map(saves), HOME.into());
        let (mut profile, mut notices) = (saves.profile().clone(), Notices::default());
        if saves.is_first_launch && renderer.is_software() {
            profile.settings.picture_quality = Quality::Low;
            saves.save(&profile);
            notices.brief(Topic::Device, "There is no graphics card, so picture quality starts on low.");
        }
        let mut mods = Mods::new(Some(mods::folder_in(HOME.as_ref())), Vec::new());
        let (source, mut warnings) = mods.lay(&profile.settings.mods, &Source::read(None)?, false);
        let source = source?.with_saved_words(&profile, &mut warnings);
        let start =
            Start { profile: profile.clone(), setup: None, seed: (js_sys::Math::random() * 1e9) as u64 };
        let mut game = live::Game::start(Arc::new(Linked), source, start)?;
        game.keep_panics_in(Some(Path::new(HOME).join("panics")));
        let (saves, tape, updates) = (Some(saves), Tape::None, channel().1);
        let plan = Plan { game, profile, saves, tape, mods, updates, pause_unfocused: true, warnings };
        let mut browser = Browser::new(page, renderer);
        Ok(Self {
            app: App::open(plan, notices, &mut browser),
            set_aside: None,
            browser,
            tab,
            pixels: (1, 1),
        })
    }
}
