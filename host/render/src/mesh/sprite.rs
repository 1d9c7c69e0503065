//! Sprites as quads: one if it can be, a grid if it is lit, and strips if much of it is empty.

use super::triangles::{Vertex, blended};
use super::{Mesher, lights};
use crate::noise::hash;
use glam::{Vec2, vec2};
use paperwick_api::color::Rgba;
use paperwick_api::draw::Sprite;
use paperwick_api::id::ContentId;

impl Mesher {
    pub(super) fn sprite(&mut self, sprite: &Sprite) {
        let to_pixels = self.camera * sprite.transform;
        let axes = to_pixels.matrix2;
        let scale = axes.x_axis.length_squared().max(axes.y_axis.length_squared()).sqrt();
        if !(sprite.tint.a > 0.002 && sprite.eaten < 1.0 && scale > 0.0 && scale.is_finite()) {
            return;
        }
        let Some(stamp) = self.stock.stamp(sprite.shape, scale * self.resolution, &mut self.atlas) else {
            return;
        };
        let size = stamp.max - stamp.min;
        let (corner, across, down) =
            (to_pixels.transform_point2(stamp.min), axes.x_axis * size.x, axes.y_axis * size.y);
        let screen = self.screen.size().as_vec2();
        let is_seen = |from: Vec2, to: Vec2| {
            let middle = corner + across * (from.x + to.x) / 2.0 + down * (from.y + to.y) / 2.0;
            let extent = across.abs() * (to.x - from.x) + down.abs() * (to.y - from.y);
            (middle * 2.0 - screen).abs().cmplt(screen + extent).all()
        };
        if !is_seen(Vec2::ZERO, Vec2::ONE) {
            return;
        }

        let marks = Marks::of(sprite);
        let color = blended(sprite.tint, sprite.glow);
        // `share` runs from 0 to 1 across and down the stamp.
        let vertex = |share: Vec2| {
            let uv = stamp.region.min + (stamp.region.max - stamp.region.min) * share;
            let mut vertex = Vertex::plain(corner + across * share.x + down * share.y, uv, color);
            if let Some(marks) = &marks {
                marks.put(&mut vertex, stamp.min + size * share);
            }
            vertex
        };
        if marks.is_some() {
            self.mesh.begin_marked();
        }
        // Strips meet part way along each other's edges, which can show cracks unless they are level.
        let by_runs = stamp.is_sparse && axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0;
        if sprite.lit > 0.0 || by_runs {
            let tiles = stamp.tiles.as_vec2();
            let cells = vec2(across.length(), down.length()) / (lights::CELL * self.screen.scale());
            let runs = stamp.runs.iter().filter(|_| by_runs).map(|&(first, count)| {
                (first.as_vec2() / tiles, (first.as_vec2() + vec2(count as f32, 1.0)) / tiles)
            });
            let patches = runs.chain((!by_runs).then_some((Vec2::ZERO, Vec2::ONE)));
            for (from, to) in patches.filter(|&(from, to)| is_seen(from, to)) {
                let steps = if sprite.lit > 0.0 {
                    (cells * (to - from)).ceil().min(Vec2::splat(64.0))
                } else {
                    Vec2::ONE
                };
                let (steps, first) = (steps.max(Vec2::ONE), self.mesh.vertices.len());
                for (x, y) in (0..=steps.y as u32).flat_map(|y| (0..=steps.x as u32).map(move |x| (x, y))) {
                    let along = vec2(x as f32, y as f32) / steps;
                    let mut vertex = vertex(from * (1.0 - along) + to * along);
                    if sprite.lit > 0.0 {
                        let light = self.lights.at(vertex.at.into()) * sprite.lit * sprite.tint.a.min(1.0);
                        vertex.color = (glam::Vec4::from(color) + light.extend(0.0)).into();
                    }
                    self.mesh.vertices.push(vertex);
                }
                self.mesh.weave(first, steps.x as usize + 1);
            }
        } else {
            self.mesh.quad([vertex(Vec2::ZERO), vertex(Vec2::X), vertex(Vec2::ONE), vertex(Vec2::Y)]);
        }
        if marks.is_some() {
            self.mesh.end_marked();
        } else {
            self.mesh.covered(across.perp_dot(down).abs() / self.screen.scale().powi(2));
        }
    }
}

/// What the plain shader cannot draw.
struct Marks<'a> {
    sprite: &'a Sprite,
    /// Where on the sheet this shape was cut from, so that no two tear alike.
    offcut: Vec2,
}

impl<'a> Marks<'a> {
    fn of(sprite: &'a Sprite) -> Option<Self> {
        let is_marked =
            sprite.wash.a > 0.0 || sprite.torn > 0.0 || sprite.eaten > 0.0 || sprite.cut.is_some();
        is_marked.then(|| {
            let bits = sprite.shape.bits();
            Self { sprite, offcut: vec2(hash(bits, 0), hash(bits, 1)) * 128.0 }
        })
    }

    fn put(&self, vertex: &mut Vertex, in_shape: Vec2) {
        let Sprite { transform, wash, torn, eaten, ember, cut, .. } = *self.sprite;
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let bytes = |color: Rgba| [color.r, color.g, color.b, color.a].map(byte);
        (vertex.wash, vertex.ember, vertex.torn, vertex.eaten) =
            (bytes(wash), bytes(ember), byte(torn), byte(eaten));
        vertex.grain = ((in_shape + self.offcut) * 8.0).to_array().map(|eighths| eighths as i16);
        if let Some(cut) = cut {
            let distance =
                (transform.transform_point2(in_shape) - cut.through).dot(cut.normal.normalize_or_zero());
            vertex.kept = (distance * 16.0) as i16;
        }
    }
}
