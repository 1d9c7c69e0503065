//! Typing a room's code, a name or the relays. The code can be picked out by controller too.

use paperwick_api::Name;
use paperwick_api::online::{Code, Wish};
use paperwick_api::typing::{BACKSPACE, ENTER};
use paperwick_content::interface::Word;
use paperwick_state::menus::{Entry, Screen};

use crate::menus::lobby::layout::START;
use crate::menus::{Turn, cue};
use crate::widgets::in_words;

const LONGEST: usize = 1024;
const LONGEST_NAME: usize = 16;

impl Turn<'_> {
    pub(in crate::menus) fn open_entry(&mut self, entry: Entry) {
        let (settings, online) = (&self.state.profile.settings.online, &mut self.state.menus.online);
        online.refusal = None;
        online.entry = match entry {
            Entry::Code => String::new(),
            Entry::Name => settings.name.to_string(),
            Entry::Relays => settings.relays.join(" "),
        };
        self.open(Screen::Entry(entry));
        self.sound(cue::CONFIRM);
    }

    pub(in crate::menus) fn point_at_joining(&mut self) {
        let last = self.layout().items.last().map(|item| item.place);
        self.focus_on(last.unwrap_or_default());
    }

    /// Says whether that is all that happens on the page in this tick.
    pub(in crate::menus) fn type_entry(&mut self, entry: Entry) -> bool {
        let online = &mut self.state.menus.online;
        for key in self.input.typed.chars() {
            let fits = match entry {
                Entry::Name => {
                    online.entry.chars().count() < LONGEST_NAME && online.entry.len() + key.len_utf8() <= 32
                }
                Entry::Code | Entry::Relays => online.entry.len() < LONGEST,
            };
            if key == BACKSPACE {
                online.entry.pop();
            } else if !key.is_control() && fits {
                online.entry.push(key);
            }
            online.refusal = None;
        }
        let pointer = self.input.menu.pointer;
        let is_done = self.input.typed.contains(ENTER)
            || entry != Entry::Code && pointer.clicked && START.contains(pointer.at);
        if is_done {
            self.finish_entry(entry);
        }
        is_done
    }

    pub(in crate::menus) fn enter_symbol(&mut self, index: usize) {
        let online = &mut self.state.menus.online;
        let Some(symbol) = Code::SYMBOLS.chars().nth(index) else { return self.rub_out() };
        if online.entry.len() >= Code::LENGTH {
            return self.sound(cue::REFUSE);
        }
        online.entry.push(symbol);
        online.refusal = None;
        if online.entry.len() == Code::LENGTH {
            self.point_at_joining();
        }
        self.sound(cue::ADJUST);
    }

    pub(in crate::menus) fn rub_out(&mut self) {
        self.state.menus.online.entry.pop();
        self.state.menus.online.refusal = None;
        self.sound(cue::BACK);
    }

    pub(in crate::menus) fn finish_entry(&mut self, entry: Entry) {
        let (text, settings) =
            (self.state.menus.online.entry.trim(), &mut self.state.profile.settings.online);
        let code = match entry {
            Entry::Code => text.parse().map(Some).map_err(|error| in_words(&format!("{error}."))),
            Entry::Name => {
                settings.name = Name::from(text).unwrap_or_default();
                Ok(None)
            }
            Entry::Relays => {
                let relays =
                    Vec::from_iter(text.split([' ', ',']).filter(|it| !it.is_empty()).map(String::from));
                let words = &self.content.interface.words;
                match relays
                    .iter()
                    .find(|it| !["http://", "https://"].iter().any(|start| it.starts_with(start)))
                {
                    Some(wrong) => Err(words.fill(Word::NotARelay, &[wrong])),
                    None if relays.len() > Code::MOST_RELAYS => Err(words.fill(Word::RelaysHelp, &[])),
                    None => {
                        settings.relays = relays;
                        Ok(None)
                    }
                }
            }
        };
        match code {
            Ok(code) => {
                self.profile_changed |= code.is_none();
                self.turn_page(|pages| pages.truncate(pages.len() - 1));
                match code {
                    Some(code) => self.ask_for_a_room(Wish::Join(code)),
                    None => self.sound(cue::CONFIRM),
                }
            }
            Err(refusal) => {
                self.state.menus.online.refusal = Some(refusal);
                self.sound(cue::REFUSE);
            }
        }
    }
}
