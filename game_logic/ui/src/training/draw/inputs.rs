//! The input history: the newest at the top, each with the ticks that it lasted.

use std::f32::consts::{FRAC_PI_2, PI};

use paperwick_api::input::Action;

use super::Lens;
use crate::widgets::{Area, Pen, shape};

const PANEL: Area = Area::new(20.0, 284.0, 150.0, 0.0);
const ROW: f32 = 35.0;

impl Lens<'_> {
    pub(super) fn inputs(&self, pen: &mut Pen) {
        let (colors, touches) = (pen.colors, &self.training.inputs);
        self.panel(pen, PANEL.strip(0.0, ROW * touches.len() as f32), |pen| {
            for (place, touch) in touches.iter().rev().enumerate() {
                let row = PANEL.strip(ROW * place as f32, ROW);
                let ticks = if touch.ticks.0 > 99 { "99+".into() } else { touch.ticks.0.to_string() };
                let color = if place == 0 { colors.cream } else { colors.faint_cream };
                pen.text(row.left(42.0), pen.small(color).rimmed(colors.night).to_right(), &ticks);
                let mut rest = row.after(50.0);
                if touch.held.is_empty() && touch.pressed.is_empty() {
                    pen.stamp(
                        shape::DISC,
                        rest.left(22.0).centre(),
                        0.16,
                        0.0,
                        colors.faint_cream.faded(0.6),
                    );
                }
                // A long row runs on past the ink, rather than lose a press.
                rest.max.x += 70.0;
                let held_on = touch.held.iter().filter(|&action| !touch.pressed.contains(action));
                // What was just pressed is lit, and what is only still down is not.
                for (action, is_new) in
                    touch.pressed.iter().map(|it| (it, true)).chain(held_on.map(|it| (it, false)))
                {
                    let angle = match action {
                        Action::Right => 0.0,
                        Action::Down => FRAC_PI_2,
                        Action::Left => PI,
                        _ => {
                            let cap = pen.action_cap(action);
                            if pen.cap_width(&cap) <= rest.size().x {
                                rest = rest.after(pen.keycap(rest, 0.0, &cap, !is_new) + 4.0);
                            }
                            continue;
                        }
                    };
                    let color = if is_new { colors.gold } else { colors.faint_cream.faded(0.6) };
                    pen.stamp(
                        shape::ARROW,
                        rest.left(22.0).centre(),
                        if is_new { 1.1 } else { 0.8 },
                        angle,
                        color,
                    );
                    rest = rest.after(26.0);
                }
            }
        });
    }
}
