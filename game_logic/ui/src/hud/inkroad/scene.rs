//! A scene's line, on a slip over the river, and its choices.

use paperwick_api::color::Rgba;
use paperwick_api::{Vec2, vec2};
use paperwick_content::figure::{Attitude, Bone};
use paperwick_content::inkroad::Beat;
use paperwick_query::modes::inkroad::{story, tableau};
use paperwick_state::inkroad::{Purpose, Road};
use paperwick_state::story::Telling;

use super::Display;
use crate::hud::wash;
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease, shape};

pub(super) const LINE: Area = Area::new(150.0, 592.0, 980.0, 112.0);
const KEYS: Area = Area::new(760.0, 22.0, 490.0, 40.0);
const CHOICE: Area = Area::new(250.0, 130.0, 800.0, 56.0);
/// How long a painted letter takes, and how long the word stays, in ticks.
const PAINTING: (f32, f32) = (12.0, 260.0);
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
        self.painted(pen, road);
        let shown = if is_choosing { telling.said } else { Some(telling.step) };
        if let Some(Beat::Say { speaker, text }) =
            shown.and_then(|index| steps.get(index)).map(|step| &step.beat)
        {
            let revealed = if is_choosing { usize::MAX } else { story::revealed(telling, content) };
            let head = speaker.as_deref().and_then(|speaker| self.head_of(speaker, road));
            self.line(pen, speaker.as_deref(), head, text, revealed);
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

    /// The top of a speaker's head, if they are in the picture.
    fn head_of(&self, speaker: &str, road: &Road) -> Option<Vec2> {
        const CROWN: f32 = 34.0;
        let (content, cast) = (self.scene.content, &self.scene.content.inkroad.cast);
        let Some(index) = tableau::person_who_is(speaker, &road.tableau, content) else {
            let kind = cast.guests.get(speaker)?;
            let index = self.fight.fighters.iter().rposition(|fighter| fighter.kind == *kind);
            return Some(self.bodies[index.filter(|&index| index > 0)?].at(0.5, -0.12));
        };
        let person = &road.tableau.people[index];
        let attitude = Attitude::read(&self.scene.run.animations.people.get(index)?.shown)?;
        let head =
            content.figures.rigs[cast.people[&person.name].rig].pose(&attitude)[Bone::Head].translation;
        let feet = vec2(person.x, content.arenas[self.fight.arena].ground);
        Some(self.to_view.transform_point2(feet + vec2(head.x * person.facing.sign(), head.y - CROWN)))
    }

    /// The word that is being painted on the float, large enough to read.
    fn painted(&self, pen: &mut Pen, road: &Road) {
        let Some((word, age)) = road.tableau.painted else { return };
        let (colors, age) = (pen.colors, pen.age(age));
        let lettering = Lettering::brush(56.0, colors.gold).rimmed(colors.night);
        let over = self.bodies[0].at(0.5, 0.0) - vec2(0.0, 86.0);
        let area = Area::around(over, pen.width(lettering, &word) + 2.0, 72.0);
        let end = word.char_indices().nth((age / PAINTING.0) as usize).map_or(word.len(), |(end, _)| end);
        pen.layer(come_and_go(age, PAINTING.1, 20.0), Vec2::ZERO, |pen| {
            let drawn = age / PAINTING.0 / word.chars().count() as f32;
            pen.swash(area.inset(-56.0, -4.0), drawn.min(1.0), colors.night);
            pen.text(area, lettering, &word[..end]);
        });
    }

    /// Speech is ink on paper, under its speaker's name, which stands below their `head`. Narration is light on
    /// the dark.
    fn line(&self, pen: &mut Pen, speaker: Option<&str>, head: Option<Vec2>, text: &str, revealed: usize) {
        let colors = pen.colors;
        let ink = match speaker {
            Some(speaker) => {
                let color =
                    self.scene.content.inkroad.story.speakers.get(speaker).copied().unwrap_or(colors.gold);
                pen.tinted_slip(LINE, colors.paper);
                let name = Lettering::brush(30.0, colors.ink).centred();
                let width = pen.width(name, speaker).min(280.0) + 60.0;
                let left = head.map_or(0.0, |head| head.x - width / 2.0);
                let left = left.clamp(LINE.min.x + 30.0, LINE.max.x - 30.0 - width);
                let tag = Area::new(left, LINE.min.y - 32.0, width, 44.0);
                head.into_iter().for_each(|head| bubble(pen, head, color));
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

/// A scrap of the speaker's own colour, which points at their head.
fn bubble(pen: &mut Pen, head: Vec2, color: Rgba) {
    let at = head - vec2(0.0, 34.0 + 2.0 * libm::sinf(pen.seconds * 3.0));
    for (margin, tint) in [(5.0, pen.colors.night), (0.0, color)] {
        pen.stamp(shape::ARROW, at + vec2(0.0, 15.0), 0.8 + margin * 0.06, std::f32::consts::FRAC_PI_2, tint);
        for step in -2..=2 {
            pen.disc(at + vec2(step as f32 * 5.5, 0.0), 27.0 + margin, tint);
        }
    }
    for dot in [-1.0, 0.0, 1.0] {
        let hop = libm::sinf(pen.seconds * 6.0 - dot).max(0.0);
        pen.disc(at + vec2(dot * 11.0, 1.0 - 3.0 * hop), 6.5, pen.colors.ink);
    }
}
