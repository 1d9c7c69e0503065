//! The cold wick's scenes: one float, its light changing, and a few lines.

use std::cmp::Ordering;

use paperwick_api::id::KindId;
use paperwick_api::input::MenuAction;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_state::menus::Tale;

use super::Shown;
use crate::menus::cold_wick::script;
use crate::menus::layout::BACK;
use crate::menus::lobby::layout::START;
use crate::widgets::{Area, Lettering, Pen, ease, shape};

const FEET: Vec2 = vec2(640.0, 470.0);
pub(super) const LINE: Area = Area::new(170.0, 510.0, 940.0, 116.0);

impl Shown<'_> {
    pub(super) fn tale(&self, pen: &mut Pen, tale: Tale, line: usize) {
        let (company, script, colors) =
            (&self.content.interface.company, script(tale, self.content), pen.colors);
        let who = self.state.profile.progress.cold_wick.turned.map(|name| KindId::named(&name));
        let Some((who, kind)) = who.and_then(|who| Some((who, self.content.kinds.get(who)?))) else { return };
        let (age, (min, max)) = (pen.age(self.page.focus_age), pen.viewpoint.corners());
        let changed = match line.cmp(&script.changes_at) {
            Ordering::Less => 0.0,
            Ordering::Equal => ease(age, company.cold_wick.change.0 as f32),
            Ordering::Greater => 1.0,
        };
        let light = if tale == Tale::Turning { colors.marsh } else { colors.gold };
        pen.layer(self.arrived(pen, 0), Vec2::ZERO, |pen| {
            pen.fill(Area { min, max }, colors.night.faded(0.75), colors.night.faded(0.9));
            pen.glow(
                Area::around(FEET - vec2(0.0, 150.0), 900.0, 760.0),
                light.faded(changed * (0.34 + 0.06 * pen.flicker(0.0))),
            );
            pen.stroke(
                Area::around(FEET + vec2(0.0, 4.0), 460.0, 18.0),
                1.0,
                colors.cord.mix(light, changed * 0.5),
            );
            // Its candle is out until the light reaches it.
            let (scale, cold) =
                (Vec2::splat((290.0 / kind.body.height).min(2.0)), f32::from(tale == Tale::Turning));
            pen.layer(0.25 + 0.75 * changed, Vec2::ZERO, |pen| {
                pen.figure(self.content, kind.look(1).rig, FEET, scale, cold * changed)
            });
            let near = if line + 1 == script.changes_at {
                ease(age, 150.0)
            } else {
                f32::from(line >= script.changes_at)
            };
            let flame = vec2(1150.0, 440.0).lerp(FEET + vec2(130.0 * (1.0 - changed), -190.0), near)
                + vec2(0.0, 160.0 * pen.sway(0.0));
            pen.layer(near * (1.0 - changed), Vec2::ZERO, |pen| {
                pen.glow(Area::around(flame, 240.0, 240.0), light.faded(0.6));
                pen.stamp(shape::TONGUE, flame, 1.7 + 0.2 * pen.flicker(1.0), 3.0 * pen.sway(1.0), light);
            });
        });
        self.heading(pen, &script.title);
        let said = company
            .parts
            .get(&who)
            .map_or("...", |part| if tale == Tale::Turning { &part.turns } else { &part.returns });
        let (text, lettering) = match script.lines.get(line).map_or("", String::as_str) {
            "\"" => (format!("\"{said}\""), Lettering::brush(36.0, light)),
            told => (told.replace("{}", &kind.look(1).title), Lettering::plain(30.0, colors.cream)),
        };
        pen.layer(ease(age, 24.0), Vec2::ZERO, |pen| {
            pen.paragraph(LINE, lettering.centred().rimmed(colors.night), 0.3, &text)
        });
        let shown = if line == 0 { ease(age - company.cold_wick.least.0 as f32, 10.0) } else { 1.0 };
        pen.layer(shown, Vec2::ZERO, |pen| {
            self.button(pen, BACK, MenuAction::Back, Word::Skip);
            self.button(pen, START, MenuAction::Confirm, Word::GoOn);
        });
    }
}
