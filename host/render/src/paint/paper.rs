//! Paper on a bamboo frame with a candle behind it, and dye printed on that paper.

use glam::{Vec2, Vec3, vec3};
use kurbo::{Affine, BezPath, Shape as _};
use paperwick_api::color::Rgba;
use paperwick_api::shape::{Path, Pattern, Ribs};

use super::canvas::{Canvas, Cover, Grid};
use super::{outline, straight};
use crate::noise;

/// A pattern too fine for this many tiles covers only part of its panel.
const MOST_TILES: usize = 4000;

pub struct Sheet {
    pub color: Rgba,
    pub shade: Rgba,
    pub heart: Option<Vec2>,
    pub ribs: Option<Ribs>,
    pub frame: f32,
}

/// A sheet that has been laid, remembered so that dye can be lit as it is.
pub struct Panel {
    corners: (Vec2, Vec2),
    /// The paper that the frame leaves bare.
    bare: Cover,
    /// For each texel of `bare`.
    light: Vec<Backlight>,
}

#[derive(Clone, Copy, Default)]
struct Backlight {
    /// From 0, at the frame and far from the candle, to 1, in front of it.
    warmth: f32,
    /// The share that ribs and fibre let through.
    clear: f32,
}

impl Panel {
    pub fn lay(canvas: &mut Canvas, outline: &BezPath, sheet: &Sheet) -> Self {
        let corners = outline::corners(outline.bounding_box());
        let mut bare = canvas.grid.fill(outline, 0.0);
        let light = backlight(canvas.grid, &bare, corners, sheet);
        let ramp = Ramp::new(sheet.shade, sheet.color);
        canvas.lay(&bare, |index, _| ramp.lit(light[index]));
        if sheet.frame > 0.0 {
            let frame = canvas.grid.stroke(outline, sheet.frame, 0.0);
            let ink = straight(sheet.shade).truncate() * 0.2 + vec3(0.03, 0.015, 0.03);
            canvas.lay(&frame, |_, _| ink.extend(1.0));
            bare.combine(&frame, |paper, frame| paper * (1.0 - frame));
        }
        Self { corners, bare, light }
    }

    pub fn print(&self, canvas: &mut Canvas, path: Option<&Path>, color: Rgba, pattern: Option<&Pattern>) {
        let mut dyed = self.bare.clone();
        if let Some(path) = path {
            dyed.combine(&canvas.grid.fill(&path.curves(), 0.0), |paper, dye| paper * dye);
        }
        if let Some(pattern) = pattern {
            let tiles = self.tiled(pattern);
            let lines = match pattern.line > 0.0 {
                true => canvas.grid.stroke(&tiles, pattern.line, 0.0),
                false => canvas.grid.fill(&tiles, 0.0),
            };
            dyed.combine(&lines, |paper, dye| paper * dye);
        }
        // Light that has come far through dye is both dimmer and more saturated.
        let deepened = |channel: f32| channel * (0.3 + 0.32 * channel);
        let shade = Rgba::new(deepened(color.r), deepened(color.g), deepened(color.b), color.a);
        let ramp = Ramp::new(shade, color);
        canvas.lay(&dyed, |index, _| ramp.lit(self.light[index]));
    }

    fn tiled(&self, pattern: &Pattern) -> BezPath {
        let (tile, step) = (pattern.tile.curves(), pattern.step.max(Vec2::splat(0.5)));
        let (tile_min, tile_max) = outline::corners(tile.bounding_box());
        let first = ((self.corners.0 - tile_max) / step - 1.0).floor().as_ivec2();
        let last = ((self.corners.1 - tile_min) / step).ceil().as_ivec2();
        let cells = (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (column, row)));
        let placed = cells.take(MOST_TILES).flat_map(|(column, row)| {
            let at = Vec2::new(column as f32 + (row & 1) as f32 / 2.0, row as f32) * step;
            tile.iter().map(move |element| Affine::translate((f64::from(at.x), f64::from(at.y))) * element)
        });
        placed.collect()
    }
}

