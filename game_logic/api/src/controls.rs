//! Keys, buttons and what they are bound to.

use crate::Name;
use crate::input::Action;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Controller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

/// A button, trigger or stick direction, by its name on an Xbox controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PadControl {
    A,
    B,
    X,
    Y,
    Lb,
    Rb,
    Lt,
    Rt,
    View,
    Menu,
    LeftStickClick,
    RightStickClick,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    LeftStickUp,
    LeftStickDown,
    LeftStickLeft,
    LeftStickRight,
    RightStickUp,
    RightStickDown,
    RightStickLeft,
    RightStickRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// A key's position, by SDL's name for the key that a US keyboard has there.
    Key(Name),
    Mouse(MouseButton),
    Pad(PadControl),
}

impl Control {
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) => Device::Mouse,
            Self::Pad(_) => Device::Controller,
        }
    }
}

/// A control, alone or as a chord. A chord that matches hides the plain binding of its `control`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Binding {
    pub control: Control,
    /// Must be down already when `control` is pressed.
    pub with: Option<Control>,
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self { control, with: None }
    }
}

/// What `controls.json` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub bindings: BTreeMap<Action, Vec<Binding>>,
}

impl Controls {
    pub fn of(&self, action: Action) -> &[Binding] {
        self.bindings.get(&action).map_or(&[], Vec::as_slice)
    }
}

impl Default for Controls {
    fn default() -> Self {
        use PadControl::*;
        let key = |name| Binding::from(Control::Key(Name::from(name).unwrap_or_default()));
        let mouse = |button| Binding::from(Control::Mouse(button));
        let pad = |control| Binding::from(Control::Pad(control));
        let chord =
            |with, control| Binding { control: Control::Pad(control), with: Some(Control::Pad(with)) };
        let bindings = [
            (Action::Left, vec![key("A"), key("Left"), pad(LeftStickLeft), pad(DpadLeft)]),
            (Action::Right, vec![key("D"), key("Right"), pad(LeftStickRight), pad(DpadRight)]),
            (Action::Jump, vec![key("Space"), key("W"), key("Up"), pad(A)]),
            (Action::Down, vec![key("S"), key("Down"), pad(LeftStickDown), pad(DpadDown)]),
            (Action::Dash, vec![key("Left Shift"), key("Right Shift"), pad(B)]),
            (Action::Attack, vec![key("J"), mouse(MouseButton::Left), pad(X)]),
            (Action::Heavy, vec![key("H"), mouse(MouseButton::Middle), pad(Y)]),
            (Action::Parry, vec![key("K"), mouse(MouseButton::Right), pad(Lb)]),
            (Action::Mechanic, vec![key("F"), pad(Rb)]),
            (Action::Kitestring, vec![key("Q"), key("U"), key("1"), chord(Rt, X)]),
            (Action::PowderMoth, vec![key("E"), key("I"), key("2"), chord(Rt, Y)]),
            (Action::IndigoTide, vec![key("R"), key("O"), key("3"), chord(Rt, B)]),
            (Action::Crease, vec![key("L"), chord(Rt, A)]),
            (Action::Shadowplay, vec![key("G"), pad(Lt), chord(Lb, Rb)]),
            (Action::Pause, vec![key("Escape"), key("P"), pad(Menu)]),
        ];
        Self { bindings: bindings.into() }
    }
}
