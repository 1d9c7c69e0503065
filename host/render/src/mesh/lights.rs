//! The frame's lights, summed on a coarse grid, so that a lit vertex costs the same however many there are.

use std::array::from_fn;

use glam::{UVec2, Vec2};
use paperwick_api::draw::Light;

use super::Screen;
use super::triangles::{Four, moved};
use crate::paint::falloff;

/// In view units.
const CELL: f32 = 32.0;

/// Red, green, blue and a zero, which the processor adds to a vertex's colour all at once.
type Node = Four;

#[derive(Debug, Default)]
pub struct LightMap {
    nodes: Vec<Node>,
    size: UVec2,
    cells_per_pixel: f32,
    /// The last place that has a node on each side, in cells.
    furthest: Vec2,
    /// How far apart a lit sprite's vertices may be, in pixels.
    pub mesh_cell: f32,
}

impl LightMap {
    /// `spacing` is that of lit vertices, in view units.
    pub fn gather(&mut self, lights: &[Light], screen: Screen, spacing: f32) {
        let (scale, to_pixels) = (screen.scale(), screen.to_pixels());
        // A sliver of a window has vast margins, which need no finer a grid than a wide display's.
        let cell = (CELL * scale).max(screen.size().max_element() as f32 / 128.0);
        (self.cells_per_pixel, self.mesh_cell) = (1.0 / cell, spacing * scale);
        self.size = (screen.size().as_vec2() / cell).as_uvec2() + 2;
        self.furthest = self.size.as_vec2() - 1.001;
        self.nodes.clear();
        self.nodes.resize(self.size.element_product() as usize, [0.0; 4]);
        for &Light { at, radius, color } in lights {
            let (at, radius) = (to_pixels.transform_point2(at) / cell, radius * scale / cell);
            let strength = [color.r, color.g, color.b, 0.0].map(|channel| channel * color.a);
            if at.is_finite() && strength.iter().all(|channel| channel.is_finite()) && radius > 0.0 {
                self.add(at, radius, strength);
            }
        }
        // A crowd never burns the deck out, and its many hues are deepened lest they add up to grey.
        for node in &mut self.nodes {
            let strongest = node[0].max(node[1]).max(node[2]).max(1e-6);
            let (deepened, eased) = (0.7 / strongest, 1.3 / (1.0 + 1.3 * strongest));
            *node = from_fn(|channel| node[channel] * (0.3 + node[channel] * deepened) * eased);
        }
    }

    fn add(&mut self, at: Vec2, radius: f32, strength: Node) {
        let [first, end] = [at - radius, at + radius].map(|corner| (corner + 1.0).as_uvec2().min(self.size));
        let step = 1.0 / radius;
        for y in first.y..end.y {
            let row = &mut self.nodes[(y * self.size.x) as usize..][first.x as usize..end.x as usize];
            let mut from_middle = (Vec2::new(first.x as f32, y as f32) - at) * step;
            for node in row {
                let share = falloff(from_middle.dot(from_middle));
                *node = moved(*node, strength, share);
                from_middle.x += step;
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, pixel: Vec2) -> Node {
        let place = (pixel * self.cells_per_pixel).max(Vec2::ZERO).min(self.furthest);
        let cell = place.as_ivec2();
        let (within, index) = (place - cell.as_vec2(), (cell.y * self.size.x as i32 + cell.x) as usize);
        let mix = |from: Node, to: Node, share: f32| from_fn(|at| from[at] + (to[at] - from[at]) * share);
        let row = |index: usize| mix(self.nodes[index], self.nodes[index + 1], within.x);
        mix(row(index), row(index + self.size.x as usize), within.y)
    }
}
