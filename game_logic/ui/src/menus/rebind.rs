//! Changing what keys, clicks and buttons do.

use paperwick_api::controls::{Binding, Control, Controls, MouseButton, PadControl, Scheme};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_state::menus::{Board, Doing, Page, Screen};
use strum::VariantArray;

use super::layout::{CANCEL, Offer};
use super::lobby::picks::round;
use super::{Turn, cue};

fn schemes(board: Board) -> &'static [Option<Scheme>] {
    match board {
        Board::KeysAndMouse => &Scheme::KEYBOARDS,
        Board::Controller => &Scheme::PLAYERS,
    }
}

fn board_of(binding: Binding) -> Board {
    if matches!(binding.control, Control::Pad(_)) { Board::Controller } else { Board::KeysAndMouse }
}

/// The bindings that one page shows: one person's, on one kind of device.
#[derive(Clone, Copy)]
pub struct BindingSet {
    pub board: Board,
    pub scheme: Option<Scheme>,
}

impl BindingSet {
    /// In the order of their slots.
    pub fn of(self, controls: &Controls, action: Action) -> impl Iterator<Item = Binding> {
        let all = controls.in_scheme(self.scheme, action).iter().copied();
        all.filter(move |&binding| board_of(binding) == self.board)
    }

    /// Another action that the same binding sets off.
    pub fn ai(self, controls: &Controls, action: Action, binding: Binding) -> Option<Action> {
        self.actions_of(controls, binding).find(|&other| other != action)
    }

    /// What the same binding does for the other person at the keyboard.
    pub fn neighbour(self, controls: &Controls, binding: Binding) -> Option<Action> {
        let other = match self.scheme? {
            Scheme::LeftKeys => Scheme::RightKeys,
            Scheme::RightKeys => Scheme::LeftKeys,
            Scheme::Player2 | Scheme::Player3 | Scheme::Player4 => return None,
        };
        Self { scheme: Some(other), ..self }.actions_of(controls, binding).next()
    }

    pub fn clashes(self, controls: &Controls, action: Action, binding: Binding) -> bool {
        self.ai(controls, action, binding).or(self.neighbour(controls, binding)).is_some()
    }

    fn actions_of(self, controls: &Controls, binding: Binding) -> impl Iterator<Item = Action> {
        Action::VARIANTS
            .iter()
            .copied()
            .filter(move |&it| self.of(controls, it).any(|bound| bound == binding))
    }

    /// A player's first change gives them a copy of all the first player's buttons, so that the two then part.
    fn edit(self, controls: &mut Controls, action: Action) -> &mut Vec<Binding> {
        let Some(scheme) = self.scheme else { return controls.bindings.entry(action).or_default() };
        let copy = Action::VARIANTS.iter().map(|&it| (it, self.of(controls, it).collect())).collect();
        controls.schemes.insert(scheme, copy);
        controls.schemes.entry(scheme).or_default().entry(action).or_default()
    }
}

/// Escape and Menu cancel a capture, so a player who took them off Pause could never put them back.
pub fn is_locked(action: Action, binding: Binding) -> bool {
    action == Action::Pause && binding.with.is_none() && cancels(binding.control)
}

fn cancels(control: Control) -> bool {
    matches!(control, Control::Key(name) if name.as_str() == "Escape")
        || control == Control::Pad(PadControl::Menu)
}

