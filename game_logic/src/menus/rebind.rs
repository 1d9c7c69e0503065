//! Changing what keys, clicks and buttons do.

use super::layout::{CANCEL, Offer};
use super::{Turn, cue};
use paperwick_api::controls::{Binding, Control, Controls, MouseButton, PadControl};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_state::menus::{Board, Doing, Screen};
use strum::VariantArray;

fn board_of(binding: Binding) -> Board {
    if matches!(binding.control, Control::Pad(_)) { Board::Controller } else { Board::KeysAndMouse }
}

/// An action's bindings on one page, in the order of their slots.
pub fn on_board(controls: &Controls, action: Action, board: Board) -> impl Iterator<Item = Binding> {
    controls.of(action).iter().copied().filter(move |&binding| board_of(binding) == board)
}

/// Another action that the same binding sets off.
pub fn rival(controls: &Controls, action: Action, binding: Binding) -> Option<Action> {
    Action::VARIANTS.iter().copied().find(|&other| other != action && controls.of(other).contains(&binding))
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
    fn board(&self) -> Board {
        match self.state.menus.pages.last().map(|page| page.screen) {
            Some(Screen::Bindings(board)) => board,
            _ => Board::KeysAndMouse,
        }
    }

    fn bound(&self, action: Action, slot: usize) -> Option<Binding> {
        on_board(&self.state.profile.controls, action, self.board()).nth(slot)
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
        let (board, is_on_cancel) = (self.board(), CANCEL.contains(self.state.menus.pointer));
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
        let bindings = self.state.profile.controls.bindings.entry(action).or_default();
        let place_of = |wanted: Option<Binding>| bindings.iter().position(|&binding| Some(binding) == wanted);
        match (place_of(replaced), place_of(Some(binding))) {
            // The first slot is the one that prompts show, so moving a binding there is worth doing.
            (Some(here), Some(there)) => bindings.swap(here, there),
            (Some(here), None) => bindings[here] = binding,
            (None, Some(_)) => {}
            (None, None) => bindings.push(binding),
        }
        self.profile_changed = true;
        let board = self.board();
        let controls = &self.state.profile.controls;
        let slot = on_board(controls, action, board).position(|bound| bound == binding).unwrap_or(slot);
        self.sound(if rival(controls, action, binding).is_some() { cue::REFUSE } else { cue::CONFIRM });
        self.page().focus.column = slot;
    }

    pub(super) fn clear_binding(&mut self, action: Action, slot: usize) {
        let Some(cleared) = self.bound(action, slot).filter(|&binding| !is_locked(action, binding)) else {
            return self.sound(cue::REFUSE);
        };
        self.state.profile.controls.bindings.entry(action).or_default().retain(|&binding| binding != cleared);
        self.profile_changed = true;
        self.sound(cue::BACK);
    }

    pub(super) fn reset_bindings(&mut self) {
        if self.page().doing != Doing::Confirming {
            self.page().doing = Doing::Confirming;
            return self.sound(cue::ADJUST);
        }
        self.page().doing = Doing::Browsing;
        let (board, defaults) = (self.board(), Controls::default());
        let controls = &mut self.state.profile.controls;
        for &action in Action::VARIANTS {
            let source = |each| if each == board { &defaults } else { &*controls };
            let boards = [Board::KeysAndMouse, Board::Controller].into_iter();
            let bindings = boards.flat_map(|each| on_board(source(each), action, each)).collect();
            controls.bindings.insert(action, bindings);
        }
        self.profile_changed = true;
        self.sound(cue::CONFIRM);
    }
}
