//! The surface that coats are laid on, and how much of each texel an outline covers.

use glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use kurbo::BezPath;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Stroke, Transform};

use super::outline;
use crate::image::Image;
use crate::noise;

/// How many of its radii a blur spreads.
pub const BLUR_REACH: f32 = 1.5;

/// Where a canvas's texels lie in the shape's units.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub origin: Vec2,
    pub density: f32,
    size: UVec2,
}

/// A share from 0 to 1 for each texel in a window of the grid, so that a small coat costs little.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    corner: UVec2,
    size: UVec2,
    pub shares: Vec<f32>,
}

impl Grid {
    pub fn around(min: Vec2, max: Vec2, density: f32) -> Self {
        let (first, last) = ((min * density).floor() - 1.0, (max * density).ceil() + 1.0);
        Self { origin: first / density, density, size: (last - first).as_uvec2() }
    }

    /// Covers all of a rectangle, but never the border.
    pub fn whole(&self, min: Vec2, max: Vec2) -> Cover {
        let inside = |texel: Vec2| texel.as_uvec2().min(self.size.saturating_sub(UVec2::ONE)).max(UVec2::ONE);
        let corner = inside(((min - self.origin) * self.density).floor());
        let size = inside(((max - self.origin) * self.density).ceil()).saturating_sub(corner);
        Cover { corner, size, shares: vec![1.0; size.element_product() as usize] }
    }

    pub fn fill(&self, curves: &BezPath, blur: f32) -> Cover {
        self.raster(outline::for_raster(curves), blur)
    }

    pub fn stroke(&self, curves: &BezPath, width: f32, blur: f32) -> Cover {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.raster(outline::for_raster(curves).and_then(|path| path.stroke(&stroke, self.density)), blur)
    }

    fn raster(&self, path: Option<tiny_skia::Path>, blur: f32) -> Cover {
        let Some(path) = path else { return Cover::default() };
        let (bounds, spread) = (path.bounds(), blur.max(0.0) * BLUR_REACH);
        let mut cover = self.whole(
            vec2(bounds.left(), bounds.top()) - spread,
            vec2(bounds.right(), bounds.bottom()) + spread,
        );
        let Some(mut mask) = Mask::new(cover.size.x, cover.size.y) else { return Cover::default() };
        let shift = -self.origin * self.density - cover.corner.as_vec2();
        let to_window = Transform::from_row(self.density, 0.0, 0.0, self.density, shift.x, shift.y);
        mask.fill_path(&path, FillRule::Winding, true, to_window);
        cover.shares = mask.data().iter().map(|&share| f32::from(share) / 255.0).collect();
        cover.blur(blur * self.density);
        cover
    }

    /// The middle of each of a cover's texels, in the order of its shares.
    pub fn places(self, cover: &Cover) -> impl Iterator<Item = Vec2> + use<> {
        cover.texels().map(move |texel| self.origin + (texel.as_vec2() + 0.5) / self.density)
    }
}

impl Cover {
    fn texels(&self) -> impl Iterator<Item = UVec2> + use<> {
        let (corner, size) = (self.corner, self.size);
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + uvec2(x, y)))
    }

    fn at(&self, texel: UVec2) -> f32 {
        let UVec2 { x, y } = texel.wrapping_sub(self.corner);
        if x < self.size.x && y < self.size.y { self.shares[(y * self.size.x + x) as usize] } else { 0.0 }
    }

    pub fn combine(&mut self, other: &Self, with: impl Fn(f32, f32) -> f32) {
        for (texel, share) in self.texels().zip(&mut self.shares) {
            *share = with(*share, other.at(texel));
        }
    }

    /// Three box blurs each way, which come close to a bell curve. `radius` is in texels.
    pub fn blur(&mut self, radius: f32) {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        if radius.is_nan() || radius <= 0.0 || self.shares.is_empty() {
            return;
        }
        let half = (radius / 2.0).min(width.max(height) as f32);
        for (length, lines) in [(width, height), (height, width)] {
            let mut turned = vec![0.0; self.shares.len()];
            let mut scratch = vec![0.0; length];
            for (index, line) in self.shares.chunks_mut(length).enumerate() {
                box_blur(line, &mut scratch, half);
                box_blur(&scratch, line, half);
                box_blur(line, &mut scratch, half);
                for (along, share) in scratch.iter().enumerate() {
                    turned[along * lines + index] = *share;
                }
            }
            self.shares = turned;
        }
    }
}

/// Averages over `half` texels each side. Its fraction counts, so that every density blurs alike.
fn box_blur(from: &[f32], to: &mut [f32], half: f32) {
    let (whole, part) = (half as usize, half.fract());
    let at = |index: usize| from.get(index).copied().unwrap_or(0.0);
    let (mut sum, weight) = (from.iter().take(whole).sum::<f32>(), 1.0 / (2.0 * half + 1.0));
    for (index, share) in to.iter_mut().enumerate() {
        let behind = at(index.wrapping_sub(whole + 1));
        sum += at(index + whole) - behind;
        *share = (sum + (behind + at(index + whole + 1)) * part) * weight;
    }
}

pub struct Canvas {
    pub grid: Grid,
    /// Premultiplied.
    colors: Vec<Vec4>,
}

impl Canvas {
    pub fn new(grid: Grid) -> Self {
        Self { grid, colors: vec![Vec4::ZERO; grid.size.element_product() as usize] }
    }

    /// Lays a colour with straight alpha over each covered texel, given its index in `cover` and its place.
    pub fn lay(&mut self, cover: &Cover, color: impl Fn(usize, Vec2) -> Vec4) {
        let Grid { origin, density, size } = self.grid;
        for (index, (texel, &share)) in cover.texels().zip(&cover.shares).enumerate() {
            if share > 0.001 {
                let place = origin + (texel.as_vec2() + 0.5) / density;
                let color = color(index, place).max(Vec4::ZERO).min(Vec4::ONE);
                let under = &mut self.colors[(texel.y * size.x + texel.x) as usize];
                *under = under.lerp(color.with_w(1.0), color.w * share);
            }
        }
    }

    /// Dithered, as a faint glow has few levels and is often stamped very large.
    pub fn into_image(self) -> Image {
        let size = self.grid.size;
        Image::from_fn(size.x, size.y, |x, y| {
            let color = self.colors[(y * size.x + x) as usize];
            if color.w == 0.0 {
                return [0; 4];
            }
            (color * 255.0 + 0.15 + 0.7 * noise::hash(x, y)).to_array().map(|channel| channel as u8)
        })
    }
}