impl Turn<'_> {
    /// In a match for several, it opens on the bindings of whoever asked.
    pub(super) fn open_bindings(&mut self, board: Board) {
        let own = Scheme::at(self.latest_station(), &self.state.menus.seating);
        self.open(Screen::Bindings(board));
        self.page().scheme = round(schemes(board), &own, 0);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn turn_scheme(&mut self, by: isize) {
        let BindingSet { board, scheme } = self.shown();
        self.page().scheme = round(schemes(board), &scheme, by);
        self.sound(cue::ADJUST);
    }

    fn shown(&self) -> BindingSet {
        match self.state.menus.pages.last() {
            Some(&Page { screen: Screen::Bindings(board), scheme, .. }) => BindingSet { board, scheme },
            _ => BindingSet { board: Board::KeysAndMouse, scheme: None },
        }
    }

    fn bound(&self, action: Action, slot: usize) -> Option<Binding> {
        self.shown().of(&self.state.profile.controls, action).nth(slot)
    }

    pub(super) fn is_bound(&self, action: Action, slot: usize) -> bool {
        self.bound(action, slot).is_some()
    }

    pub(super) fn ask_for_binding(&mut self, action: Action, slot: usize) {
        if self.bound(action, slot).is_some_and(|binding| is_locked(action, binding)) {
            return self.sound(cue::REFUSE);
        }
        self.page().doing = Doing::Capturing { left: self.content.interface.style.timing.capture };
        self.sound(cue::CONFIRM);
    }

    pub(super) fn capture(&mut self, mut left: Ticks) {
        left.count_down();
        let captured = self.input.menu.captured;
        if captured.is_none() && !left.is_zero() && self.input.interruption.is_none() {
            return self.page().doing = Doing::Capturing { left };
        }
        self.page().doing = Doing::Browsing;
        let (board, is_on_cancel) = (self.shown().board, CANCEL.contains(self.state.menus.pointer));
        let is_wanted = |binding: &Binding| {
            let clicks_cancel = binding.control == Control::Mouse(MouseButton::Left) && is_on_cancel;
            board_of(*binding) == board && !cancels(binding.control) && !clicks_cancel
        };
        match (captured.filter(is_wanted), self.focused().map(|item| item.offer)) {
            (Some(binding), Some(Offer::Slot(action, slot))) => self.bind(action, slot, binding),
            _ => self.sound(cue::BACK),
        }
    }

    fn bind(&mut self, action: Action, slot: usize, binding: Binding) {
        let replaced = self.bound(action, slot);
        let set = self.shown();
        let bindings = set.edit(&mut self.state.profile.controls, action);
        let place_of = |wanted: Option<Binding>| bindings.iter().position(|&binding| Some(binding) == wanted);
        match (place_of(replaced), place_of(Some(binding))) {
            // The first slot is the one that prompts show, so moving a binding there is worth doing.
            (Some(here), Some(there)) => bindings.swap(here, there),
            (Some(here), None) => bindings[here] = binding,
            (None, Some(_)) => {}
            (None, None) => bindings.push(binding),
        }
        self.profile_changed = true;
        let controls = &self.state.profile.controls;
        let slot = set.of(controls, action).position(|bound| bound == binding).unwrap_or(slot);
        self.sound(if set.clashes(controls, action, binding) { cue::REFUSE } else { cue::CONFIRM });
        self.page().focus.column = slot;
    }

    pub(super) fn clear_binding(&mut self, action: Action, slot: usize) {
        let Some(cleared) = self.bound(action, slot).filter(|&binding| !is_locked(action, binding)) else {
            return self.sound(cue::REFUSE);
        };
        self.shown().edit(&mut self.state.profile.controls, action).retain(|&binding| binding != cleared);
        self.profile_changed = true;
        self.sound(cue::BACK);
    }

    pub(super) fn reset_bindings(&mut self) {
        if self.page().doing != Doing::Confirming {
            self.page().doing = Doing::Confirming;
            return self.sound(cue::ADJUST);
        }
        self.page().doing = Doing::Browsing;
        let set = self.shown();
        let defaults = Controls::default();
        for &action in Action::VARIANTS {
            let bindings = set.edit(&mut self.state.profile.controls, action);
            bindings.retain(|&binding| board_of(binding) != set.board);
            bindings.extend(set.of(&defaults, action));
            bindings.sort_by_key(|&binding| board_of(binding) == Board::Controller);
        }
        self.profile_changed = true;
        self.sound(cue::CONFIRM);
    }
}
