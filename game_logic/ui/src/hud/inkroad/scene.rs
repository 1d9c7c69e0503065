//! A scene's line, on a slip over the river, and its choices.

use paperwick_api::{Vec2, vec2};
use paperwick_content::inkroad::Beat;
use paperwick_query::modes::inkroad::story;
use paperwick_state::inkroad::{Purpose, Road};
use paperwick_state::story::Telling;

use super::Display;
use crate::hud::wash;
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease};

pub(super) const LINE: Area = Area::new(150.0, 592.0, 980.0, 112.0);
const KEYS: Area = Area::new(760.0, 22.0, 490.0, 40.0);
const CHOICE: Area = Area::new(250.0, 130.0, 800.0, 56.0);
const STRETCH: Area = Area::new(40.0, 22.0, 520.0, 76.0);

impl Display<'_> {
    pub(super) fn scene(&self, pen: &mut Pen, road: &Road, telling: &Telling) {
        let (content, colors, steps) =
            (self.scene.content, pen.colors, story::steps(telling, self.scene.content));
        let (signs, is_choosing) = (&content.inkroad.signs, !road.slate.offers.is_empty());
        if let Some(stretch) =
            content.inkroad.road.get(road.journey.stretch as usize).filter(|_| road.journey.leg == 0)
        {
            pen.layer(come_and_go(pen.age(road.age) - 20.0, 300.0, 24.0), Vec2::ZERO, |pen| {
                pen.swash(STRETCH, ease(pen.age(road.age) - 20.0, 20.0), colors.red_ink);
                pen.text(
                    STRETCH.inset(60.0, 10.0),
                    Lettering::brush(44.0, colors.cream).rimmed(colors.red_ink),
                    &stretch.title,
                );
            });
        }
        let shown = if is_choosing { telling.said } else { Some(telling.step) };
        if let Some(Beat::Say { speaker, text }) =
            shown.and_then(|index| steps.get(index)).map(|step| &step.beat)
        {
            let revealed = if is_choosing { usize::MAX } else { story::revealed(telling, content) };
            self.line(pen, speaker.as_deref(), text, revealed);
        }
        for (place, offer) in road.slate.offers.iter().enumerate() {
            let Purpose::Choice(index) = offer.purpose else { continue };
            let Some(Beat::Choice { text, .. }) = steps.get(index).map(|step| &step.beat) else { continue };
            let row = CHOICE.moved(vec2(0.0, 68.0 * place as f32));
            wash(pen, row);
            let slip = pen.word_area(offer, row.left(190.0).centre(), 27.0);
            self.offer(pen, road, offer, slip, colors.paper);
            pen.text(row.after(210.0), pen.label(colors.cream).rimmed(colors.night), text);
        }
        let mut rest = KEYS;
        for (key, text) in
            [("Tab", &signs.skip), ("Return", &signs.go_on)].into_iter().take(if is_choosing { 1 } else { 2 })
        {
            let cap = pen.key_cap(key);
            rest.max.x -=
                pen.prompt(rest, 1.0, &[cap], pen.small(colors.cream).rimmed(colors.night), text, false)
                    + 24.0;
        }
    }

    /// Speech is ink on paper, under its speaker's name. Narration is light on the dark.
    fn line(&self, pen: &mut Pen, speaker: Option<&str>, text: &str, revealed: usize) {
        let colors = pen.colors;
        let ink = match speaker {
            Some(speaker) => {
                let color =
                    self.scene.content.inkroad.story.speakers.get(speaker).copied().unwrap_or(colors.gold);
                pen.tinted_slip(LINE, colors.paper);
                let name = Lettering::brush(30.0, colors.ink).centred();
                let tag = Area::new(
                    LINE.min.x + 30.0,
                    LINE.min.y - 32.0,
                    pen.width(name, speaker).min(280.0) + 60.0,
                    44.0,
                );
                pen.tinted_slip(tag, color);
                pen.text(tag.inset(20.0, 0.0), name, speaker);
                colors.ink
            }
            None => {
                pen.tinted_slip(LINE, colors.night);
                colors.cream
            }
        };
        pen.paragraph_up_to(LINE.inset(56.0, 18.0), pen.label(ink), 0.5, text, revealed);
    }
}
