//! Ribbons and plain quads, with smooth edges.

use super::Mesher;
use super::triangles::{Vertex, blended};
use crate::atlas::{WEDGE_HALF, WEDGE_WIDEST};
use glam::{Vec2, vec2};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{RibbonPoint, RibbonStyle};

/// A ribbon's cross-section, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    middle: Vec2,
    /// From the middle to the second edge. Until it is known, only `width` is.
    reach: Option<Vec2>,
    width: f32,
    colors: [Rgba; 2],
}

impl Mesher {
    pub(super) fn ribbon(&mut self, points: &[RibbonPoint], style: RibbonStyle) {
        let (camera, zoom) = (self.camera, self.camera.matrix2.determinant().abs().sqrt());
        self.rungs.clear();
        self.rungs.extend(points.iter().map(|point| match *point {
            RibbonPoint::Along { at, width, color } => Rung {
                middle: camera.transform_point2(at),
                reach: None,
                width: width.abs() * zoom,
                colors: [color; 2],
            },
            RibbonPoint::Across { edges, colors } => {
                let [first, second] = edges.map(|edge| camera.transform_point2(edge));
                let reach = (second - first) / 2.0;
                Rung { middle: first + reach, reach: Some(reach), width: first.distance(second), colors }
            }
        }));
        let rungs = &self.rungs;
        if rungs.len() < 2 || !rungs.iter().all(|rung| rung.middle.is_finite() && rung.width.is_finite()) {
            return;
        }
        let (first, last) = (self.mesh.vertices.len(), rungs.len() - 1);
        let is_ring = last > 2 && rungs[0].middle.distance_squared(rungs[last].middle) < 0.01;
        let (beam, wedge) = (self.atlas.beam, self.atlas.wedge);
        let texel = (wedge.max - wedge.min) / vec2(2.0 * WEDGE_HALF as f32, WEDGE_WIDEST as f32);
        let step = |from: usize, to: usize| (rungs[to].middle - rungs[from].middle).normalize_and_length();
        let heading = |(way, length): (Vec2, f32)| if length > 0.0 { way } else { Vec2::ZERO };
        let mut arriving = if is_ring { heading(step(last - 1, last)) } else { Vec2::ZERO };
        let mut area = 0.0;
        for (index, rung) in rungs.iter().enumerate() {
            let onward = if index < last { step(index, index + 1) } else { step(0, usize::from(is_ring)) };
            area += onward.1 * rung.width;
            let across =
                rung.reach.filter(|_| rung.width > 0.0).unwrap_or((arriving + heading(onward)).perp());
            arriving = heading(onward);
            let (half, opacity, uvs) = if style.soft {
                // Narrower than it can be drawn, it grows fainter instead.
                let (width, row) = (rung.width.max(3.0), beam.min.midpoint(beam.max).y);
                (width / 2.0, rung.width / width, [vec2(beam.min.x, row), vec2(beam.max.x, row)])
            } else {
                let drawn = rung.width * self.resolution;
                let row = drawn.min(WEDGE_WIDEST as f32);
                let side = row / 2.0 + 1.0;
                let uv = |side: f32| wedge.min + vec2(WEDGE_HALF as f32 + side, row) * texel;
                (side * (drawn / WEDGE_WIDEST as f32).max(1.0) / self.resolution, 1.0, [uv(-side), uv(side)])
            };
            let out = across.normalize_or(Vec2::Y) * half;
            let color = |color: Rgba| blended(Rgba { a: color.a * opacity, ..color }, style.glow);
            self.mesh.vertices.push(Vertex::plain(rung.middle - out, uvs[0], color(rung.colors[0])));
            self.mesh.vertices.push(Vertex::plain(rung.middle + out, uvs[1], color(rung.colors[1])));
        }
        self.mesh.weave(first, 2);
        self.mesh.covered(area / self.screen.scale().powi(2));
    }

    pub(super) fn quad(&mut self, corners: &[Vec2; 4], colors: &[Rgba; 4], glow: f32) {
        let (corners, white) = (corners.map(|corner| self.camera.transform_point2(corner)), self.atlas.white);
        if colors.iter().all(|color| color.a <= 0.0) || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let solid: [Vertex; 4] =
            std::array::from_fn(|i| Vertex::plain(corners[i], white, blended(colors[i], glow)));
        let area = (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]) / 2.0;
        self.mesh.flat(area.abs() / self.screen.scale().powi(2), |mesh| {
            mesh.quad(solid);
            for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                let edge = corners[to] - corners[from];
                // Level and upright edges have no steps to hide, and stay crisp so that rectangles can abut.
                if edge.abs().min_element() > 0.01 {
                    let out = -edge.normalize().perp() * area.signum();
                    let clear = |corner: usize| Vertex::plain(corners[corner] + out, white, [0.0; 4]);
                    mesh.quad([solid[from], solid[to], clear(to), clear(from)]);
                }
            }
        });
    }
}
