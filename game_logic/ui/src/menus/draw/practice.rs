//! The Practice page, and the two pages at either end of First Light.

use std::f32::consts::PI;

use paperwick_api::color::Rgba;
use paperwick_api::id::KindId;
use paperwick_api::setup::MatchSetup;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Label;
use paperwick_content::practice::{Knob, Term};

use super::Shown;
use crate::menus::layout::{Item, Offer};
use crate::menus::{knobs, layout};
use crate::widgets::{Area, Lettering, Pen, shape};

const NOTE: Area = Area::new(812.0, 132.0, 360.0, 230.0);
const PORTRAIT: Area = Area::new(812.0, 384.0, 360.0, 230.0);
const LETTER: Area = Area::new(110.0, 170.0, 620.0, 300.0);

impl Shown<'_> {
    pub(super) fn practice(&self, pen: &mut Pen) {
        let (look, colors) = (&self.content.practice, pen.colors);
        self.heading(pen, &look.phrases[Term::Title]);
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| {
            let (Offer::Knob(knob), ink) = (item.offer, pen.slip(item.area, lit)) else { return };
            let room = item.area.inset(32.0, 6.0).moved(vec2(6.0 * lit, 0.0));
            pen.text(room.left(290.0), pen.label(ink), &look.knobs[knob].title);
            self.knob(pen, item, knob, ink, lit);
        });
        let arrived = self.arrived(pen, 3);
        pen.layer(arrived, vec2(0.0, -30.0 * (1.0 - arrived)), |pen| {
            pen.note(NOTE);
            pen.line(
                [vec2(NOTE.centre().x, pen.viewpoint.corners().0.y), NOTE.at(0.5, 0.055)],
                2.0,
                colors.cord,
            );
            let Some(Offer::Knob(knob)) = self.focus.map(|item| item.offer) else { return };
            pen.layer(self.focus_moved(pen), Vec2::ZERO, |pen| {
                let (inside, label) = (NOTE.inset(28.0, 28.0), &look.knobs[knob]);
                pen.text(inside.strip(0.0, 40.0), Lettering::brush(34.0, colors.red_ink), &label.title);
                pen.paragraph(inside.strip(48.0, 128.0), pen.label(colors.ink), 0.0, &label.text);
            });
        });
        let Some(dummy) = knobs::dummy(self.state, self.content) else { return };
        let Some(kind) = self.content.kinds.get(KindId::named(&dummy.recruit.kind)) else { return };
        pen.layer(self.arrived(pen, 4), Vec2::ZERO, |pen| {
            let (feet, scale) =
                (PORTRAIT.at(0.5, 1.0), (PORTRAIT.size().y * 0.74 / kind.body.height).min(1.25));
            pen.glow(PORTRAIT.inset(-20.0, -40.0), colors.marsh.faded(0.14));
            pen.stroke(Area::around(feet + vec2(8.0, 4.0), 250.0, 14.0), 1.0, colors.cord);
            pen.portrait(self.content, kind.look(dummy.recruit.tier).rig, feet, scale);
        });
    }

    fn knob(&self, pen: &mut Pen, item: &Item, knob: Knob, ink: Rgba, lit: f32) {
        let (look, control) = (&self.content.practice, layout::control(item.area).inset(0.0, 6.0));
        let notches = knobs::notches(knob, self.state, self.content);
        let recorded = knobs::dummy(self.state, self.content).map(|dummy| dummy.recorded).unwrap_or_default();
        let reading = match knob {
            Knob::Record if !recorded.is_zero() => {
                &look.say(Term::Seconds, &[&format!("{:.1}", recorded.seconds())])
            }
            Knob::Record | Knob::Reset => return,
            _ => notches.reading().unwrap_or(&look.phrases[Term::Unset]),
        };
        pen.text(control.inset(28.0, 0.0), pen.body(ink).centred(), reading);
        if notches.all.len() > usize::from(notches.at.is_some()) {
            let accent = if lit > 0.4 { pen.colors.red_ink } else { pen.colors.gold };
            pen.stamp(shape::ARROW, control.left(20.0).centre(), 1.0, PI, accent);
            pen.stamp(shape::ARROW, control.right(20.0).centre(), 1.0, 0.0, accent);
        }
    }

    /// A word from the builder, with the ways on beneath it.
    pub(super) fn letter(&self, pen: &mut Pen, letter: &Label) {
        let (colors, arrived) = (pen.colors, self.arrived(pen, 1));
        self.heading(pen, &self.content.tutorial.title);
        pen.layer(arrived, Vec2::ZERO, |pen| {
            pen.sheet(LETTER, arrived);
            pen.layer(self.arrived(pen, 6), Vec2::ZERO, |pen| {
                let inside = LETTER.inset(48.0, 30.0);
                pen.text(inside.strip(0.0, 56.0), Lettering::brush(46.0, colors.red_ink), &letter.title);
                pen.paragraph(inside.strip(70.0, 170.0), pen.label(colors.ink), 0.0, &letter.text);
            });
        });
        self.each_item(pen, vec2(0.0, 30.0), |pen, item, lit| {
            let (Offer::Choice(choice), ink) = (item.offer, pen.slip(item.area, lit)) else { return };
            pen.text(item.area.inset(20.0, 6.0), pen.label(ink).centred(), &pen.words.choices[choice].title);
        });
        // The title's scene has its own Heron.
        let is_over_title =
            self.state.menus.pages.first().is_some_and(|first| first.screen != self.page.screen);
        let hero = self
            .state
            .run
            .as_ref()
            .map_or(KindId::named(&MatchSetup::default().fighter), |run| run.fight.hero().kind);
        pen.layer(self.arrived(pen, 4) * f32::from(!is_over_title), Vec2::ZERO, |pen| {
            pen.glow(Area::around(vec2(1000.0, 400.0), 560.0, 560.0), colors.ember.faded(0.25));
            pen.portrait(self.content, self.content.kinds[hero].look(1).rig, vec2(1000.0, 570.0), 2.1);
        });
    }
}
