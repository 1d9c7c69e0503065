//! The game in a browser: a second thin host over the app layer. The page, in `web/`, owns the document and calls this.
#![cfg(target_family = "wasm")]

mod browser;
mod devices;
mod files;
mod keys;
mod launch;
mod pads;
mod page;
mod remote;
mod studio;

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::time::Duration;

use browser::Browser;
use paperwick_api::controls::Device;
use paperwick_api::draw::Viewpoint;
use paperwick_app::App;
use paperwick_app::notices::Topic;
use paperwick_app::saves::Tab;
use paperwick_render::{Renderer, Screen};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

/// A call that traps leaves its borrow behind, so every method takes `&self`, and `rescue` can still be reached.
#[wasm_bindgen]
pub struct Game(RefCell<Host>);

struct Host {
    app: App,
    /// The player's own game, while `app` shows a recording.
    set_aside: Option<App>,
    browser: Browser,
    tab: Tab,
    pixels: (u32, u32),
}

/// What the page shows around the picture.
#[wasm_bindgen]
pub enum Scene {
    Menu,
    /// A menu that is being steered with a controller, so with no pointer.
    SteeredMenu,
    Fight,
    /// A fight that is typed, or only watched.
    HandsOff,
}

fn failed(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

#[wasm_bindgen]
impl Game {
    /// Plays what `millis` are worth, and says what is then on show.
    pub fn advance(&self, millis: f64) -> Result<Scene, JsError> {
        let host = &mut *self.0.borrow_mut();
        host.app.reload(&mut host.browser);
        host.app
            .advance(Duration::from_secs_f64(millis.max(0.0) / 1e3), 1.0, &mut host.browser)
            .or_else(|error| host.mishap(error))?;
        if host.app.is_closing {
            host.end_the_replay();
        }
        host.store();
        let app = &host.app;
        Ok(match app.is_playing() {
            true if app.output.wants_text || host.set_aside.is_some() => Scene::HandsOff,
            true => Scene::Fight,
            false if app.translator.device() == Device::Controller => Scene::SteeredMenu,
            false => Scene::Menu,
        })
    }

    /// A browser draws after the call has returned, so only `millis`, the time since the last frame, tells its cost.
    pub fn draw(&self, width: u32, height: u32, millis: f64) {
        let host = &mut *self.0.borrow_mut();
        let is_resized = std::mem::replace(&mut host.pixels, (width, height)) != (width, height);
        if host.app.is_left_alone() && !is_resized {
            return;
        }
        host.compose();
        let Ok(renderer) = &mut host.browser.renderer else { return };
        renderer.took(Duration::from_secs_f64(millis.max(0.0) / 1e3));
        renderer.paint_ahead(host.app.is_playing());
        renderer.draw(&host.app.list, host.pixels);
    }

    pub fn set_refresh_rate(&self, hertz: u32) {
        if let Ok(renderer) = &mut self.0.borrow_mut().browser.renderer {
            renderer.set_refresh_rate(NonZeroU32::new(hertz));
        }
    }

    pub fn lose_context(&self) {
        let browser = &mut self.0.borrow_mut().browser;
        let renderer = std::mem::replace(&mut browser.renderer, Err(None));
        browser.renderer = Err(renderer.map_or_else(|mesher| mesher, |it| Some(Box::new(it.into_mesher()))));
    }

    pub fn restore_context(&self, gl: WebGl2RenderingContext) -> Result<(), JsError> {
        let host = &mut *self.0.borrow_mut();
        if let Some(mesher) = host.browser.renderer.as_mut().err().and_then(Option::take) {
            host.browser.renderer = Ok(Renderer::new(launch::context(gl), || *mesher).map_err(failed)?);
        }
        host.app.untouched = 0;
        Ok(())
    }

    /// If so, a hidden page must go on playing.
    pub fn is_online(&self) -> bool {
        self.0.borrow().app.online.is_on()
    }

    /// The page is going, and may never be told anything again.
    pub fn close(&self) -> Result<(), JsError> {
        let host = &mut *self.0.borrow_mut();
        host.end_the_replay();
        let wound = host.app.wind_up(&mut host.browser).and_then(|()| host.app.close());
        host.store();
        wound.map_err(failed)
    }

    /// After a trap: stores the saves as they last stood, and gives the path of a recording of what led up to it.
    #[expect(unsafe_code)]
    pub fn rescue(&self, cause: &str) -> Option<String> {
        // SAFETY: whatever had borrowed the host has trapped and will never go on, and the page calls nothing after this.
        let host = unsafe { &mut *self.0.as_ptr() };
        host.store();
        host.app.game.report_panic(cause, host.browser.stepping.as_ref(), &mut host.app.notices);
        files::store(&host.browser.page)
    }
}

impl Host {
    /// A recording that has gone astray ends. Anything else is the end of the game.
    fn mishap(&mut self, error: anyhow::Error) -> Result<(), JsError> {
        if self.set_aside.is_none() {
            return Err(failed(error));
        }
        self.end_the_replay();
        self.app.notices.warn(Topic::Recording, format!("{error:#}"));
        Ok(())
    }

    fn compose(&mut self) {
        let Ok(renderer) = &self.browser.renderer else { return };
        let (translator, pad_styles) = (&self.app.translator, self.browser.pads.styles());
        self.app.compose(Viewpoint {
            pad_style: translator.in_use().and_then(|pad| pad_styles.get(&pad).copied()).unwrap_or_default(),
            pad_styles,
            script: self.browser.script,
            blend: self.app.blend(),
            device: translator.device(),
            key_labels: self.browser.key_labels.clone(),
            is_touched: self.browser.is_touched,
            ..renderer.viewpoint(self.pixels)
        });
    }

    fn screen(&self) -> Screen {
        Screen::new(self.pixels)
    }
}
