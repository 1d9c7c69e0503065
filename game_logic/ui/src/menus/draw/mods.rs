//! The Mods page: a slip for each, and a note on the one in focus.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::mods::ModCard;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Word};

use super::Shown;
use crate::menus::{layout, mods};
use crate::widgets::{Area, Lettering, Pen, shape};

const NOTE: Area = Area::new(800.0, 140.0, 380.0, 400.0);

impl Shown<'_> {
    pub(super) fn mods(&self, pen: &mut Pen) {
        self.heading(pen, &pen.words.choices[Choice::Mods].title);
        let (rows, colors) = (mods::rows(self.state), pen.colors);
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| {
            let (row, ink) = (item.place.row, pen.slip(item.area, lit));
            let (card, is_on) = rows[row];
            let (room, accent) =
                (item.area.inset(28.0, 6.0), if lit > 0.4 { colors.red_ink } else { colors.gold });
            if is_on {
                pen.text(room.left(36.0), pen.label(accent), &(row + 1).to_string());
            }
            pen.text(room.after(40.0).left(330.0), pen.label(ink), &card.title);
            let word = match (&card.fault, is_on) {
                (Some(_), _) => Word::LeftOut,
                (None, true) => Word::On,
                (None, false) => Word::Off,
            };
            pen.text(
                room.right(120.0),
                pen.body(if is_on { accent } else { ink }).to_right(),
                pen.phrase(word),
            );
            if is_on && !card.is_given {
                for (arrow, angle) in layout::arrows(item.area).into_iter().zip([-FRAC_PI_2, FRAC_PI_2]) {
                    pen.stamp(shape::ARROW, arrow.centre(), 1.0, angle, ink.faded(0.35 + 0.65 * lit));
                }
            }
        });
        let (shelf, arrived) = (&self.state.menus.mods, self.arrived(pen, 3));
        pen.layer(arrived, Vec2::ZERO, |pen| {
            let (word, area) = match rows[..] {
                [] => (Word::NoMods, Area::new(110.0, 170.0, 1000.0, 90.0)),
                _ => (Word::MoreMods, Area::new(90.0, 580.0, 1090.0, 56.0)),
            };
            let word = if self.state.menus.is_in_a_page { Word::ModsInAPage } else { word };
            let text = pen.words.fill(word, &[&shelf.folder]);
            pen.paragraph(area, pen.body(colors.cream).rimmed(colors.night), 0.0, &text);
            if let Some(item) = self.focus {
                self.note_on_mod(pen, rows[item.place.row].0);
            }
        });
    }

    fn note_on_mod(&self, pen: &mut Pen, card: &ModCard) {
        let (colors, inside) = (pen.colors, NOTE.inset(30.0, 38.0));
        pen.note(NOTE);
        pen.line([vec2(NOTE.centre().x, pen.viewpoint.corners().0.y), NOTE.at(0.5, 0.055)], 2.0, colors.cord);
        pen.layer(self.focus_moved(pen), Vec2::ZERO, |pen| {
            pen.text(inside.strip(0.0, 40.0), Lettering::brush(34.0, colors.red_ink), &card.title);
            pen.text(inside.strip(42.0, 28.0), pen.small(colors.ink), &card.byline);
            pen.paragraph(inside.strip(78.0, 112.0), pen.body(colors.ink), 0.0, &cut(&card.about));
            let given = card.is_given.then(|| pen.phrase(Word::GivenMod));
            let remark = card.fault.as_deref().or(card.clash.as_deref()).or(given).unwrap_or_default();
            pen.paragraph(inside.strip(196.0, 124.0), pen.body(colors.red_ink), 0.0, &cut(remark));
        });
    }
}

/// To what its place on the note can hold.
fn cut(text: &str) -> String {
    match text.char_indices().nth(130) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
