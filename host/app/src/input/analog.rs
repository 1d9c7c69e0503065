//! When a stick or a trigger counts as pressed. Each test is easier to stay in than to enter.

use paperwick_api::Vec2;
use paperwick_api::controls::{Control, PadControl};

const TRIGGER_PRESS: f32 = 0.4;
const TRIGGER_RELEASE: f32 = 0.22;
/// The share of its threshold at which a stick lets go again.
const SLACK: f32 = 0.82;
/// How far a stick must go to mean a menu step, up or down.
const FIRM: f32 = 0.55;
/// Worn sticks never report their whole travel.
const FULL: f32 = 0.9;
// Cosines of the angle that a stick may be off a direction. A diagonal is both ways, but a run that is
// up to 40 degrees low is not a slide.
const SIDEWAYS_CONE: f32 = 0.42;
const UPRIGHT_CONE: f32 = 0.65;
/// Past the diagonal, so that no push is two menu steps.
const MENU_CONE: f32 = 0.78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn trigger(self) -> Control {
        Control::Pad(if self == Self::Left { PadControl::Lt } else { PadControl::Rt })
    }

    pub fn directions(self) -> [(Control, Vec2); 4] {
        use PadControl::*;
        let [left, right, up, down] = match self {
            Self::Left => [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
            Self::Right => [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
        }
        .map(Control::Pad);
        [(left, Vec2::NEG_X), (right, Vec2::X), (up, Vec2::NEG_Y), (down, Vec2::Y)]
    }

    /// The stick that `control` is a direction of.
    pub fn of(control: Control) -> Option<Self> {
        [Self::Left, Self::Right]
            .into_iter()
            .find(|side| side.directions().iter().any(|way| way.0 == control))
    }
}

/// Where the sticks are.
#[derive(Default)]
pub struct Analog([Vec2; 2]);

impl Analog {
    pub fn set(&mut self, side: Side, tilt: Vec2) {
        self.0[side as usize] = tilt;
    }

    /// The right stick if it is pushed, or else the left, or else nothing.
    pub fn aim(&self, dead_zone: f32) -> Vec2 {
        self.0.into_iter().rfind(|tilt| tilt.length() > usable(dead_zone).max(FIRM)).unwrap_or_default()
    }

    /// From 1 at the edge of the dead zone to 255, if `control` is on a stick.
    pub fn tilt(&self, control: Control, dead_zone: f32) -> Option<u8> {
        let dead_zone = usable(dead_zone);
        let travel = (self.0[Side::of(control)? as usize].length() - dead_zone) / (FULL - dead_zone);
        Some(((travel * 255.0) as u8).max(1))
    }
}

pub fn is_pulled(pull: f32, was: bool) -> bool {
    pull > if was { TRIGGER_RELEASE } else { TRIGGER_PRESS }
}

/// Whether a stick holds the direction `way` in play.
pub fn leans(tilt: Vec2, way: Vec2, dead_zone: f32, was: bool) -> bool {
    if way.y == 0.0 {
        within(tilt, way, usable(dead_zone), SIDEWAYS_CONE, was)
    } else {
        within(tilt, way, usable(dead_zone).max(FIRM), UPRIGHT_CONE, was)
    }
}

/// Whether a stick is pushed firmly in the one direction `way`.
pub fn is_pushed(tilt: Vec2, way: Vec2, dead_zone: f32, was: bool) -> bool {
    within(tilt, way, usable(dead_zone).max(FIRM), MENU_CONE, was)
}

fn within(tilt: Vec2, way: Vec2, reach: f32, cone: f32, was: bool) -> bool {
    let slack = if was { SLACK } else { 1.0 };
    tilt.length() > reach * slack && tilt.dot(way) > tilt.length() * cone * slack
}

/// A hand-edited setting must not leave a stick dead, or always on.
fn usable(dead_zone: f32) -> f32 {
    dead_zone.clamp(0.02, 0.8)
}
