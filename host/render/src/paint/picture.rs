//! Reads a picture at any scale.

use glam::{Vec2, Vec4};
use paperwick_api::decoded::Bitmap;

/// The colour, with straight alpha, of a texel that is `size` pixels across.
pub fn mean(bitmap: &Bitmap, centre: Vec2, size: Vec2) -> Vec4 {
    // A box of at least one pixel blends an enlarged picture, and averages a reduced one.
    let size = size.clamp(Vec2::ONE, Vec2::splat(64.0));
    let (min, max) = (centre - size / 2.0, centre + size / 2.0);
    let shares = |min: f32, max: f32| {
        (min.floor() as i32..max.ceil() as i32)
            .map(move |pixel| (pixel, max.min(pixel as f32 + 1.0) - min.max(pixel as f32)))
    };
    let mut sum = Vec4::ZERO;
    for (y, down) in shares(min.y, max.y) {
        for (x, across) in shares(min.x, max.x) {
            let color = Vec4::from_array(bitmap.at(x, y).map(f32::from)) / 255.0;
            // By its alpha, or the colour of clear pixels would fringe it.
            sum += color.with_w(1.0) * color.w * down * across;
        }
    }
    (sum / sum.w.max(1e-6)).with_w(sum.w / size.element_product())
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec4};
    use paperwick_api::decoded::Blob;

    use super::*;

    #[test]
    fn a_clear_pixel_thins_its_neighbour_and_does_not_stain_it() {
        let bitmap = Bitmap { width: 2, height: 1, pixels: Blob([255, 0, 0, 255, 0, 255, 0, 0].into()) };
        assert_eq!(mean(&bitmap, vec2(0.5, 0.5), Vec2::ZERO), vec4(1.0, 0.0, 0.0, 1.0));
        assert_eq!(mean(&bitmap, vec2(1.0, 0.5), vec2(2.0, 1.0)), vec4(1.0, 0.0, 0.0, 0.5));
    }
}
