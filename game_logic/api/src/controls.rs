//! Keys, buttons and what they are bound to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::input::{Action, Half, Station};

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

/// What is printed on a controller's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadStyle {
    #[default]
    Xbox,
    PlayStation,
    Switch,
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
    /// The chord's other half.
    pub with: Option<Control>,
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self { control, with: None }
    }
}

pub type Bindings = BTreeMap<Action, Vec<Binding>>;

/// A set of bindings beside the first player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// These three are for those players' controllers.
    Player2,
    Player3,
    Player4,
    /// These two are for two people at one keyboard.
    LeftKeys,
    RightKeys,
}

impl Scheme {
    pub const PLAYERS: [Option<Self>; 4] =
        [None, Some(Self::Player2), Some(Self::Player3), Some(Self::Player4)];
    pub const KEYBOARDS: [Option<Self>; 3] = [None, Some(Self::LeftKeys), Some(Self::RightKeys)];

    /// The one that `station` plays by, with these people seated. `None` is the first player's bindings.
    pub fn at(station: Station, seating: &[Station]) -> Option<Self> {
        match station {
            Station::Desk => None,
            Station::Keys(Half::Left) => Some(Self::LeftKeys),
            Station::Keys(Half::Right) => Some(Self::RightKeys),
            Station::Pad(_) => *Self::PLAYERS.get(seating.iter().position(|&seat| seat == station)?)?,
        }
    }
}

/// What `controls.json` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub bindings: Bindings,
    /// A player who has none plays by `bindings`.
    pub schemes: BTreeMap<Scheme, Bindings>,
}

impl Controls {
    pub fn of(&self, action: Action) -> &[Binding] {
        self.in_scheme(None, action)
    }

    pub fn in_scheme(&self, scheme: Option<Scheme>, action: Action) -> &[Binding] {
        let own = scheme.and_then(|scheme| self.schemes.get(&scheme)?.get(&action));
        own.or_else(|| self.bindings.get(&action)).map_or(&[], Vec::as_slice)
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
        let left = [
            (Action::Left, vec![key("A")]),
            (Action::Right, vec![key("D")]),
            (Action::Jump, vec![key("W"), key("Space")]),
            (Action::Down, vec![key("S")]),
            (Action::Dash, vec![key("Left Shift")]),
            (Action::Attack, vec![key("F")]),
            (Action::Heavy, vec![key("R")]),
            (Action::Parry, vec![key("G")]),
            (Action::Mechanic, vec![key("T")]),
            (Action::Kitestring, vec![key("1")]),
            (Action::PowderMoth, vec![key("2")]),
            (Action::IndigoTide, vec![key("3")]),
            (Action::Crease, vec![key("4")]),
            (Action::Shadowplay, vec![key("5")]),
            (Action::Pause, vec![key("Escape")]),
        ];
        let right = [
            (Action::Left, vec![key("Left")]),
            (Action::Right, vec![key("Right")]),
            (Action::Jump, vec![key("Up")]),
            (Action::Down, vec![key("Down")]),
            (Action::Dash, vec![key("Right Shift"), key("Keypad 0")]),
            (Action::Attack, vec![key("K"), key("Keypad 1"), mouse(MouseButton::Left)]),
            (Action::Heavy, vec![key("I"), key("Keypad 4"), mouse(MouseButton::Middle)]),
            (Action::Parry, vec![key("L"), key("Keypad 2"), mouse(MouseButton::Right)]),
            (Action::Mechanic, vec![key("O"), key("Keypad 5")]),
            (Action::Kitestring, vec![key("6"), key("Keypad 7")]),
            (Action::PowderMoth, vec![key("7"), key("Keypad 8")]),
            (Action::IndigoTide, vec![key("8"), key("Keypad 9")]),
            (Action::Crease, vec![key("9"), key("Keypad 6")]),
            (Action::Shadowplay, vec![key("0"), key("Keypad 3")]),
            (Action::Pause, vec![key("P")]),
        ];
        let schemes = [(Scheme::LeftKeys, left.into()), (Scheme::RightKeys, right.into())];
        Self { bindings: bindings.into(), schemes: schemes.into() }
    }
}
