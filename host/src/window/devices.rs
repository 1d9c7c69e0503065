//! Hands each of SDL's events to whoever it is for.

use super::notices::Topic;
use super::{Window, desktop};
use crate::input::{self, DeviceEvent};
use paperwick_api::input::Interruption;
use paperwick_api::output::Listening;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use std::time::{Duration, Instant};

/// Windows does not give back control while the title bar or an edge is held. No event takes this long.
const HELD: Duration = Duration::from_millis(250);

impl Window {
    pub(super) fn read_devices(&mut self) {
        loop {
            let asked = Instant::now();
            let event = self.events.poll_event();
            if cfg!(windows) && asked.elapsed() > HELD && self.is_advancing {
                self.translator.feed(DeviceEvent::Interrupted(Interruption::WindowHeld));
            }
            let Some(event) = event else { return };
            self.read_event(&event);
        }
    }

    fn read_event(&mut self, event: &Event) {
        self.is_closing |= matches!(event, Event::Quit { .. });
        if !desktop::is_jitter(event) {
            self.desktop.untouched = 0;
        }
        self.place.iter_mut().for_each(|place| place.follow(event));
        if let (Event::Window { win_event: WindowEvent::FocusGained, .. }, Some(saves)) =
            (event, &mut self.saves)
        {
            saves.look_again();
        }
        if self.is_fullscreen_key(event) {
            self.toggles_fullscreen ^= matches!(event, Event::KeyDown { repeat: false, .. });
            return;
        }
        if self.tool.as_mut().is_some_and(|tool| tool.takes(event, &self.screen)) {
            return;
        }
        let is_in_a_menu = self.output.listening == Listening::ToMenu;
        self.text.read(event, self.screen.surface.window.subsystem(), is_in_a_menu);
        if let (Event::DropFile { filename, .. }, true) =
            (event, self.output.wants_text && !self.is_playing())
        {
            self.try_words(filename);
        }
        if input::sdl::changes_layout(event) {
            self.read_layout();
        }
        // Where letters are typed, one that is bound to pause is only a letter.
        if let Event::KeyDown { scancode, keycode, .. } = *event
            && self.output.wants_text
            && scancode != Some(Scancode::Escape)
            && keycode != Some(Keycode::ESCAPE)
        {
            return self.translator.note_typing();
        }
        input::sdl::translate(event, |x, y| self.screen.to_view(x, y), |event| self.translator.feed(event));
        if let Err(error) = self.pads.translate(event, &mut self.translator) {
            self.notices.warn(Topic::Device, format!("A controller cannot be used: {error}"));
        }
    }

    pub(super) fn read_layout(&mut self) {
        self.key_labels = input::sdl::key_labels();
        self.text.script = input::sdl::script();
    }

    /// Alt+Enter, or F11 unless the player has another use for it.
    fn is_fullscreen_key(&self, event: &Event) -> bool {
        let &Event::KeyDown { scancode, keycode, keymod, .. } = event else { return false };
        match scancode {
            Some(Scancode::Return | Scancode::KpEnter) => keymod.intersects(Mod::LALTMOD | Mod::RALTMOD),
            Some(Scancode::F11) => {
                let is_bound =
                    input::sdl::key(scancode, keycode).is_some_and(|key| self.translator.is_bound(key));
                !is_bound && self.output.listening != Listening::ForBinding
            }
            _ => false,
        }
    }
}
