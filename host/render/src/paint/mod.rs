//! Paints a shape's coats into pixels.

mod canvas;
mod outline;
mod paper;
mod picture;

use canvas::{Canvas, Grid};
use glam::{Vec2, Vec4, vec2};
use kurbo::Shape as _;
use paper::Panel;
use paperwick_api::color::Rgba;
use paperwick_api::shape::{Coat, Path, Shape};
use serde::{Deserialize, Serialize};

use crate::image::Image;
use crate::noise;

/// The most texels along a painting's side, and in all of it. A larger shape is painted more coarsely.
const LONGEST_SIDE: f32 = 4000.0;
const MOST_TEXELS: f32 = 3.0e6;

/// A shape as texels, with a clear border.
#[derive(Clone, Debug)]
pub struct Painting {
    pub image: Image,
    /// The image's top left corner, in the shape's units.
    pub origin: Vec2,
    /// Texels in a unit.
    pub density: f32,
}

impl Painting {
    /// For stamping small, where the full painting would sparkle.
    pub fn halved(&self) -> Self {
        let density = self.density / 2.0;
        Self { image: self.image.shrunk(2).padded(1), origin: self.origin - 1.0 / density, density }
    }
}

/// A painting put away. Most of one is clear or flat, so it packs to a fraction of its size.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    size: (u32, u32),
    origin: Vec2,
    density: f32,
    pixels: Box<[u8]>,
}

impl Packed {
    pub(crate) fn of(Painting { image, origin, density }: Painting) -> Self {
        let pixels = lz4_flex::compress(image.pixels.as_flattened()).into();
        Self { size: (image.width, image.height), origin, density, pixels }
    }

    pub(crate) fn density(&self) -> f32 {
        self.density
    }

    pub(crate) fn unpack(&self) -> Painting {
        let Self { size: (width, height), origin, density, .. } = *self;
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        lz4_flex::decompress_into(&self.pixels, pixels.as_flattened_mut()).expect("`of` packed it");
        Painting { image: Image { width, height, pixels }, origin, density }
    }
}

/// The corners of all that a shape covers, as far as it is within [`Shape::REACH`].
pub fn bounds(shape: &Shape) -> (Vec2, Vec2) {
    let around = |path: &Path, by: f32| {
        let (min, max) = outline::corners(path.curves().bounding_box());
        (min - by.max(0.0), max + by.max(0.0))
    };
    let covers = shape.coats.iter().filter_map(|coat| match coat {
        Coat::Paper { path, ragged, frame, .. } => Some(around(path, ragged + frame)),
        Coat::Print { .. } => None,
        Coat::Fill { path, blur, ragged, .. } => Some(around(path, ragged + blur * canvas::BLUR_REACH)),
        Coat::Line { path, width, blur, .. } => Some(around(path, width / 2.0 + blur * canvas::BLUR_REACH)),
        Coat::Picture { at, size, .. } => Some((*at, *at + *size)),
        Coat::Glow { at, radius, .. } => Some((*at - radius.abs(), *at + radius.abs())),
    });
    let (min, max) = covers.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let within = |corner: Vec2| corner.max(Vec2::splat(-Shape::REACH)).min(Vec2::splat(Shape::REACH));
    (within(min), within(max))
}

pub fn paint(shape: &Shape, density: f32) -> Painting {
    let (min, max) = bounds(shape);
    let size = (max - min).max(Vec2::ONE);
    let finest = (LONGEST_SIDE / size.max_element()).min((MOST_TEXELS / size.element_product()).sqrt());
    let density = (density * shape.detail).max(0.01).min(finest);
    let mut canvas = Canvas::new(Grid::around(min, max, density));
    let mut panel = None;
    for coat in &shape.coats {
        match coat {
            Coat::Paper { path, color, shade, heart, ribs, ragged, frame } => {
                let sheet =
                    paper::Sheet { color: *color, shade: *shade, heart: *heart, ribs: *ribs, frame: *frame };
                panel = Some(Panel::lay(&mut canvas, &outline::frayed(path, *ragged), &sheet));
            }
            Coat::Print { path, color, pattern } => {
                if let Some(panel) = &panel {
                    panel.print(&mut canvas, path.as_ref(), *color, pattern.as_ref());
                }
            }
            Coat::Fill { path, color, fade, blur, ragged, grain } => {
                let cover = canvas.grid.fill(&outline::frayed(path, *ragged), *blur);
                canvas.lay(&cover, |_, at| {
                    let color = fade.map_or(*color, |fade| {
                        let span = fade.to - fade.from;
                        let share = (at - fade.from).dot(span) / span.length_squared().max(1e-6);
                        color.mix(fade.color, share.clamp(0.0, 1.0))
                    });
                    straight(if *grain > 0.0 { color.brightened(1.0 + grain * streaks(at)) } else { color })
                });
            }
            Coat::Line { path, color, width, blur } => {
                let cover = canvas.grid.stroke(&path.curves(), *width, *blur);
                canvas.lay(&cover, |_, _| straight(*color));
            }
            Coat::Picture { at: corner, size, color, bitmap, .. } => {
                let cover = canvas.grid.whole(*corner, *corner + *size);
                let scale = vec2(bitmap.width as f32, bitmap.height as f32) / *size;
                canvas.lay(&cover, |_, at| {
                    picture::mean(bitmap, (at - *corner) * scale, scale / density) * straight(*color)
                });
            }
            Coat::Glow { at: centre, radius, color } => {
                let cover = canvas.grid.whole(*centre - *radius, *centre + *radius);
                canvas.lay(&cover, |_, at| {
                    straight(color.faded(falloff(at.distance_squared(*centre) / (radius * radius))))
                });
            }
        }
    }
    Painting { origin: canvas.grid.origin, density, image: canvas.into_image() }
}

/// From 1 at a light's middle to 0 at its edge, with a bright core and a long skirt. `squared` is the
/// square of the share of the way out.
#[inline]
pub fn falloff(squared: f32) -> f32 {
    let inside = (1.0 - squared).max(0.0);
    inside * inside / (1.0 + 3.0 * squared)
}

/// Level streaks, like the grain of a plank or the drag of a dry brush.
fn streaks(at: Vec2) -> f32 {
    noise::smooth(at * vec2(0.035, 0.7), 1024, 5) * 0.6 + noise::fibre(at * vec2(0.3, 1.0)) * 0.6
}

fn straight(color: Rgba) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, color.a)
}
