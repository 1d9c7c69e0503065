//! The two pages that are typed on: the typing test, and the path of a word list.

use paperwick_api::input::MenuAction;
use paperwick_api::time::Ticks;
use paperwick_api::typing::{BACKSPACE, ENTER, PACES, words_a_minute};
use paperwick_query::modes::inkroad;
use paperwick_query::modes::inkroad::slate;
use paperwick_state::inkroad::Offer;
use paperwick_state::menus::Screen;
use paperwick_state::typed_pages::{ListEntry, PaceTest};

use super::layout::BACK;
use super::lobby::layout::START;
use super::{Turn, cue};

const LONGEST_PATH: usize = 1024;

pub fn speed(test: &PaceTest) -> f32 {
    // The clock starts after the first letter and stops before a space that would follow the last.
    let characters: usize = test.words.iter().map(|word| word.letters() + 1).sum();
    words_a_minute(characters.saturating_sub(2) as u32, test.time)
}

impl Turn<'_> {
    fn wants_back(&self) -> bool {
        let menu = &self.input.menu;
        menu.actions.contains(&MenuAction::Back) || menu.pointer.clicked && BACK.contains(menu.pointer.at)
    }

    fn wants_on(&self) -> bool {
        let pointer = self.input.menu.pointer;
        self.input.typed.contains(ENTER) || pointer.clicked && START.contains(pointer.at)
    }

    pub(super) fn open_pace_test(&mut self, then_set_out: bool) {
        let (inkroad, random) = (&self.content.inkroad, &mut self.state.menus.random);
        let words = (0..inkroad.rules.test.words)
            .filter_map(|_| slate::draw(&inkroad.dictionary, random, inkroad.rules.test.letters, false, &[]));
        let words = words.map(|word| Offer { word, ..Offer::default() }).collect();
        self.state.menus.pace_test = PaceTest { words, time: Ticks::ZERO, then_set_out };
        self.open(Screen::PaceTest);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn take_pace_test(&mut self) {
        let (wants_back, wants_on, test) =
            (self.wants_back(), self.wants_on(), &mut self.state.menus.pace_test);
        for word in &mut test.words {
            word.age.advance();
            word.still.advance();
            word.slipped.iter_mut().for_each(Ticks::advance);
        }
        match (test.is_done(), test.then_set_out) {
            _ if wants_back => return self.back(),
            (true, true) if wants_on => return self.start_inkroad(),
            (true, false) if wants_on => return self.back(),
            (true, _) => return,
            (false, _) if test.words[0].written > 0 => test.time.advance(),
            (false, _) => {}
        }
        for key in self.input.typed.chars().flat_map(char::to_lowercase).filter(|key| !key.is_control()) {
            let typed = &self.input.typed;
            if self
                .state
                .menus
                .pace_test
                .words
                .iter()
                .any(|word| slate::is_rest_of_a_capital(key, word, typed))
            {
                continue;
            }
            let Some(word) = self.state.menus.pace_test.words.iter_mut().find(|word| word.wanted().is_some())
            else {
                break;
            };
            if word.wanted().is_some_and(|letter| slate::writes(key, letter, typed)) {
                (word.written, word.still, word.slipped) = (word.written + 1, Ticks::ZERO, None);
                self.sound(inkroad::cue::LETTER);
            } else if key != ' ' || word.written > 0 {
                word.slipped = Some(Ticks::ZERO);
                self.sound(inkroad::cue::SLIP);
            }
        }
        if self.state.menus.pace_test.is_done() {
            let pace = speed(&self.state.menus.pace_test) * self.content.inkroad.rules.pace.aims_at;
            self.state.profile.settings.typing.pace =
                (pace.round() as u32).clamp(*PACES.start(), *PACES.end());
            self.pace_was_set();
            self.sound(inkroad::cue::TIER);
        }
    }

    pub(super) fn open_word_list(&mut self) {
        let path = self.state.profile.settings.typing.words.clone().unwrap_or_default();
        self.state.menus.list_entry = ListEntry { path, refusal: None };
        self.open(Screen::WordList);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn enter_word_list(&mut self) {
        if self.wants_back() {
            return self.back();
        }
        let (wants_on, entry) = (self.wants_on(), &mut self.state.menus.list_entry);
        for key in self.input.typed.chars() {
            if key == BACKSPACE {
                entry.path.pop();
            } else if !key.is_control() && entry.path.len() < LONGEST_PATH {
                entry.path.push(key);
            }
        }
        if wants_on {
            // A file manager copies a path with quotes round it.
            self.output.try_words = Some(entry.path.trim().trim_matches(['"', '\'']).to_owned());
        }
    }

    /// The host has swapped the words in already, or has said why it cannot.
    pub(super) fn note_words_tried(&mut self) {
        match self.input.menu.words_tried.clone() {
            Some(Ok(path)) => {
                self.state.profile.settings.typing.words = Some(path.clone()).filter(|path| !path.is_empty());
                (self.state.menus.list_entry, self.profile_changed) =
                    (ListEntry { path, refusal: None }, true);
                self.sound(cue::CONFIRM);
            }
            Some(Err(cause)) => {
                self.state.menus.list_entry.refusal = Some(cause);
                self.sound(cue::REFUSE);
            }
            None => {}
        }
    }
}
