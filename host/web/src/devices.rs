//! The page's keys, pointer, text and touches.

use paperwick_api::controls::{Control, MouseButton};
use paperwick_api::input::{Action, Interruption};
use paperwick_api::typing::Script;
use paperwick_api::{Name, vec2};
use paperwick_app::input::DeviceEvent;
use wasm_bindgen::prelude::*;

use crate::{Game, Host, keys};

/// Far more than any code or word, so that a huge paste is not typed out for hours.
const LONGEST_TEXT: usize = 1024;

fn change(control: Control, is_down: bool) -> DeviceEvent {
    if is_down { DeviceEvent::Down(control) } else { DeviceEvent::Up(control) }
}

#[wasm_bindgen]
impl Game {
    pub fn key(&self, code: &str, is_down: bool) {
        let host = &mut *self.0.borrow_mut();
        if is_down && code == "Escape" && host.set_aside.is_some() {
            return host.end_the_replay();
        }
        // Where letters are typed, one that is bound to pause is only a letter.
        if is_down && host.app.output.wants_text && code != "Escape" {
            return host.app.translator.note_typing();
        }
        keys::position(code).into_iter().for_each(|key| host.feed(change(Control::Key(key), is_down)));
    }

    /// Says what the player's layout has on a key, so that prompts can name it.
    pub fn label(&self, code: &str, letter: char) {
        let browser = &mut self.0.borrow_mut().browser;
        let label = Name::from(&letter.to_uppercase().to_string()).ok().filter(|_| letter < '\u{250}');
        if let Some((position, label)) =
            keys::position(code).zip(label).filter(|(position, _)| position.len() == 1)
        {
            browser.key_labels.insert(position, label);
        }
    }

    pub fn type_text(&self, text: &str) {
        let browser = &mut self.0.borrow_mut().browser;
        browser.script = text.chars().find_map(Script::of).unwrap_or(browser.script);
        browser.typed.extend(text.chars().take(LONGEST_TEXT));
    }

    /// In the canvas's pixels.
    pub fn point(&self, x: f32, y: f32) {
        let host = &mut *self.0.borrow_mut();
        host.feed(DeviceEvent::PointerAt(host.screen().to_view(vec2(x, y))));
    }

    /// `button` is a `MouseEvent`'s.
    pub fn click(&self, button: usize, is_down: bool) {
        use MouseButton::{Back, Forward, Left, Middle, Right};
        if let Some(&button) = [Left, Middle, Right, Back, Forward].get(button) {
            self.0.borrow_mut().feed(change(Control::Mouse(button), is_down));
        }
    }

    pub fn scroll(&self, steps: i32) {
        self.0.borrow_mut().feed(DeviceEvent::Wheel(steps));
    }

    pub fn set_touched(&self, is_touched: bool) {
        self.0.borrow_mut().browser.is_touched = is_touched;
    }

    /// The actions that have a finger on them, by the names that bindings use.
    pub fn touch(&self, actions: Vec<String>) -> Result<(), JsError> {
        let touches = &mut self.0.borrow_mut().browser.touches;
        let held = std::mem::take(&mut touches.held);
        for name in actions {
            let action: Action = serde_json::from_value(name.into())?;
            if held.contains(action) { touches.hold(action) } else { touches.press(action) }
        }
        Ok(())
    }

    /// Pauses now, since a hidden page has no next frame.
    pub fn interrupt(&self) -> Result<(), JsError> {
        let host = &mut *self.0.borrow_mut();
        host.feed(DeviceEvent::Interrupted(Interruption::FocusLost));
        host.browser.touches = Default::default();
        if host.app.is_playing() && !host.app.online.is_on() {
            host.app.tick(&mut host.browser).or_else(|error| host.mishap(error))?;
            host.store();
        }
        Ok(())
    }

    pub fn toggle_fullscreen(&self) {
        self.0.borrow_mut().app.toggles_fullscreen ^= true;
    }
}

impl Host {
    fn feed(&mut self, event: DeviceEvent) {
        self.app.untouched = 0;
        self.app.translator.feed(event);
    }
}
