//! Ribbons and plain quads, with smooth edges.

use glam::{Affine2, Vec2, vec2};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{RibbonPoint, RibbonStyle};

use super::triangles::{Four, Vertex, blended, moved};
use super::{Mesher, Shader};
use crate::atlas::{WEDGE_HALF, WEDGE_WIDEST};

/// Where in the atlas a ribbon's edges come from.
struct Edges {
    soft: bool,
    /// The middle of the beam, or of the wedge's first row.
    middle: Vec2,
    /// Half of the beam's width, or one of the wedge's texels.
    unit: Vec2,
    resolution: f32,
    pixel: f32,
}

impl Edges {
    fn new(mesher: &Mesher, RibbonStyle { soft, .. }: RibbonStyle) -> Self {
        let (beam, wedge, resolution) = (mesher.atlas.beam, mesher.atlas.wedge, mesher.resolution);
        let (middle, unit) = if soft {
            (beam.min.midpoint(beam.max), (beam.max - beam.min) / 2.0)
        } else {
            let texel = (wedge.max - wedge.min) / vec2(2.0 * WEDGE_HALF as f32, WEDGE_WIDEST as f32);
            (wedge.min + vec2(WEDGE_HALF as f32 * texel.x, 0.0), texel)
        };
        Self { soft, middle, unit, resolution, pixel: 1.0 / resolution }
    }

    /// The two ends of a rung `width` pixels long, whose middle is `at`.
    #[inline(always)]
    fn rung(&self, at: Vec2, across: Vec2, width: f32, mut colors: [Four; 2]) -> [Vertex; 2] {
        const WIDEST: f32 = WEDGE_WIDEST as f32;
        let drawn = width * self.resolution;
        let (half, side, row) = if self.soft {
            // Narrower than it can be drawn, it grows fainter instead.
            let opacity = (width / 3.0).min(1.0);
            colors.as_flattened_mut().iter_mut().for_each(|channel| *channel *= opacity);
            (width.max(3.0) / 2.0, 1.0, 0.0)
        } else if drawn < WIDEST {
            (width / 2.0 + self.pixel, drawn / 2.0 + 1.0, drawn)
        } else {
            (width * (0.5 + 1.0 / WIDEST), WIDEST / 2.0 + 1.0, WIDEST)
        };
        let middle = [at.x, at.y, self.middle.x, self.middle.y + row * self.unit.y];
        let out = [across.x * half, across.y * half, side * self.unit.x, 0.0];
        [Vertex::new(moved(middle, out, -1.0), colors[0]), Vertex::new(moved(middle, out, 1.0), colors[1])]
    }
}

/// A ribbon's middle line, in pixels. It is worked out in short passes, whose steps the processor can overlap.
#[derive(Debug, Default)]
pub struct Spine {
    /// Of each point, and of one more at each end.
    middles: Vec<Vec2>,
    /// At each point: the unit vector across, and the distance between its neighbours.
    normals: Vec<(Vec2, f32)>,
}

impl Spine {
    /// There must be two `points` or more.
    fn trace(&mut self, points: &[RibbonPoint], camera: Affine2) {
        let (middles, last) = (&mut self.middles, points.len());
        middles.clear();
        middles.push(Vec2::ZERO);
        middles.extend(points.iter().map(|point| match *point {
            RibbonPoint::Along { at, .. } => camera.transform_point2(at),
            RibbonPoint::Across { edges, .. } => camera.transform_point2(edges[0].midpoint(edges[1])),
        }));
        let is_ring = last > 3 && middles[1].distance_squared(middles[last]) < 0.01;
        middles[0] = middles[if is_ring { last - 1 } else { 1 }];
        middles.push(middles[if is_ring { 2 } else { last }]);
        self.normals.clear();
        self.normals.extend(middles.iter().zip(&middles[2..]).map(|(&before, &after)| {
            // Nudged, so that points which coincide still have a way across.
            let chord = after - before + vec2(1e-9, 0.0);
            let length = chord.dot(chord).sqrt();
            (chord.perp() * (1.0 / length), length)
        }));
    }
}

impl Mesher {
    pub(super) fn ribbon(&mut self, points: &[RibbonPoint], style: RibbonStyle) {
        if points.len() < 2 {
            return;
        }
        let camera = self.camera;
        self.spine.trace(points, camera);
        let (zoom, edges) = (camera.matrix2.determinant().abs().sqrt(), Edges::new(self, style));
        let (first, mut area) = (self.mesh.vertices.len(), 0.0);
        for ((point, &here), &(along, length)) in
            points.iter().zip(&self.spine.middles[1..]).zip(&self.spine.normals)
        {
            let (width, across, colors) = match *point {
                RibbonPoint::Along { width, color, .. } => {
                    (width.abs() * zoom, along, [blended(color, style.glow); 2])
                }
                RibbonPoint::Across { edges, colors } => {
                    let span = camera.transform_vector2(edges[1] - edges[0]);
                    let width = span.dot(span).sqrt();
                    let colors = [blended(colors[0], style.glow), blended(colors[1], style.glow)];
                    (width, if width > 0.0 { span / width } else { along }, colors)
                }
            };
            self.mesh.vertices.extend_from_slice(&edges.rung(here, across, width, colors));
            area += length * width;
        }
        // Any number that is not finite has found its way into the area.
        if area.is_finite() {
            self.mesh.weave(first, 2);
            self.mesh.covered(Shader::Plain, area / 2.0 * self.pixel_area);
        } else {
            self.mesh.vertices.truncate(first);
        }
    }

    pub(super) fn quad(&mut self, corners: &[Vec2; 4], colors: &[Rgba; 4], glow: f32) {
        let (corners, white) = (corners.map(|corner| self.camera.transform_point2(corner)), self.atlas.white);
        if colors.iter().all(|color| color.a <= 0.0) || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let solid: [Vertex; 4] =
            std::array::from_fn(|i| Vertex::plain(corners[i], white, blended(colors[i], glow)));
        let area = (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]) / 2.0;
        let mesh = &mut self.mesh;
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
        mesh.covered(Shader::Flat, area.abs() * self.pixel_area);
    }
}
