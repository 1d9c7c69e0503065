//! What the host has seen outside the game: the window's place, and what others have saved.

use paperwick_state::menus::{Doing, Screen};

use super::{Turn, cue};

impl Turn<'_> {
    pub(super) fn hear_the_host(&mut self) {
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
