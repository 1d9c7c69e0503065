//! Outlines: frayed, and handed to the rasteriser.

use glam::{Vec2, vec2};
use kurbo::{BezPath, ParamCurve, PathEl, Point, Rect};
use paperwick_api::shape::Path;

use crate::noise;

fn vector(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

pub fn corners(rectangle: Rect) -> (Vec2, Vec2) {
    (vec2(rectangle.x0 as f32, rectangle.y0 as f32), vec2(rectangle.x1 as f32, rectangle.y1 as f32))
}

/// The outline with its edge pushed in and out by up to `depth`, in long bites and short tatters.
pub fn frayed(path: &Path, depth: f32) -> BezPath {
    if depth <= 0.0 {
        return path.curves();
    }
    let spacing = f64::from(0.8 + depth * 0.35);
    let (mut frayed, mut pen) = (BezPath::new(), None);
    for segment in path.curves().segments() {
        let length = segment.start().distance(segment.eval(0.5)) + segment.eval(0.5).distance(segment.end());
        let steps = (length / spacing).clamp(1.0, 2000.0) as u32;
        for step in 0..steps {
            let [at, next] =
                [step, step + 1].map(|step| vector(segment.eval(f64::from(step) / f64::from(steps))));
            let bite = noise::smooth(at / (2.0 + depth * 2.0), 1024, 11);
            let tatter = noise::hash(at.x.to_bits(), at.y.to_bits()) * 2.0 - 1.0;
            let moved = at + (next - at).normalize_or_zero().perp() * depth * (bite * 0.6 + tatter * 0.4);
            let moved = (f64::from(moved.x), f64::from(moved.y));
            if step > 0 || pen == Some(segment.start()) {
                frayed.line_to(moved);
            } else {
                if pen.is_some() {
                    frayed.close_path();
                }
                frayed.move_to(moved);
            }
        }
        pen = Some(segment.end());
    }
    if pen.is_some() {
        frayed.close_path();
    }
    frayed
}

/// `None` if there is nothing to draw.
pub fn for_raster(curves: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::new();
    for element in curves.elements() {
        match *element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(by, to) => builder.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(first, second, to) => {
                let [first, second, to] = [first, second, to].map(vector);
                builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
