//! The fixed keys and buttons of the menus, and the repeating of a held direction.

use paperwick_api::controls::{Control, MouseButton, PadControl, Scheme};
use paperwick_api::input::{MenuAction, SHARING_KEY};

const TICKS_TO_FIRST_REPEAT: u32 = 22;
const TICKS_BETWEEN_REPEATS: u32 = 6;

struct Repeat {
    control: Control,
    action: MenuAction,
    wait: u32,
}

#[derive(Default)]
pub struct MenuKeys {
    /// Half a keyboard has its own keys.
    pub scheme: Option<Scheme>,
    actions: Vec<MenuAction>,
    repeat: Option<Repeat>,
    /// The left stick's direction, which takes a firmer push here than in play.
    stick: Option<Control>,
}

impl MenuKeys {
    pub fn press(&mut self, control: Control) {
        let action = match (self.scheme, control) {
            (Some(Scheme::LeftKeys), Control::Key(key)) => left_key_action(&key),
            (Some(Scheme::RightKeys), Control::Key(key)) => right_key_action(&key),
            (Some(Scheme::LeftKeys), _) => None,
            _ => button_action(control),
        };
        if let Some(action) = action {
            self.begin(control, action);
        }
    }

    pub fn release(&mut self, control: Control) {
        self.repeat.take_if(|repeat| repeat.control == control);
        self.stick.take_if(|stick| *stick == control);
    }

    /// `is_pushed` is told whether the stick was already pushed towards `control`.
    pub fn stick(&mut self, control: Control, is_pushed: impl Fn(bool) -> bool) {
        let was = self.stick == Some(control);
        match (is_pushed(was), stick_action(control)) {
            (true, Some(action)) if !was => {
                self.stick = Some(control);
                self.begin(control, action);
            }
            (false, _) if was => self.release(control),
            _ => {}
        }
    }

    pub fn centre_stick(&mut self) {
        if let Some(control) = self.stick {
            self.release(control);
        }
    }

    pub fn stop_repeating(&mut self) {
        self.repeat = None;
    }

    pub fn take(&mut self) -> Vec<MenuAction> {
        if let Some(repeat) = &mut self.repeat {
            if repeat.wait == 0 {
                self.actions.push(repeat.action);
                repeat.wait = TICKS_BETWEEN_REPEATS;
            }
            repeat.wait -= 1;
        }
        std::mem::take(&mut self.actions)
    }

    fn begin(&mut self, control: Control, action: MenuAction) {
        use MenuAction::*;
        self.actions.push(action);
        if matches!(action, Up | Down | Left | Right) {
            self.repeat = Some(Repeat { control, action, wait: TICKS_TO_FIRST_REPEAT });
        }
    }
}

fn button_action(control: Control) -> Option<MenuAction> {
    use MenuAction::*;
    match control {
        Control::Key(key) => key_action(&key),
        Control::Mouse(button) => (button == MouseButton::Right).then_some(Back),
        Control::Pad(button) => match button {
            PadControl::DpadUp => Some(Up),
            PadControl::DpadDown => Some(Down),
            PadControl::DpadLeft => Some(Left),
            PadControl::DpadRight => Some(Right),
            PadControl::A => Some(Confirm),
            PadControl::B => Some(Back),
            PadControl::X => Some(Clear),
            _ => None,
        },
    }
}

fn key_action(key: &str) -> Option<MenuAction> {
    use MenuAction::*;
    match key {
        "Up" | "W" => Some(Up),
        "Down" | "S" => Some(Down),
        "Left" | "A" => Some(Left),
        "Right" | "D" => Some(Right),
        "Return" | "Keypad Enter" | "Space" => Some(Confirm),
        "Escape" => Some(Back),
        "Delete" | "Backspace" => Some(Clear),
        _ => None,
    }
}

fn left_key_action(key: &str) -> Option<MenuAction> {
    let is_left = matches!(key, "W" | "A" | "S" | "D" | "Space" | "Escape");
    key_action(key).filter(|_| is_left)
}

fn right_key_action(key: &str) -> Option<MenuAction> {
    match key {
        SHARING_KEY => Some(MenuAction::Confirm),
        "Backspace" => Some(MenuAction::Back),
        _ => key_action(key).filter(|_| left_key_action(key).is_none()),
    }
}

fn stick_action(control: Control) -> Option<MenuAction> {
    match control {
        Control::Pad(PadControl::LeftStickUp) => Some(MenuAction::Up),
        Control::Pad(PadControl::LeftStickDown) => Some(MenuAction::Down),
        Control::Pad(PadControl::LeftStickLeft) => Some(MenuAction::Left),
        Control::Pad(PadControl::LeftStickRight) => Some(MenuAction::Right),
        _ => None,
    }
}
