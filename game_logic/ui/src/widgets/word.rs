//! A word that is on offer: pencilled on a slip, and brushed over letter by letter as it is typed.

use paperwick_api::color::Rgba;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::modes::inkroad::slate;
use paperwick_query::modes::inkroad::slate::AFTERGLOW;
use paperwick_state::inkroad::{Offer, Veil};

use super::{Area, Lettering, Pen, ease, shape};

const TRACKING: f32 = 0.07;
/// Wider than the typeface's, as a space must be typed.
const SPACE: f32 = 0.5;
/// How long a letter's stroke takes, and a slip's jolt, in ticks.
const STROKE: f32 = 6.0;
const JOLT: f32 = 16.0;

impl Pen<'_> {
    fn cell(&self, letter: char, size: f32) -> f32 {
        if letter == ' ' {
            return size * SPACE;
        }
        let letter = letter.encode_utf8(&mut [0; 4]).to_owned();
        let widths = [Lettering::plain(size, Rgba::WHITE), Lettering::brush(size, Rgba::WHITE)]
            .map(|it| self.width(it, &letter));
        widths[0].max(widths[1]) + size * TRACKING
    }

    /// The slip that a word of this size needs, round `centre`.
    pub fn word_area(&self, offer: &Offer, centre: Vec2, size: f32) -> Area {
        let letters: f32 = offer.text().chars().map(|letter| self.cell(letter, size)).sum();
        Area::around(centre, letters + size * 0.9, size * 1.45)
    }

    /// `area` is from [`Self::word_area`].
    pub fn word(&mut self, offer: &Offer, area: Area, paper: Rgba, content: &Content) {
        let (colors, size) = (self.colors, area.size().y / 1.45);
        let jolt = offer.slipped.map_or(0.0, |age| 1.0 - ease(self.age(age), JOLT));
        let arrived = if offer.written > 0 { 1.0 } else { ease(self.age(offer.age) + 1.0, 7.0) };
        self.layer(
            arrived,
            vec2(7.0 * jolt * libm::sinf(self.seconds * 70.0), -8.0 * (1.0 - arrived)),
            |pen| {
                if offer.is_in_hand() {
                    pen.glow(area.inset(-50.0, -40.0), colors.gold.mix(colors.ember, jolt).faded(0.55));
                }
                let rim = if offer.slipped.is_some() {
                    colors.ember
                } else if offer.is_in_hand() {
                    colors.gold
                } else {
                    colors.night
                };
                pen.card(area.inset(-3.5, -3.5), rim);
                if offer.veil == Veil::Covered && offer.written == 0 {
                    return pen.curtain(area);
                }
                pen.card(area, paper);
                let mut rest = area.after(size * 0.45);
                pen.brushed(offer, rest, size);
                for (index, letter) in offer.text().chars().enumerate() {
                    let cell = rest.left(pen.cell(letter, size));
                    pen.letter(offer, index, letter, cell, content);
                    rest = rest.after(cell.size().x);
                }
            },
        );
    }

    /// One stroke for each letter that is written, the latest still on its way.
    fn brushed(&mut self, offer: &Offer, mut rest: Area, size: f32) {
        for (index, letter) in offer.text().chars().enumerate().take(offer.written) {
            let cell = rest.left(self.cell(letter, size));
            let drawn =
                if index + 1 == offer.written { ease(self.age(offer.still) + 1.0, STROKE) } else { 1.0 };
            let stroke = Area { min: cell.min - vec2(12.0, 0.0), max: cell.max + vec2(3.0, 0.0) };
            self.swash(
                stroke.moved(vec2(0.0, if index % 2 == 0 { -1.0 } else { 1.5 })),
                drawn,
                self.colors.ink,
            );
            self.fill(
                cell.inset(0.0, size * 0.2).left(cell.size().x * drawn),
                self.colors.ink,
                self.colors.ink,
            );
            rest = rest.after(cell.size().x);
        }
    }

    /// A dyed sheet that has blown across a slip.
    fn curtain(&mut self, area: Area) {
        let folds = (area.size().x / 14.0).ceil();
        for fold in 0..folds as u32 {
            let wave = libm::sinf(self.seconds * 4.0 - fold as f32 * 1.1);
            let width = area.size().x / folds;
            let cloth = self.colors.dusk.brightened(1.25 + 0.25 * wave);
            let strip = area
                .after(width * fold as f32)
                .left(width + 0.5)
                .strip(0.0, area.size().y + 5.0 + 3.0 * wave);
            self.fill(strip, cloth, cloth.brightened(0.75));
        }
    }

    fn card(&mut self, area: Area, tint: Rgba) {
        self.fill(area, tint, tint.brightened(0.9));
    }

    fn letter(&mut self, offer: &Offer, index: usize, letter: char, cell: Area, content: &Content) {
        let (colors, size, text) = (self.colors, cell.size().y / 1.45, letter.to_string());
        let under = Area::around(cell.at(0.5, 0.9), cell.size().x + 3.0, 6.0);
        if index < offer.written {
            self.text(cell, Lettering::brush(size, colors.gold).centred(), &text);
            return;
        }
        let is_next = index == offer.written && index > 0;
        if is_next {
            self.fill(under.inset(2.0, 1.0), colors.red_ink, colors.red_ink);
        }
        if is_next && offer.slipped.is_some() {
            // A blot over the letter that was missed, so that the eye finds its place again.
            self.stamp(
                shape::ARROW,
                cell.at(0.5, 0.0) - vec2(0.0, 12.0),
                0.9,
                std::f32::consts::FRAC_PI_2,
                colors.ember,
            );
        }
        let is_turned = matches!(offer.veil, Veil::Turned(letters) if letters >> index.min(63) & 1 == 1);
        if is_turned {
            self.fill(cell.inset(-0.5, 2.0), colors.marsh, colors.marsh);
        }
        if slate::shows(offer, index, content) {
            let ink = if is_next && offer.slipped.is_some() { colors.red_ink } else { colors.ink };
            self.text(cell, Lettering::plain(size, ink).centred(), &text);
        } else if offer.veil == Veil::Washed {
            let run = cell
                .inset(cell.size().x * 0.22, 0.0)
                .strip(size * (0.3 + 0.08 * (index % 3) as f32), size * 0.95);
            self.fill(run, colors.dusk.faded(0.4), colors.dusk.faded(0.0));
        } else if matches!(offer.veil, Veil::Dark(_)) {
            self.fill(cell.inset(-0.5, 0.0), colors.night.faded(0.92), colors.night.faded(0.92));
        } else {
            self.disc(cell.at(0.5, 0.55), size * 0.5, colors.night);
            self.disc(cell.at(0.7, 0.38), size * 0.28, colors.night);
        }
    }

    /// A finished word, which lifts off its slip and fades.
    pub fn finished_word(&mut self, offer: &Offer, centre: Vec2, size: f32) {
        let (colors, gone) = (self.colors, ease(self.age(offer.age), AFTERGLOW.0 as f32 * 0.7));
        let area = Area::around(centre - vec2(0.0, 22.0 + 34.0 * gone), 840.0, size * 2.0);
        let lettering =
            Lettering::brush(size * (1.0 + 0.25 * gone), colors.gold).centred().rimmed(colors.night);
        self.layer(1.0 - gone, Vec2::ZERO, |pen| {
            pen.text(area, lettering, offer.text());
        });
    }
}
