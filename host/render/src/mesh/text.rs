//! Sets text in lines, and stamps its letters.

use glam::{Vec2, vec2};
use paperwick_api::draw::{Align, TextStyle};

use super::triangles::{Vertex, blended};
use super::{Mesher, Shader};
use crate::glyphs::Cut;

impl Mesher {
    pub(super) fn text(&mut self, text: &str, at: Vec2, style: &TextStyle) {
        let pixels = style.size * self.camera.matrix2.determinant().abs().sqrt();
        if !(pixels > 0.5 && pixels.is_finite() && at.is_finite()) {
            return;
        }
        let cut = Cut::new(style.face, pixels);
        // All the outlines go first, or each would bite into the letter before it.
        let passes = [(Cut { outline: true, ..cut }, style.outline), (cut, style.color)];
        for (cut, color) in passes.into_iter().filter(|(_, color)| color.a > 0.002) {
            let (mut rest, mut baseline) = (Some(text), at.y);
            while let Some(text) = rest {
                let advance = |letter| self.glyphs.advance(style.face, letter) * style.size;
                let line;
                (line, rest) = first_line(text, style.wrap, advance);
                let before = match style.align {
                    Align::Left => 0.0,
                    Align::Centre => line.chars().map(advance).sum::<f32>() / 2.0,
                    Align::Right => line.chars().map(advance).sum(),
                };
                self.line(line, vec2(at.x - before, baseline), style.size, cut, blended(color, 0.0));
                baseline += style.size * TextStyle::LEADING;
            }
        }
    }

    fn line(&mut self, line: &str, mut pen: Vec2, size: f32, cut: Cut, color: [f32; 4]) {
        for letter in line.chars() {
            if let Some(glyph) = self.glyphs.glyph(cut, letter, &mut self.atlas) {
                self.mesh.quad([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| {
                    let at = pen + (glyph.min + (glyph.max - glyph.min) * share) * size;
                    let uv = glyph.region.min + (glyph.region.max - glyph.region.min) * share;
                    Vertex::plain(self.camera.transform_point2(at), uv, color)
                }));
                self.mesh.covered(Shader::Plain, (glyph.max - glyph.min).element_product() * size * size);
            }
            pen.x += self.glyphs.advance(cut.face, letter) * size;
        }
    }
}

/// The first line of `text`, and what follows it. A word too long for a line is broken.
pub(super) fn first_line(
    text: &str,
    wrap: Option<f32>,
    advance: impl Fn(char) -> f32,
) -> (&str, Option<&str>) {
    let (mut width, mut space) = (0.0, None);
    for (index, letter) in text.char_indices() {
        match letter {
            '\n' => return (&text[..index], Some(&text[index + 1..])),
            ' ' => space = Some(index),
            _ => {}
        }
        width += advance(letter);
        // A hair of slack, as the logic sums the same advances in another order.
        if index > 0 && wrap.is_some_and(|wrap| width > wrap + 0.01) {
            let (end, next) = space.map_or((index, index), |space| (space, space + 1));
            return (&text[..end], Some(&text[next..]));
        }
    }
    (text, None)
}
