//! Hands each of SDL's events to whoever it is for.

use std::path::Path;
use std::time::{Duration, Instant};

use paperwick_api::input::Interruption;
use paperwick_api::output::Listening;
use paperwick_app::input::DeviceEvent;
use paperwick_app::notices::Topic;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};

use super::{Window, desktop};
use crate::devices::keys;

/// Windows does not give back control while the title bar or an edge is held. No event takes this long.
const HELD: Duration = Duration::from_millis(250);

impl Window {
    pub(super) fn read_devices(&mut self) {
        loop {
            let asked = Instant::now();
            let event = self.machine.events.poll_event();
            if cfg!(windows) && asked.elapsed() > HELD && self.app.is_advancing {
                self.app.translator.feed(DeviceEvent::Interrupted(Interruption::WindowHeld));
            }
            let Some(event) = event else { return };
            self.read_event(&event);
        }
    }

    pub(super) fn read_event(&mut self, event: &Event) {
        self.app.is_closing |= matches!(event, Event::Quit { .. });
        if !desktop::is_jitter(event) {
            self.app.untouched = 0;
        }
        self.machine.place.iter_mut().for_each(|place| place.follow(event));
        if let (Event::Window { win_event: WindowEvent::FocusGained, .. }, Some(saves)) =
            (event, &mut self.app.saves)
        {
            saves.look_again();
        }
        if self.is_fullscreen_key(event) {
            self.app.toggles_fullscreen ^= matches!(event, Event::KeyDown { repeat: false, .. });
            return;
        }
        if self.machine.tool.as_mut().is_some_and(|tool| tool.takes(event, &self.machine.screen)) {
            return;
        }
        let is_in_a_menu = self.app.output.listening == Listening::ToMenu;
        self.machine.text.read(event, self.machine.screen.surface.window.subsystem(), is_in_a_menu);
        if let Event::DropFile { filename, .. } = event {
            let path = Path::new(filename);
            if !self.app.take_file(path) && self.app.output.wants_text && !self.app.is_playing() {
                self.app.try_words(filename);
            }
        }
        if keys::changes_layout(event) {
            self.read_layout();
        }
        // Where letters are typed, one that is bound to pause is only a letter.
        if let Event::KeyDown { scancode, keycode, .. } = *event
            && self.app.output.wants_text
            && scancode != Some(Scancode::Escape)
            && keycode != Some(Keycode::ESCAPE)
        {
            return self.app.translator.note_typing();
        }
        keys::translate(
            event,
            |x, y| self.machine.screen.to_view(x, y),
            |event| self.app.translator.feed(event),
        );
        if let Err(error) = self.machine.pads.translate(event, &mut self.app.translator) {
            self.app.notices.warn(Topic::Device, format!("A controller cannot be used: {error}"));
        }
    }

    pub(super) fn read_layout(&mut self) {
        self.key_labels = keys::key_labels();
        self.machine.text.script = keys::script();
    }

    /// Alt+Enter, or F11 unless the player has another use for it.
    fn is_fullscreen_key(&self, event: &Event) -> bool {
        let &Event::KeyDown { scancode, keycode, keymod, .. } = event else { return false };
        match scancode {
            Some(Scancode::Return | Scancode::KpEnter) => keymod.intersects(Mod::LALTMOD | Mod::RALTMOD),
            Some(Scancode::F11) => {
                let is_bound =
                    keys::key(scancode, keycode).is_some_and(|key| self.app.translator.is_bound(key));
                !is_bound && self.app.output.listening != Listening::ForBinding
            }
            _ => false,
        }
    }
}
