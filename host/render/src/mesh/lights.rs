//! The frame's lights, summed on a coarse grid, so that a lit vertex costs the same however many there are.

use super::Screen;
use crate::paint::falloff;
use glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use paperwick_api::draw::Light;

/// In view units.
pub const CELL: f32 = 32.0;

#[derive(Debug, Default)]
pub struct LightMap {
    nodes: Vec<Vec3>,
    size: UVec2,
    cells_per_pixel: f32,
}

impl LightMap {
    pub fn gather(&mut self, lights: &[Light], screen: Screen) {
        // A sliver of a window has vast margins, which need no finer a grid than a wide display's.
        let cell = (CELL * screen.scale()).max(screen.size().max_element() as f32 / 128.0);
        self.cells_per_pixel = 1.0 / cell;
        self.size = (screen.size().as_vec2() / cell).as_uvec2() + 2;
        self.nodes.clear();
        self.nodes.resize(self.size.element_product() as usize, Vec3::ZERO);
        for &Light { at, radius, color } in lights {
            let (at, radius) =
                (screen.to_pixels().transform_point2(at) / cell, radius * screen.scale() / cell);
            let strength = vec3(color.r, color.g, color.b) * color.a;
            if !(at.is_finite() && strength.is_finite() && radius > 0.0) {
                continue;
            }
            let (first, end) =
                ((at - radius).ceil().as_uvec2(), (at + radius).ceil().as_uvec2().min(self.size));
            for y in first.y..end.y {
                for x in first.x..end.x {
                    let squared = uvec2(x, y).as_vec2().distance_squared(at) / (radius * radius);
                    self.nodes[(y * self.size.x + x) as usize] += strength * falloff(squared);
                }
            }
        }
        // A crowd never burns the deck out, and its many hues are deepened lest they add up to grey.
        for node in &mut self.nodes {
            let strongest = node.max_element().max(1e-6);
            *node *= (0.3 + *node * (0.7 / strongest)) * (1.3 / (1.0 + 1.3 * strongest));
        }
    }

    pub fn at(&self, pixel: Vec2) -> Vec3 {
        let place = (pixel * self.cells_per_pixel).max(Vec2::ZERO).min(self.size.as_vec2() - 1.001);
        let cell = place.as_uvec2();
        let within = place - cell.as_vec2();
        let row = |y: u32| {
            let index = (y * self.size.x + cell.x) as usize;
            self.nodes[index].lerp(self.nodes[index + 1], within.x)
        };
        row(cell.y).lerp(row(cell.y + 1), within.y)
    }
}
