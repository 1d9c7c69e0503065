//! Sines for pictures: good to a part in four thousand, with no branch and no call.

use paperwick_api::{Affine2, Vec2, vec2};

/// The cosine and sine of an angle in whole turns, which is the unit vector that points that way.
#[inline(always)]
pub fn unit(turns: f32) -> Vec2 {
    // A sum this large has no room for a fraction, so it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    let x = turns - ((turns + ROUNDER) - ROUNDER);
    let square = x * x;
    let fourth = square * square;
    vec2(
        1.0 + square * ((-19.733_343 + square * 64.707_57) + fourth * (-82.588_585 + square * 45.978_756)),
        x * ((6.278_632 - square * 41.093_582) + fourth * (77.928_925 - square * 56.082_607)),
    )
}

#[inline(always)]
pub fn sin(turns: f32) -> f32 {
    unit(turns).y
}

#[inline(always)]
pub fn turns(degrees: f32) -> f32 {
    degrees * (1.0 / 360.0)
}

/// Scales, turns clockwise by `degrees`, and moves to `at`.
#[inline(always)]
pub fn placement(scale: Vec2, degrees: f32, at: Vec2) -> Affine2 {
    let way = unit(turns(degrees));
    Affine2::from_cols(way * scale.x, way.perp() * scale.y, at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_angle_is_close_to_the_true_one_and_exact_at_a_whole_turn() {
        for turns in (-3000..3000).map(|step| step as f32 / 997.0) {
            assert!(
                unit(turns).abs_diff_eq(Vec2::from_angle(turns * std::f32::consts::TAU), 3e-4),
                "{turns}"
            );
        }
        assert_eq!([0.0, 1.0, -40.0].map(unit), [Vec2::X; 3]);
    }
}