fn backlight(grid: Grid, paper: &Cover, (min, max): (Vec2, Vec2), sheet: &Sheet) -> Vec<Backlight> {
    let (centre, half) = ((min + max) / 2.0, ((max - min) / 2.0).max(Vec2::splat(0.5)));
    let heart = sheet.heart.unwrap_or(centre);
    let reach = half + (heart - centre).abs() * 0.7;
    // Blurred, the outline says how far a texel is from the frame, where the paper turns away.
    let mut inland = paper.clone();
    inland.blur(half.min_element() * 0.55 * grid.density);
    let deepest = inland.shares.iter().copied().fold(0.01, f32::max);
    let ribs =
        sheet.ribs.filter(|ribs| ribs.gap > 0.0).map(|ribs| Hoops::new(ribs, centre, half, grid.density));
    // Or every panel would show the same few strands around its origin.
    let offcut = Vec2::new(half.x * 37.0, half.y * 53.0);
    let texels = grid.places(paper).zip(paper.shares.iter().zip(&inland.shares));
    let lit = texels.map(|(at, (&share, &inland))| {
        if share == 0.0 {
            return Backlight::default();
        }
        let facing = ((inland / deepest - 0.42) / 0.55).clamp(0.0, 1.0);
        let candle = 1.0 / (1.0 + 1.5 * ((at - heart) / reach).length_squared());
        let fibre = noise::fibre(at + offcut);
        let (rib, sag) = ribs.as_ref().map_or((0.0, 0.0), |ribs| ribs.at(at));
        let warmth = candle * (0.3 + 0.7 * facing) * (1.0 + 0.11 * fibre - 0.16 * sag - 0.45 * rib);
        Backlight { warmth, clear: (1.0 + 0.05 * fibre) * (1.0 - 0.3 * rib) }
    });
    lit.collect()
}

struct Hoops {
    ribs: Ribs,
    centre: Vec2,
    along: Vec2,
    /// From the panel's middle to its side, along a rib.
    span: f32,
    density: f32,
}

impl Hoops {
    fn new(ribs: Ribs, centre: Vec2, half: Vec2, density: f32) -> Self {
        let along = Vec2::from_angle(ribs.angle.to_radians());
        Self { ribs, centre, along, span: half.dot(along.abs()), density }
    }

    /// How much of a texel a rib hides, and how deep it lies in the soft shadow below one.
    fn at(&self, at: Vec2) -> (f32, f32) {
        let (offset, Ribs { gap, bow, .. }) = (at - self.centre, self.ribs);
        let side = offset.dot(self.along) / self.span;
        let below = (offset.dot(self.along.perp()) - bow * (1.0 - side * side)).rem_euclid(gap);
        let half_width = (gap * 0.06).clamp(0.28, 0.7);
        let rib = ((half_width - below.min(gap - below)) * self.density + 0.5).clamp(0.0, 1.0);
        (rib, (1.0 - below / gap).powi(2))
    }
}

/// Colour by warmth: the shade, then the colour, then a heart that burns towards white.
struct Ramp([glam::Vec4; Self::STEPS + 1]);

impl Ramp {
    const STEPS: usize = 64;
    const SHADE_AT: f32 = 0.14;
    const COLOR_AT: f32 = 0.72;

    fn new(shade: Rgba, color: Rgba) -> Self {
        let (dark, bright) = (straight(shade).truncate(), straight(color).truncate());
        // Dark paper stays dark: only what is bright already can burn out.
        let hot =
            bright + (vec3(1.0, 0.98, 0.86) - bright).max(Vec3::ZERO) * 0.5 * bright.max_element().powi(3);
        Self(std::array::from_fn(|step| {
            let warmth = step as f32 / Self::STEPS as f32;
            let share = ((warmth - Self::SHADE_AT) / (Self::COLOR_AT - Self::SHADE_AT)).clamp(0.0, 1.0);
            // Dye absorbs by ratios, which keeps the middle tones saturated where a plain mix goes grey.
            let mixed = (dark + 0.12).powf(1.0 - share) * (bright + 0.12).powf(share) - 0.12;
            let burn = ((warmth - Self::COLOR_AT) / (1.0 - Self::COLOR_AT)).max(0.0);
            let dim = 0.7 + 0.3 * (warmth / Self::SHADE_AT).min(1.0);
            (mixed.lerp(hot, burn) * dim).extend(shade.a + (color.a - shade.a) * share)
        }))
    }

    fn lit(&self, Backlight { warmth, clear }: Backlight) -> glam::Vec4 {
        let place = warmth.clamp(0.0, 0.999) * Self::STEPS as f32;
        let color = self.0[place as usize].lerp(self.0[place as usize + 1], place.fract());
        (color.truncate() * clear).extend(color.w)
    }
}
