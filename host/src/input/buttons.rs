//! Which controls are down, and the actions that they and their chords stand for.

use paperwick_api::controls::{Binding, Control, Controls};
use paperwick_api::input::{Action, Actions, PlayerInput};

struct Press {
    control: Control,
    /// Decided when it went down, so that letting go of half a chord starts nothing.
    actions: Actions,
    /// No tick has seen it yet.
    fresh: bool,
    down: bool,
}

#[derive(Default)]
pub struct Buttons {
    presses: Vec<Press>,
}

impl Buttons {
    pub fn down(&self) -> impl Iterator<Item = Control> {
        self.presses.iter().filter(|press| press.down).map(|press| press.control)
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.down().any(|down| down == control)
    }

    pub fn held(&self) -> Actions {
        let mut held = Actions::NONE;
        self.presses.iter().flat_map(|press| press.actions.iter()).for_each(|action| held.insert(action));
        held
    }

    /// Acts at once: the first half of a chord never waits to see whether the second follows.
    pub fn press(&mut self, control: Control, controls: &Controls) {
        let chords =
            bound(controls, |to| to.control == control && to.with.is_some_and(|with| self.is_down(with)));
        let actions = if chords.is_empty() { bound(controls, |to| *to == control.into()) } else { chords };
        // Within one tick, the order in which a device reports the halves of a chord means nothing.
        for earlier in self.presses.iter_mut().filter(|press| press.fresh && press.down) {
            let chords =
                bound(controls, |to| *to == Binding { control: earlier.control, with: Some(control) });
            if !chords.is_empty() {
                earlier.actions = chords;
            }
        }
        self.presses.push(Press { control, actions, fresh: true, down: true });
    }

    /// Notes that `control` is down, and lets it do nothing until it is pressed again.
    pub fn swallow(&mut self, control: Control) {
        self.presses.push(Press { control, actions: Actions::NONE, fresh: false, down: true });
    }

    pub fn release(&mut self, control: Control) {
        self.presses.iter_mut().filter(|press| press.control == control).for_each(|press| press.down = false);
        self.presses.retain(|press| press.down || press.fresh);
    }

    /// One tick's input. `tilt_of` says how far a control is pushed, if it is on a stick.
    pub fn take(&mut self, tilt_of: impl Fn(Control) -> Option<u8>) -> PlayerInput {
        let mut input = PlayerInput::default();
        let mut tilts = Vec::new();
        for press in &mut self.presses {
            for action in press.actions.iter() {
                if press.fresh {
                    input.press(action)
                } else {
                    input.hold(action)
                }
                if matches!(action, Action::Left | Action::Right) {
                    tilts.push(tilt_of(press.control));
                }
            }
            press.fresh = false;
        }
        self.presses.retain(|press| press.down);
        // A key beside a stick goes all the way.
        if tilts.iter().all(Option::is_some) {
            input.tilt = tilts.into_iter().flatten().max().unwrap_or(0);
        }
        input
    }
}

fn bound(controls: &Controls, matches: impl Fn(&Binding) -> bool) -> Actions {
    let mut actions = Actions::NONE;
    for (&action, bindings) in &controls.bindings {
        if bindings.iter().any(&matches) {
            actions.insert(action);
        }
    }
    actions
}
