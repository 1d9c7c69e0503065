//! The Mods page. It changes only the settings; the host follows those.

use paperwick_api::mods::ModCard;
use paperwick_state::State;
use paperwick_state::menus::{Place, Screen};

use super::{Turn, cue};

/// As the page lists them: those that are on, in their order, and then the rest. Each with whether it is on.
pub fn rows(state: &State) -> Vec<(&ModCard, bool)> {
    let place = |card: &ModCard| match card.name {
        _ if card.is_given => Some(usize::MAX),
        name => state.profile.settings.mods.iter().position(|on| Some(*on) == name),
    };
    let mut rows: Vec<_> = state.menus.mods.cards.iter().map(|card| (card, place(card))).collect();
    rows.sort_by_key(|&(_, place)| (place.is_none(), place));
    rows.into_iter().map(|(card, place)| (card, place.is_some())).collect()
}

impl Turn<'_> {
    pub(super) fn hear_of_mods(&mut self) {
        if let Some(shelf) = &self.input.mods {
            self.state.menus.mods = shelf.clone();
        } else if self
            .state
            .menus
            .pages
            .iter()
            .chain(&self.state.menus.leaving)
            .all(|page| page.screen != Screen::Mods)
        {
            // Or each tick of a fight would copy it.
            self.state.menus.mods = Default::default();
        }
    }

    pub(super) fn switch_mod(&mut self, row: usize) {
        let Some((name, is_on)) = self.mod_in(row) else { return self.sound(cue::REFUSE) };
        let on = &mut self.state.profile.settings.mods;
        on.retain(|other| *other != name);
        on.extend((!is_on).then_some(name));
        self.follow_mod(name);
    }

    /// Swaps it with the one above or below.
    pub(super) fn move_mod(&mut self, row: usize, by: isize) {
        let pair = self.mod_in(row).zip(row.checked_add_signed(by).and_then(|other| self.mod_in(other)));
        let Some(((name, true), (other, true))) = pair else { return self.sound(cue::REFUSE) };
        for on in &mut self.state.profile.settings.mods {
            *on = [(name, other), (other, name)]
                .into_iter()
                .find(|(old, _)| old == on)
                .map_or(*on, |(_, new)| new);
        }
        self.follow_mod(name);
    }

    /// Unless it is out of the page's hands.
    fn mod_in(&self, row: usize) -> Option<(paperwick_api::Name, bool)> {
        let &(card, is_on) = rows(self.state).get(row)?;
        Some((card.name.filter(|_| !card.is_given)?, is_on))
    }

    fn follow_mod(&mut self, name: paperwick_api::Name) {
        self.profile_changed = true;
        let row = rows(self.state).iter().position(|(card, _)| card.name == Some(name)).unwrap_or(0);
        let (window, page) = (self.layout().window, self.page());
        (page.was, page.focus) = (Place { row, column: 0 }, Place { row, column: 0 });
        page.top = page.top.min(row).max((row + 1).saturating_sub(window));
        self.sound(cue::ADJUST);
    }
}
