//! Ribbons and plain quads. Their edges are smoothed by a rim, one pixel wide, that fades to nothing.

use super::Mesher;
use super::triangles::{Vertex, blended};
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
        let (white, beam) = (self.atlas.white, self.atlas.beam);
        let mut area = 0.0;
        for (index, rung) in rungs.iter().enumerate() {
            let before = index.checked_sub(1).unwrap_or(if is_ring { last - 1 } else { 0 });
            let after = if index < last {
                index + 1
            } else if is_ring {
                1
            } else {
                last
            };
            let (arriving, leaving) = (rung.middle - rungs[before].middle, rungs[after].middle - rung.middle);
            area += leaving.length() * rung.width;
            let normal =
                (arriving.normalize_or_zero() + leaving.normalize_or_zero()).normalize_or(Vec2::X).perp();
            let out = rung.reach.map_or(normal, |reach| reach.normalize_or(normal));
            // Narrower than it can be drawn, it grows fainter instead.
            let thinnest = if style.soft { 3.0 } else { 1.0 };
            let half = rung.width.max(thinnest) / 2.0;
            let [near, far] =
                rung.colors.map(|color| blended(color.faded(rung.width / 2.0 / half), style.glow));
            let at = |along: f32| rung.middle + out * along;
            if style.soft {
                let row = beam.min.midpoint(beam.max).y;
                self.mesh.vertices.extend_from_slice(&[
                    Vertex::plain(at(-half), vec2(beam.min.x, row), near),
                    Vertex::plain(at(half), vec2(beam.max.x, row), far),
                ]);
            } else {
                self.mesh.vertices.extend_from_slice(&[
                    Vertex::plain(at(-half - 0.6), white, [0.0; 4]),
                    Vertex::plain(at(-half + 0.5), white, near),
                    Vertex::plain(at(half - 0.5), white, far),
                    Vertex::plain(at(half + 0.6), white, [0.0; 4]),
                ]);
            }
        }
        self.mesh.weave(first, if style.soft { 2 } else { 4 });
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
