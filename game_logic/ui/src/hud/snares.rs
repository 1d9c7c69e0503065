//! The prompt over a person's fighter that is caught in a net.

use paperwick_api::input::Action;
use paperwick_api::vec2;
use paperwick_state::fighter::{Act, Stun};

use super::Display;
use crate::widgets::{Area, Pen};

impl Display<'_> {
    /// A button that beats as if it were being hammered, over how much of the net is left.
    pub(super) fn over_the_snared(&self, pen: &mut Pen) {
        let colors = pen.colors;
        for (fighter, body) in self.fight.fighters.iter().zip(&self.bodies) {
            let (Act::Stun { why: Stun::Snared, age, length }, Some(player)) =
                (fighter.act, fighter.player())
            else {
                continue;
            };
            let at = body.at(0.5, 0.0) - vec2(0.0, 62.0);
            let beat = vec2(0.0, 5.0 * libm::sinf(pen.seconds * 28.0).max(0.0));
            pen.glow(Area::around(at, 110.0, 100.0), colors.ember.faded(0.7));
            pen.keycap(
                Area::around(at + beat, 80.0, 32.0),
                0.5,
                &pen.player_cap(player, Action::Attack),
                false,
            );
            let bar = Area::around(at + vec2(0.0, 30.0), 60.0, 5.0);
            pen.fill(bar.inset(-1.5, -1.5), colors.night, colors.night);
            pen.fill(bar.left(60.0 * (1.0 - age.fraction_of(length))), colors.marsh, colors.marsh);
        }
    }
}
