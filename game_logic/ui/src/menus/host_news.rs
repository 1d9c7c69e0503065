//! What the host has seen outside the game: the window's place, and what others have saved.

use paperwick_api::input::Opening;
use paperwick_state::lobby::Outing;
use paperwick_state::menus::{Doing, Entry, Screen};

use super::{Turn, cue};

impl Turn<'_> {
    pub(super) fn follow_opening(&mut self) {
        match self.input.opening.as_ref().filter(|_| self.base() == Some(Screen::Title)) {
            Some(Opening::Almanac(day)) if self.content.river.is_some() => {
                self.open_night();
                self.open_outing(Outing::Almanac);
                self.state.menus.lobby.day = Some(*day);
            }
            Some(Opening::Invitation(code)) => {
                self.open(Screen::Online);
                self.open_entry(Entry::Code);
                self.state.menus.online.entry = code.to_string().replace('-', "");
                self.point_at_joining();
            }
            Some(Opening::Errand(errand)) => self.run_errand(errand),
            Some(Opening::Almanac(_)) | None => {}
        }
    }

    pub(super) fn hear_the_host(&mut self) {
        self.state.menus.is_in_a_page = self.input.is_in_a_page;
        // A run under way holds its own place in the records and on the shelf.
        let is_between_runs = matches!(self.base(), Some(Screen::Title | Screen::Results));
        if let Some(stored) = self.input.stored.as_deref().filter(|_| is_between_runs) {
            let before = std::mem::replace(&mut self.state.profile, stored.clone());
            self.output.took_stored = true;
            self.profile_changed = true;
            if !before.progress.typing.shelf().eq(stored.progress.typing.shelf()) {
                // The run that the player was asked about may no longer be the one in that place.
                for page in self.state.menus.pages.iter_mut().filter(|page| page.screen == Screen::Inkroad) {
                    page.shelf = 0;
                    page.doing = Doing::Browsing;
                }
            }
        }
        let settings = &mut self.state.profile.settings;
        if self.input.placement.is_some() && self.input.placement != settings.window {
            settings.window = self.input.placement;
            self.profile_changed = true;
        }
        if self.input.toggles_fullscreen {
            settings.fullscreen = !settings.fullscreen;
            self.profile_changed = true;
            self.sound(cue::ADJUST);
        }
    }
}
