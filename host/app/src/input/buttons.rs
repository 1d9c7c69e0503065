//! Which controls are down, and the actions that they and their chords stand for.

use paperwick_api::controls::{Binding, Bindings, Control};
use paperwick_api::input::{Action, Actions, PlayerInput};

/// How many ticks may lie between the two presses of a chord.
const CHORD_TICKS: u32 = 3;

struct Press {
    control: Control,
    /// Decided when it went down, so that letting go of half a chord starts nothing.
    actions: Actions,
    /// How many ticks have seen it.
    age: u32,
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
        held.extend(self.presses.iter().flat_map(|press| press.actions.iter()));
        held
    }

    /// Acts at once: the first half of a chord never waits to see whether the second follows.
    /// A chord for nothing but `unready` actions leaves its button to do what it does alone.
    pub fn press(&mut self, control: Control, bindings: &Bindings, unready: Actions) {
        let plain = |control: Control| bound(bindings, control.into());
        let chord = |control, with| {
            let actions = bound(bindings, Binding { control, with: Some(with) });
            let gives_way =
                !plain(control).is_empty() && actions.iter().all(|action| unready.contains(action));
            if gives_way { Actions::NONE } else { actions }
        };
        let mut chords = Actions::NONE;
        let mut late_chords = Actions::NONE;
        for earlier in self.presses.iter_mut().filter(|press| press.down) {
            let is_recent = earlier.age <= CHORD_TICKS;
            // A button that is held to block is not being held for a chord. A trigger or a direction may be.
            let only_steers = |action| matches!(action, Action::Left | Action::Right | Action::Down);
            if is_recent || plain(earlier.control).iter().all(only_steers) {
                chords.extend(chord(control, earlier.control).iter());
            }
            let reversed = chord(earlier.control, control);
            if earlier.age == 0 && !reversed.is_empty() {
                // Within one tick, the order in which a device reports the halves means nothing.
                earlier.actions = reversed;
            } else if is_recent {
                late_chords.extend(reversed.iter());
            }
        }
        let mut actions = if chords.is_empty() { plain(control) } else { chords };
        actions.extend(late_chords.iter());
        self.presses.push(Press { control, actions, age: 0, down: true });
    }

    /// Notes that `control` is down, and lets it do nothing until it is pressed again.
    pub fn swallow(&mut self, control: Control) {
        self.presses.push(Press { control, actions: Actions::NONE, age: CHORD_TICKS + 1, down: true });
    }

    pub fn release(&mut self, control: Control) {
        self.presses.iter_mut().filter(|press| press.control == control).for_each(|press| press.down = false);
        self.presses.retain(|press| press.down || press.age == 0);
    }

    /// One tick's input. `tilt_of` says how far a control is pushed, if it is on a stick.
    pub fn take(&mut self, tilt_of: impl Fn(Control) -> Option<u8>) -> PlayerInput {
        let mut input = PlayerInput::default();
        let mut tilts = Vec::new();
        for press in &mut self.presses {
            for action in press.actions.iter() {
                if press.age == 0 {
                    input.press(action)
                } else {
                    input.hold(action)
                }
                if matches!(action, Action::Left | Action::Right) {
                    tilts.push(tilt_of(press.control));
                }
            }
            press.age = press.age.saturating_add(1);
        }
        self.presses.retain(|press| press.down);
        // A key beside a stick goes all the way.
        if tilts.iter().all(Option::is_some) {
            input.tilt = tilts.into_iter().flatten().max().unwrap_or(0);
        }
        input
    }
}

fn bound(bindings: &Bindings, binding: Binding) -> Actions {
    let mut actions = Actions::NONE;
    actions.extend(bindings.iter().filter(|(_, all)| all.contains(&binding)).map(|(&action, _)| action));
    actions
}
