//! Typed text, which comes from the system's text input so that any layout and any dead key works.

use std::collections::VecDeque;

use paperwick_api::typing::{BACKSPACE, ENTER, Script, TAB, Typed};
use sdl2::VideoSubsystem;
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};

use super::raw;

/// Far more than any path, so that a huge paste is not typed out for hours.
const LONGEST_PASTE: usize = 1024;

#[derive(Default)]
pub struct Text {
    is_wanted: bool,
    waiting: VecDeque<char>,
    /// The latest key event was the system repeating a held key, so the text that follows it is not typed.
    is_repeating: bool,
    /// The letter on the key that has just gone down with Caps Lock on, and no other modifier.
    capped: Option<char>,
    /// What the keyboard types. A letter that is typed says it better than the layout does, on Windows.
    pub script: Script,
}

impl Text {
    /// Text input is on only while it is wanted: a key held in swordplay must bring up no accent popup.
    pub fn want(&mut self, is_wanted: bool, video: &VideoSubsystem) {
        match (std::mem::replace(&mut self.is_wanted, is_wanted), is_wanted) {
            (true, false) => {
                video.text_input().stop();
                self.waiting.clear();
            }
            (_, true) if !video.text_input().is_active() => video.text_input().start(),
            _ => {}
        }
    }

    /// `may_paste` is false in a run, where a paste would write words that nobody typed.
    pub fn read(&mut self, event: &Event, video: &VideoSubsystem, may_paste: bool) {
        let command = Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD;
        if matches!(event, Event::KeyDown { .. } | Event::KeyUp { .. }) {
            self.is_repeating = matches!(event, Event::KeyDown { repeat: true, .. });
            self.capped = capped_letter(event);
        }
        match event {
            _ if !self.is_wanted => {}
            Event::TextInput { .. } if self.is_repeating => {}
            Event::TextInput { text, .. } => {
                self.script = text.chars().find_map(Script::of).unwrap_or(self.script);
                // On some layouts Caps Lock acts as Shift, and the German ß comes as a question mark.
                match self.capped.take().filter(|_| !text.chars().any(char::is_alphabetic)) {
                    Some(letter) => self.waiting.push_back(letter),
                    None => self.waiting.extend(text.chars()),
                }
            }
            Event::KeyDown { keycode: Some(key), keymod, repeat, .. } => match *key {
                Keycode::BACKSPACE => self.waiting.push_back(BACKSPACE),
                _ if *repeat => {}
                Keycode::RETURN | Keycode::KP_ENTER => self.waiting.push_back(ENTER),
                // With Alt it is the way to another window.
                Keycode::TAB if !keymod.intersects(command | Mod::LALTMOD) => self.waiting.push_back(TAB),
                Keycode::V if may_paste && keymod.intersects(command) => {
                    let pasted = raw::clipboard_text(video);
                    self.waiting.extend(pasted.chars().filter(|it| !it.is_control()).take(LONGEST_PASTE));
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// As much as one tick holds. The rest waits for the next.
    pub fn take(&mut self) -> Typed {
        let mut typed = Typed::new();
        while self.waiting.front().is_some_and(|&key| typed.try_push(key).is_ok()) {
            self.waiting.pop_front();
        }
        typed
    }
}

fn capped_letter(event: &Event) -> Option<char> {
    let &Event::KeyDown { keycode: Some(key), keymod, .. } = event else { return None };
    let is_capped = keymod - Mod::NUMMOD == Mod::CAPSMOD;
    char::from_u32(key.into_i32() as u32).filter(|letter| is_capped && letter.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_caps_lock_alone_on_a_letters_key_stands_for_that_letter() {
        let down = |letter: char, keymod| {
            let keycode = Keycode::from_i32(letter as i32);
            capped_letter(&Event::KeyDown {
                timestamp: 0,
                window_id: 0,
                keycode,
                scancode: None,
                keymod,
                repeat: false,
            })
        };
        assert_eq!(down('ß', Mod::CAPSMOD | Mod::NUMMOD), Some('ß'));
        assert_eq!(
            [down('ß', Mod::CAPSMOD | Mod::LSHIFTMOD), down('ß', Mod::NOMOD), down('7', Mod::CAPSMOD)],
            [None; 3]
        );
    }
}
