//! The two typefaces, the one that stands in for them, and their letters in the atlas.

use std::cell::OnceCell;
use std::collections::HashMap;

use fontdue::{Font, FontSettings};
use glam::{Vec2, uvec2, vec2};
use paperwick_api::draw::Face;

use crate::atlas::{Atlas, Region};
use crate::image::Image;

/// By [`Face`].
const FONTS: [&[u8]; 2] = [
    include_bytes!("../../../assets/fonts/AveriaSerifGWF-Bold.ttf"),
    include_bytes!("../../../assets/fonts/KaushanScript-Regular.otf"),
];
/// For the letters that a face lacks. It takes longer to parse than both of them, so that waits until it is needed.
const FALLBACK: &[u8] = include_bytes!("../../../assets/fonts/Vollkorn-SemiBold.ttf");
/// Its advance for each of `MEASURED`, in thousandths of an em, so that text can be laid out before then.
const FALLBACK_ADVANCES: &str = include_str!("../../../assets/fonts/Vollkorn-advances.txt");
/// The logic is told the advances of Latin, Greek and Cyrillic letters; it estimates the rest.
const MEASURED: std::ops::RangeInclusive<char> = ' '..='\u{52f}';
/// Letters are made in these steps of size to an octave, so that text which swells does not fill the atlas.
const SIZES_IN_OCTAVE: f32 = 4.0;
/// In ems.
const OUTLINE_WIDTH: f32 = 0.075;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub face: Face,
    /// The step of size.
    pub step: u8,
    /// The letter's shape, thickened, to draw behind it.
    pub outline: bool,
}

