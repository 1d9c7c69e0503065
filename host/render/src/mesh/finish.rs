//! The parts of a finish that are triangles: the fold, and the low quality's stand-ins for the last pass.

use glam::{Vec2, vec2};
use paperwick_api::VIEW;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Finish, Fold, Glare, RibbonPoint, RibbonStyle};
use paperwick_api::profile::Quality;

use super::triangles::{Step, Vertex, blended};
use super::{Mesher, Shader};

/// How far each strip has turned from the viewer when the sheet is shut, in radians.
const SHUT: f32 = 1.2;
/// From the eye to the sheet, in view units.
const EYE: f32 = 1100.0;
/// Cells across and down a strip, enough that its picture seems to be in true perspective.
const CELLS: usize = 8;

/// One edge of a strip: where it lies on the flat sheet, and where in space, at the top and the bottom.
#[derive(Clone, Copy)]
struct Edge {
    flat: Vec2,
    x: Vec2,
    depth: Vec2,
}

impl Mesher {
    pub(super) fn finish(&mut self, finish: &Finish) {
        if let Some(fold) = &finish.fold {
            self.fold(fold);
        }
        if finish.quality == Quality::Low {
            self.sketch(finish.glare);
            if self.resolution < 1.0 {
                self.mesh.step(Step::Present(self.resolution));
            }
        } else {
            self.mesh.step(Step::Develop(Finish { fold: None, ..*finish }));
        }
    }

    fn fold(&mut self, fold: &Fold) {
        let (min, max) = (-self.screen.margin(), VIEW + self.screen.margin());
        let edges = pleated(fold, min, max);
        let place = |edge: &Edge, down: f32, strip: usize| {
            let along = |ends: Vec2| ends.x + (ends.y - ends.x) * down;
            let slide = vec2(
                strip as f32 - (edges.len() - 2) as f32 / 2.0,
                if strip.is_multiple_of(2) { 1.6 } else { -1.6 },
            );
            let flat = vec2(along(edge.flat), min.y + (max.y - min.y) * down);
            let in_space = vec2(along(edge.x), flat.y - VIEW.y / 2.0) + slide * vec2(0.5, 1.0) * fold.parted;
            (flat, in_space.extend(along(edge.depth)))
        };
        let seen = |at: glam::Vec3| VIEW / 2.0 + at.truncate() * EYE / (EYE + at.z).max(100.0);
        for (strip, sides) in edges.windows(2).enumerate() {
            let first = self.mesh.vertices.len();
            for cell in 0..(CELLS + 1) * (CELLS + 1) {
                let share = vec2((cell % (CELLS + 1)) as f32, (cell / (CELLS + 1)) as f32) / CELLS as f32;
                let [left, right] = [0, 1].map(|side| place(&sides[side], share.y, strip));
                let uv = (left.0.lerp(right.0, share.x) - min) / (max - min);
                // Strips that face the light brighten, the others darken, and both sink towards their valley.
                let (facing, height) =
                    if strip.is_multiple_of(2) { (0.55, 1.0 - share.x) } else { (-0.4, share.x) };
                let light = 1.0 + fold.closed.clamp(0.0, 1.0).sqrt() * (facing + 0.7 * (height - 0.55));
                let at = self.camera.transform_point2(seen(left.1.lerp(right.1, share.x)));
                self.mesh.vertices.push(Vertex::plain(at, uv, [light, light, light, 1.0]));
            }
            self.mesh.weave(first, CELLS + 1);
        }
        self.mesh.end_fold();

        let rim = Rgba::new(1.0, 0.93, 0.8, (fold.closed * 4.0 + fold.parted).min(1.0));
        for (strip, sides) in edges.windows(2).enumerate() {
            let corners = [(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)]
                .map(|(side, down)| seen(place(&sides[side], down, strip).1));
            // The night is too dark to show its own shading, so the paper's sheen is laid over it.
            let sheen =
                Rgba::new(1.0, 0.85, 0.65, fold.closed * if strip.is_multiple_of(2) { 0.26 } else { 0.07 });
            let (left, right) =
                if strip.is_multiple_of(2) { (sheen, sheen.faded(0.15)) } else { (sheen.faded(0.0), sheen) };
            self.quad(&corners, &[left, right, right, left], 1.0);
            let mut line = |from: usize, to: usize, width: f32, color: Rgba, soft: bool| {
                let points = [corners[from], corners[to]].map(|at| RibbonPoint::Along { at, width, color });
                self.ribbon(&points, RibbonStyle { glow: 1.0, soft });
            };
            for from in 0..4 {
                line(from, (from + 1) % 4, 1.6, rim.faded(0.55), false);
            }
            for (from, to) in [(strip > 0).then_some((0, 3)), (strip + 2 < edges.len()).then_some((1, 2))]
                .into_iter()
                .flatten()
            {
                line(from, to, 26.0 + fold.parted * 2.5, fold.ember.faded(0.5), true);
                line(from, to, 2.0 + fold.parted * 0.25, fold.ember.mix(rim.faded(fold.ember.a), 0.6), false);
            }
        }
    }

    /// Glare from quads at the picture's edges, and over all of it only while it flashes.
    fn sketch(&mut self, Glare { vignette, flash, .. }: Glare) {
        const RIM: f32 = 100.0;
        let (min, max) = (-self.screen.margin(), VIEW + self.screen.margin());
        let outer = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        if vignette.a > 0.004 {
            let mesh = &mut self.mesh;
            let first = mesh.vertices.len();
            for (inset, opacity) in [(0.0, 0.6), (RIM, 0.0)] {
                for corner in outer.into_iter().chain([min]) {
                    let at = self.camera.transform_point2(corner + (VIEW / 2.0 - corner).signum() * inset);
                    mesh.vertices.push(Vertex::plain(
                        at,
                        self.atlas.white,
                        blended(vignette.faded(opacity), 0.0),
                    ));
                }
            }
            mesh.weave(first, outer.len() + 1);
            mesh.covered(Shader::Flat, 2.0 * RIM * (max - min).element_sum());
        }
        if flash.a > 0.004 {
            self.quad(&outer, &[flash; 4], 1.0);
        }
    }
}

/// The sheet's edges and creases, with its strips turned to and fro and the whole kept in the middle.
fn pleated(fold: &Fold, min: Vec2, max: Vec2) -> Vec<Edge> {
    let (sine, cosine) = (fold.closed.clamp(0.0, 1.0) * SHUT).sin_cos();
    let mut edges = vec![Edge {
        flat: Vec2::splat(min.x),
        x: Vec2::splat((min.x - VIEW.x / 2.0) * cosine),
        depth: Vec2::ZERO,
    }];
    let creases =
        fold.creases.iter().take(32).map(|&(top, bottom)| top + (bottom - top) * vec2(min.y, max.y) / VIEW.y);
    for (strip, crease) in creases.chain([Vec2::splat(max.x)]).enumerate() {
        let last = edges[strip];
        let flat = crease.max(last.flat).min(Vec2::splat(max.x));
        let away = if strip.is_multiple_of(2) { sine } else { -sine };
        edges.push(Edge {
            flat,
            x: last.x + (flat - last.flat) * cosine,
            depth: last.depth + (flat - last.flat) * away,
        });
    }
    // The whole sheet draws back as it folds, so that its outline is seen.
    let nearest = edges.iter().map(|edge| edge.depth.min_element()).fold(0.0, f32::min);
    for edge in &mut edges {
        edge.depth += sine * 70.0 - nearest;
    }
    edges
}
