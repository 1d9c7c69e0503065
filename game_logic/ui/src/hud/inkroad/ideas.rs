//! A battle's idea: said as it begins, kept in sight, and with a gauge if it has one.

use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::inkroad::Variation;
use paperwick_query::modes::inkroad::ideas;
use paperwick_state::inkroad::{Battle, Road};

use super::Display;
use crate::hud::hero::health;
use crate::hud::wash;
use crate::widgets::{Area, Pen, come_and_go, ease};

const BRIEFING: Area = Area::new(250.0, 196.0, 780.0, 58.0);
const REMINDER: Area = Area::new(340.0, 18.0, 590.0, 34.0);
const GAUGE: Area = Area::new(475.0, 60.0, 320.0, 16.0);
/// How long a slip takes to come or go, and the tide to turn, in ticks.
const FADE: f32 = 14.0;
const TURN: f32 = 50.0;

impl Display<'_> {
    pub(super) fn idea(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let (content, colors, age) = (self.scene.content, pen.colors, pen.age(road.age));
        let Some(text) = ideas::briefing(&road.journey, content).filter(|_| battle.won.is_none()) else {
            return;
        };
        let field = &content.inkroad.rules.field;
        let length = (field.opening + field.briefing).0 as f32;
        if !field.briefing.is_zero() && age < length {
            return pen.layer(come_and_go(age, length, FADE), Vec2::ZERO, |pen| {
                pen.tinted_slip(BRIEFING, colors.paper);
                pen.text(BRIEFING.inset(44.0, 6.0), pen.label(colors.ink).centred(), text);
            });
        }
        // A boss's health is where this would be.
        let Some(idea) = ideas::idea(&road.journey, content).filter(|_| self.fight.boss().is_none()) else {
            return;
        };
        pen.layer(ease(age - length, FADE), Vec2::ZERO, |pen| {
            self.part(pen, REMINDER, |pen| {
                wash(pen, REMINDER);
                pen.text(REMINDER, pen.small(colors.cream).centred().rimmed(colors.night), &idea.text);
                if let Some(progress) = ideas::progress(road, battle, content) {
                    health(pen, GAUGE, progress, Default::default(), colors.gold);
                } else if let Variation::Tide(length) = idea.does {
                    let left = 1.0 - (road.age.0 % length.0) as f32 / length.0 as f32;
                    let color = if ideas::has_come(road.age, length) { colors.ember } else { colors.marsh };
                    health(pen, GAUGE, left, Default::default(), color);
                }
            });
        });
    }

    /// The water comes up round the fighters' knees while the tide is in.
    pub(super) fn tide(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let content = self.scene.content;
        let Some(Variation::Tide(length)) = ideas::variation(&road.journey, content) else { return };
        let turned = ease((road.age.0 % length.0) as f32, TURN);
        let risen = match ideas::has_come(road.age, length) {
            true => turned,
            false if road.age < length => 0.0,
            false => 1.0 - turned,
        } * battle.won.map_or(1.0, |since| 1.0 - ease(pen.age(since), TURN));
        let ground = self.to_view.transform_point2(vec2(0.0, content.arenas[self.fight.arena].ground)).y;
        let (seconds, margin) = (pen.seconds, pen.viewpoint.margin);
        for (height, speed) in [(40.0, 2.2), (26.0, -1.5)] {
            let crest = (0..=64).map(|step| {
                let x = (VIEW.x + 2.0 * margin.x) * step as f32 / 64.0 - margin.x;
                vec2(x, ground - risen * (height + 4.0 * libm::sinf(x * 0.03 + seconds * speed)))
            });
            pen.shade_under(crest.clone(), VIEW.y + margin.y, pen.colors.dusk.faded(0.3 * risen));
            pen.line(crest, 2.0, pen.colors.marsh.faded(0.4 * risen));
        }
    }
}