impl Cut {
    /// For an em of `pixels`. It is made a little larger, as it seldom lands square on the pixels.
    pub fn new(face: Face, pixels: f32) -> Self {
        let step = ((pixels * 1.2).clamp(8.0, 360.0).log2() * SIZES_IN_OCTAVE).ceil() as u8;
        Self { face, step, outline: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub region: Region,
    /// In ems from the pen.
    pub min: Vec2,
    pub max: Vec2,
}

pub struct Glyphs {
    fonts: [Font; 2],
    fallback: OnceCell<Font>,
    pub advances: [Vec<f32>; 2],
    placed: HashMap<(Cut, char), Option<Glyph>>,
}

impl Glyphs {
    pub fn new() -> Self {
        let fonts = FONTS.map(parse);
        let mut glyphs =
            Self { fonts, fallback: OnceCell::new(), advances: Default::default(), placed: HashMap::new() };
        let listed =
            FALLBACK_ADVANCES.split_whitespace().map(|it| it.parse::<f32>().expect("a number") / 1000.0);
        let listed: Vec<f32> = listed.collect();
        glyphs.advances = [Face::Body, Face::Brush].map(|face| {
            let advance = |(letter, &listed)| {
                glyphs.face_with(face, letter).map_or(listed, |font| measure(font, letter))
            };
            MEASURED.zip(&listed).map(advance).collect()
        });
        glyphs
    }

    /// In ems.
    pub fn advance(&self, face: Face, letter: char) -> f32 {
        let measured = self.advances[face as usize].get((letter as usize).wrapping_sub(' ' as usize));
        measured.copied().unwrap_or_else(|| measure(self.font(face, letter), letter))
    }

    /// Each face lends the other its signs. A letter in the wrong hand would break up a word, so it falls back.
    fn face_with(&self, face: Face, letter: char) -> Option<&Font> {
        let own = &self.fonts[face as usize];
        let other = &self.fonts[1 - face as usize];
        if own.has_glyph(letter) || letter.is_control() {
            Some(own)
        } else {
            (!letter.is_alphabetic() && other.has_glyph(letter)).then_some(other)
        }
    }

    fn font(&self, face: Face, letter: char) -> &Font {
        self.face_with(face, letter).unwrap_or_else(|| self.fallback.get_or_init(|| parse(FALLBACK)))
    }

    pub fn unplace(&mut self) {
        self.placed.clear();
    }

    /// `None` for a blank.
    pub fn glyph(&mut self, cut: Cut, letter: char, atlas: &mut Atlas) -> Option<Glyph> {
        if let Some(glyph) = self.placed.get(&(cut, letter)) {
            return *glyph;
        }
        let glyph = self.make(cut, letter, atlas);
        self.placed.insert((cut, letter), glyph);
        glyph
    }

    fn make(&self, cut: Cut, letter: char, atlas: &mut Atlas) -> Option<Glyph> {
        let em = (f32::from(cut.step) / SIZES_IN_OCTAVE).exp2();
        let (metrics, cover) = self.font(cut.face, letter).rasterize(letter, em);
        if cover.is_empty() || letter.is_control() {
            return None;
        }
        let spread = if cut.outline { (em * OUTLINE_WIDTH).min(4.0 + em * 0.025) } else { 0.0 };
        let border = spread.ceil() as u32 + 1;
        let pixels = cover.iter().map(|&share| [share; 4]).collect();
        let plain =
            Image { width: metrics.width as u32, height: metrics.height as u32, pixels }.padded(border);
        let image = if cut.outline { thickened(&plain, spread) } else { plain };
        let corner =
            vec2(metrics.xmin as f32, -(metrics.ymin + metrics.height as i32) as f32) - border as f32;
        let far = corner + uvec2(image.width, image.height).as_vec2();
        Some(Glyph { region: atlas.place(&image)?, min: (corner + 0.5) / em, max: (far - 0.5) / em })
    }
}

fn parse(bytes: &[u8]) -> Font {
    let settings = FontSettings { scale: 120.0, load_substitutions: false, ..FontSettings::default() };
    Font::from_bytes(bytes, settings).expect("the built-in fonts are sound")
}

/// In ems.
fn measure(font: &Font, letter: char) -> f32 {
    font.metrics(letter, 1.0).advance_width
}

/// Draws a smooth disc at every texel of the letter's edge. The image must have room for them.
fn thickened(letter: &Image, spread: f32) -> Image {
    let (mut thick, reach) = (letter.clone(), spread.ceil() as u32);
    for (x, y) in (0..letter.height).flat_map(|y| (0..letter.width).map(move |x| (x, y))) {
        let share = letter.at(x, y)[3];
        let is_open = |(x, y)| letter.at(x, y)[3] < 255;
        if share == 0 || ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(is_open) {
            continue;
        }
        let radius = spread + f32::from(share) / 255.0;
        for near in (y - reach..=y + reach).flat_map(|y| (x - reach..=x + reach).map(move |x| uvec2(x, y))) {
            let cover = ((radius - near.as_vec2().distance(vec2(x as f32, y as f32))) * 255.0) as u8;
            let pixel = &mut thick.pixels[(near.y * letter.width + near.x) as usize];
            *pixel = [pixel[3].max(cover); 4];
        }
    }
    thick
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_advances_are_those_of_the_fallback() {
        let font = parse(FALLBACK);
        let advances: Vec<String> =
            MEASURED.map(|letter| format!("{:.0}", measure(&font, letter) * 1000.0)).collect();
        let table: String = advances.chunks(16).map(|row| row.join(" ") + "\n").collect();
        assert!(FALLBACK_ADVANCES.lines().eq(table.lines()), "Vollkorn-advances.txt should be:\n{table}");
    }

    #[test]
    fn the_fallback_is_parsed_only_when_one_of_its_letters_is_drawn() {
        let glyphs = Glyphs::new();
        for face in [Face::Body, Face::Brush] {
            assert!(glyphs.advance(face, 'ш') > 1.3 * glyphs.advance(face, 'г'));
            assert!("Caf\u{e9} 12".chars().all(|letter| glyphs.font(face, letter).has_glyph(letter)));
        }
        assert!(glyphs.fallback.get().is_none());
        for face in [Face::Body, Face::Brush] {
            assert!("ęğřλώςжїЖΩệ".chars().all(|letter| glyphs.font(face, letter).has_glyph(letter)));
        }
    }
}
