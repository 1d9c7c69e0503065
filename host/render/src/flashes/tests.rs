//! What the limiter leaves alone, and how it treats the rest. `tests/e2e/flashes` counts the flashes.

use super::*;

const NIGHT: [u8; 4] = [30, 30, 50, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];

/// What became of one frame.
struct Seen {
    corner: [u8; 4],
    far_corner: [u8; 4],
    is_shaded: bool,
    is_paled: bool,
}

/// Three seconds at 60 Hz, in which the first `cells` across and down have the `color` of that frame.
fn watch(most: u32, cells: glam::UVec2, color: impl Fn(u32) -> [u8; 4]) -> Vec<Seen> {
    let mut limiter = Limiter::default();
    let lit = cells * SAMPLED / CELLS;
    let frame = |frame: u32| {
        let mut samples = vec![NIGHT; SAMPLED.element_product() as usize];
        for row in samples.chunks_mut(SAMPLED.x as usize).take(lit.y as usize) {
            row[..lit.x as usize].fill(color(frame));
        }
        let remedy = limiter.judge(f64::from(frame) / 60.0, most, &mut samples);
        Seen {
            corner: samples[0],
            far_corner: samples[samples.len() - 1],
            is_shaded: remedy.shade.is_some(),
            is_paled: remedy.pales_red,
        }
    };
    (0..180).map(frame).collect()
}

/// `color` for the second half of every `period` frames.
fn strobe(period: u32, color: [u8; 4]) -> impl Fn(u32) -> [u8; 4] {
    move |frame| if frame % period < period / 2 { NIGHT } else { color }
}

fn is_untouched(frames: &[Seen]) -> bool {
    frames.iter().all(|seen| !seen.is_shaded && !seen.is_paled)
}

#[test]
fn a_small_strobe_a_slow_one_and_a_dawn_are_left_alone() {
    assert!(is_untouched(&watch(3, uvec2(1, 1), strobe(6, WHITE))));
    assert!(is_untouched(&watch(3, CELLS, strobe(30, WHITE))));
    assert!(is_untouched(&watch(3, CELLS, strobe(40, RED))));
    assert!(is_untouched(&watch(0, CELLS, |frame| [frame as u8 + 70; 4])));
}

#[test]
fn no_logic_can_allow_more_than_three_flashes() {
    for (most, allowed) in [(0, 1), (2, 2), (3, 3), (99, 3)] {
        let frames = watch(most, CELLS, strobe(6, WHITE));
        let is_white: Vec<bool> = frames[..60].iter().map(|seen| seen.corner[0] == 255).collect();
        assert_eq!(is_white.windows(2).filter(|pair| pair == &[false, true]).count(), allowed, "of {most}");
    }
}

#[test]
fn only_the_part_that_flashes_is_dimmed() {
    let frames = watch(3, uvec2(8, 6), strobe(6, WHITE));
    assert!(frames.iter().any(|seen| seen.is_shaded));
    assert!(frames.iter().all(|seen| seen.far_corner == NIGHT));
}

#[test]
fn the_picture_comes_back_whole_after_a_strobe_that_ends_lit() {
    for color in [WHITE, RED] {
        let frames = watch(3, CELLS, |frame| if frame < 30 { strobe(6, color)(frame) } else { color });
        assert!(frames[30].is_shaded && frames[30].is_paled == (color == RED));
        assert!(is_untouched(&frames[150..]) && frames[150].corner == color);
    }
}

#[test]
fn a_frame_that_was_sure_to_pass_never_needs_a_remedy() {
    let (mut sure, mut remedied) = (0, 0);
    for seed in 0..12 {
        let most = 3 - seed % 3 / 2;
        let mut limiter = Limiter::default();
        // The latest frame that some earlier one vouched for.
        let mut vouched = None;
        for frame in 0..150 {
            let ahead = (0..3).take_while(|&unjudged| limiter.is_sure_to_pass(most, unjudged)).last();
            vouched = vouched.max(ahead.map(|unjudged| frame + unjudged as u32));
            let chance = |what: u32| crate::noise::hash(seed * 1000 + frame / 40, what);
            let color = if chance(0) < 0.5 { WHITE } else { RED };
            let color = strobe(2 + (chance(1).powi(2) * 60.0) as u32, color)(frame);
            let mut samples = vec![NIGHT; SAMPLED.element_product() as usize];
            for row in samples.chunks_mut(SAMPLED.x as usize).take((chance(2) * 144.0) as usize) {
                row[..(chance(3) * 216.0) as usize].fill(color);
            }
            let remedy = limiter.judge(f64::from(frame) / 60.0, most, &mut samples);
            let is_remedied = remedy.shade.is_some() || remedy.pales_red;
            assert!(!(is_remedied && vouched >= Some(frame)), "frame {frame} of seed {seed}");
            sure += u32::from(vouched >= Some(frame));
            remedied += u32::from(is_remedied);
        }
    }
    assert!(sure > 200 && remedied > 200, "{sure} and {remedied}");
}
