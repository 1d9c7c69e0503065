//! A bead over each fighter for each status, with its stacks and the time that it has left.

use paperwick_api::event::Role;
use paperwick_api::vec2;

use super::Display;
use crate::widgets::{Area, Pen, ease};

const APART: f32 = 26.0;

impl Display<'_> {
    pub(super) fn over_the_marked(&self, pen: &mut Pen) {
        let colors = pen.colors;
        let marked = self
            .fight
            .fighters
            .iter()
            .zip(&self.bodies)
            .filter(|(it, _)| it.is_standing() && !it.marks.statuses.is_empty());
        for (fighter, body) in marked {
            let marks = fighter.marks.statuses.iter().filter_map(|mark| {
                let status = &self.scene.content.statuses[mark.status];
                Some((mark, status.color?))
            });
            // In company, a player's own sign is straight above it.
            let is_signed = fighter.role == Role::Player && self.fight.players().nth(2).is_some();
            let left = if is_signed { -46.0 } else { APART * (marks.clone().count() as f32 - 1.0) / 2.0 };
            let first = body.at(0.5, 0.0) - vec2(left, 60.0);
            for (place, (mark, color)) in marks.enumerate() {
                let (at, size) = (
                    first + vec2(APART * place as f32, 0.0),
                    1.0 + 0.5
                        * (1.0
                            - ease(pen.age(mark.time.map_or(mark.age, |(left, whole)| whole - left)), 10.0)),
                );
                let left = mark.time.map_or(1.0, |(left, whole)| left.fraction_of(whole));
                pen.lantern(at, 24.0 * size, pen.sway(place as f32), left, color);
                if mark.stacks > 1 {
                    let lettering = pen.small(colors.cream).centred().rimmed(colors.night);
                    pen.text(
                        Area::around(at - vec2(0.0, 24.0), 40.0, 28.0),
                        lettering,
                        &mark.stacks.to_string(),
                    );
                }
            }
        }
    }
}
