//! What other makes of controller have printed where an Xbox controller has its letters.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use paperwick_api::color::Rgba;
use paperwick_api::controls::{PadControl, PadStyle};
use paperwick_api::{Vec2, vec2};

use super::Pen;

pub enum Print {
    Text(&'static str),
    Symbol(Symbol),
}

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Cross,
    Circle,
    Square,
    Triangle,
}

/// `None` where it is the same as on an Xbox controller.
pub fn print(style: PadStyle, button: PadControl) -> Option<Print> {
    use PadControl::*;
    use PadStyle::*;
    Some(match (style, button) {
        (PlayStation, A) => Print::Symbol(Symbol::Cross),
        (PlayStation, B) => Print::Symbol(Symbol::Circle),
        (PlayStation, X) => Print::Symbol(Symbol::Square),
        (PlayStation, Y) => Print::Symbol(Symbol::Triangle),
        (PlayStation, Lb) => Print::Text("L1"),
        (PlayStation, Rb) => Print::Text("R1"),
        (PlayStation, Lt) => Print::Text("L2"),
        (PlayStation, Rt) => Print::Text("R2"),
        (PlayStation, LeftStickClick) => Print::Text("L3"),
        (PlayStation, RightStickClick) => Print::Text("R3"),
        (PlayStation, View) => Print::Text("Share"),
        (PlayStation, Menu) => Print::Text("Options"),
        // Buttons go by position, and the bottom one says B.
        (Switch, A) => Print::Text("B"),
        (Switch, B) => Print::Text("A"),
        (Switch, X) => Print::Text("Y"),
        (Switch, Y) => Print::Text("X"),
        (Switch, Lb) => Print::Text("L"),
        (Switch, Rb) => Print::Text("R"),
        (Switch, Lt) => Print::Text("ZL"),
        (Switch, Rt) => Print::Text("ZR"),
        (Switch, View) => Print::Text("-"),
        (Switch, Menu) => Print::Text("+"),
        _ => return None,
    })
}

impl Symbol {
    pub fn draw(self, pen: &mut Pen, at: Vec2, color: Rgba) {
        const WEIGHT: f32 = 2.6;
        let (sides, first, radius, centre) = match self {
            Self::Cross => {
                for arm in [vec2(7.0, 7.0), vec2(7.0, -7.0)] {
                    pen.line([at - arm, at + arm], WEIGHT, color);
                }
                return;
            }
            Self::Circle => (16, 0.0, 7.8, at),
            Self::Square => (4, FRAC_PI_4, 9.6, at),
            Self::Triangle => (3, -FRAC_PI_2, 9.4, at + vec2(0.0, 2.0)),
        };
        let corner =
            |index: u32| centre + radius * Vec2::from_angle(first + TAU * index as f32 / sides as f32);
        // Side by side, as one ribbon would pinch at the corners.
        for side in 0..sides {
            let ends = [corner(side), corner(side + 1)];
            let overlap = (ends[1] - ends[0]).normalize() * WEIGHT * 0.3;
            pen.line([ends[0] - overlap, ends[1] + overlap], WEIGHT, color);
        }
    }
}
