//! Holds the flash limit on the finished picture, whatever drew it.
//!
//! After the web's accessibility guidelines, a flash is large when a quarter of any part of the picture that
//! is a third of its width and height brightens by a tenth of full luminance. Luminance is averaged over
//! patches, so that an edge which only moves is not taken for a flash.

use paperwick_api::draw::{FLASHES_PER_SECOND, FlashLimit};
use std::collections::VecDeque;
use std::sync::LazyLock;

pub const COLUMNS: usize = 18;
pub const ROWS: usize = 12;
/// The picture is sampled this many times along each side of a patch.
pub const SAMPLES: usize = 12;
/// A third of the picture: its width and its area in patches, and a quarter of that.
const WIDTH: usize = COLUMNS / 3;
const AREA: usize = WIDTH * (ROWS / 3);
const QUARTER: usize = AREA / 4;
const GAMMA: f32 = 2.2;
/// Short of a tenth, as samples are not the whole picture.
const RISE: f32 = 0.085;
/// This many times that is large beyond doubt.
const PLAINLY: f32 = 1.25;
/// These are seconds. A rise is measured from a patch's darkest in this time.
const LOOK_BACK: f32 = 0.06;
/// A flash that is let through may rise freely for the first time, and for the second if it does so unbroken.
const GRACE: (f32, f32) = (0.06, 0.3);
/// A flash counts for a little more than a second, as a display shows it a frame or two late.
const COUNTED: f32 = 1.04;
/// A longer step of the clock is a cut.
const LONGEST_FRAME: f32 = 0.25;

/// The relative luminance of each patch, row by row.
pub type Patches = [f32; COLUMNS * ROWS];
/// How much black to lay over each corner of the patches, row by row.
pub type Dimming = [u8; (COLUMNS + 1) * (ROWS + 1)];

/// `samples` are sRGB, in rows of `COLUMNS * SAMPLES`.
pub fn patches(samples: &[[u8; 4]]) -> Patches {
    static LINEAR: LazyLock<[u32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| ((byte as f32 / 255.0).powf(GAMMA) * 65535.0) as u32));
    let (linear, mut patches) = (&*LINEAR, [0.0; _]);
    for (index, run) in samples.as_chunks::<SAMPLES>().0.iter().enumerate() {
        let sum =
            |channel: usize| run.iter().map(|pixel| linear[pixel[channel] as usize]).sum::<u32>() as f32;
        patches[index / (COLUMNS * SAMPLES) * COLUMNS + index % COLUMNS] +=
            (0.2126 * sum(0) + 0.7152 * sum(1) + 0.0722 * sum(2)) / (65535 * SAMPLES * SAMPLES) as f32;
    }
    patches
}

#[derive(Default)]
pub struct Governor {
    /// The latest frames as they were seen, the oldest first, with their times.
    seen: VecDeque<(f32, Patches)>,
    /// When each flash that still counts began.
    flashes: VecDeque<f32>,
    swell: Option<Swell>,
}

/// The latest flash, while it is still rising.
struct Swell {
    began: f32,
    peaks: Patches,
    /// The patches that have fallen from their peak.
    spent: [bool; COLUMNS * ROWS],
}

impl Swell {
    /// Whether a frame is more of the same flash. It is not if patches that have fallen rise again.
    fn goes_on(&mut self, seconds: f32, frame: &Patches, last: &Patches, rises: &Patches) -> bool {
        let mut again = 0;
        for patch in 0..frame.len() {
            again += usize::from(self.spent[patch] && frame[patch] > last[patch] && rises[patch] > RISE);
            self.peaks[patch] = self.peaks[patch].max(frame[patch]);
            self.spent[patch] |= self.peaks[patch] - frame[patch] > RISE;
        }
        let is_unbroken = || excess(rises).iter().any(|&excess| excess > PLAINLY);
        let age = seconds - self.began;
        again < QUARTER && (age <= GRACE.0 || age <= GRACE.1 && is_unbroken())
    }
}

impl Governor {
    /// Whether the clock has moved since the last frame that was seen.
    pub fn is_new(&self, limit: FlashLimit) -> bool {
        self.seen.back().is_none_or(|(seconds, _)| *seconds != limit.seconds)
    }

    /// What must be done to a frame before it is seen, if anything.
    pub fn judge(&mut self, FlashLimit { seconds, most }: FlashLimit, frame: &Patches) -> Option<Dimming> {
        if !self.seen.back().is_some_and(|(last, _)| (0.0..LONGEST_FRAME).contains(&(seconds - last))) {
            *self = Self::default();
            return None;
        }
        self.flashes.retain(|began| seconds - began < COUNTED);
        while self.seen.len() > 1 && seconds - self.seen[0].0 > LOOK_BACK {
            self.seen.pop_front();
        }
        if let Some(mut swell) = self.swell.take() {
            let latest = self.seen.len() - 1;
            if swell.goes_on(seconds, frame, &self.seen[latest].1, &self.rises(frame)) {
                self.swell = Some(swell);
                return None;
            }
            // Its rise so far is paid for, and only a further one would be another flash.
            self.seen.drain(..latest);
        }
        let rises = self.rises(frame);
        let excess = excess(&rises);
        if excess.iter().all(|&excess| excess == 1.0) {
            return None;
        }
        if self.flashes.len() >= most.min(FLASHES_PER_SECOND) as usize {
            return Some(dimming(frame, &rises, &excess));
        }
        self.flashes.push_back(seconds);
        self.swell = Some(Swell { began: seconds, peaks: *frame, spent: [false; _] });
        None
    }

    fn rises(&self, frame: &Patches) -> Patches {
        let darkest = |patch: usize| self.seen.iter().map(|(_, seen)| seen[patch]).fold(1.0, f32::min);
        std::array::from_fn(|patch| frame[patch] - darkest(patch))
    }

    /// Notes a frame as it is seen, after any dimming.
    pub fn see(&mut self, limit: FlashLimit, frame: Patches) {
        self.seen.push_back((limit.seconds, frame));
    }
}

/// For each patch: how many times too far the worst third that it lies in has risen, or 1.
fn excess(rises: &Patches) -> Patches {
    let mut excess = [1.0_f32; _];
    if rises.iter().filter(|&&rise| rise > RISE).count() < QUARTER {
        return excess;
    }
    for (left, top) in
        (0..=COLUMNS - WIDTH).flat_map(|left| (0..=ROWS - ROWS / 3).map(move |top| (left, top)))
    {
        let third: [usize; AREA] = std::array::from_fn(|at| (top + at / WIDTH) * COLUMNS + left + at % WIDTH);
        let mut risen = third.map(|patch| rises[patch]);
        let (_, &mut quarter, _) = risen.select_nth_unstable_by(QUARTER - 1, |a, b| b.total_cmp(a));
        third.into_iter().for_each(|patch| excess[patch] = excess[patch].max(quarter / RISE));
    }
    excess
}

/// Scales each rise down by no more than its third needs, so that the flash keeps its shape.
fn dimming(frame: &Patches, rises: &Patches, excess: &Patches) -> Dimming {
    let mut corners = [0; _];
    for patch in (0..rises.len()).filter(|&patch| rises[patch] > RISE) {
        let surplus = rises[patch] - (rises[patch] / excess[patch]).max(RISE);
        let black = ((1.0 - (1.0 - surplus / frame[patch]).powf(1.0 / GAMMA)) * 255.0).ceil() as u8;
        let first = patch + patch / COLUMNS;
        for corner in [first, first + 1, first + COLUMNS + 1, first + COLUMNS + 2] {
            corners[corner] = black.max(corners[corner]);
        }
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is seen of the first patch over two seconds, when the first `columns` go as `luminance` says.
    fn watch(hertz: u32, most: u32, columns: usize, luminance: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut governor = Governor::default();
        let frame = |frame: u32| {
            let limit = FlashLimit { seconds: frame as f32 / hertz as f32, most };
            let mut patches: Patches =
                std::array::from_fn(
                    |at| if at % COLUMNS < columns { luminance(limit.seconds) } else { 0.02 },
                );
            if let Some(dimming) = governor.judge(limit, &patches) {
                for (at, patch) in patches.iter_mut().enumerate() {
                    *patch *= (1.0 - f32::from(dimming[at + at / COLUMNS]) / 255.0).powf(GAMMA);
                }
            }
            governor.see(limit, patches);
            patches[0]
        };
        (0..hertz * 2).map(frame).collect()
    }

    fn strobe(seconds: f32) -> f32 {
        if (seconds * 7.5 + 0.01).fract() > 0.7 { 0.9 } else { 0.02 }
    }

    fn flashes(seen: &[f32]) -> usize {
        seen.windows(2).filter(|pair| pair[0] < 0.125 && pair[1] >= 0.125).count()
    }

    #[test]
    fn a_strobe_is_held_to_three_flashes_a_second_on_any_display_whatever_is_asked_for() {
        for hertz in [30, 60, 144, 240] {
            let seen = watch(hertz, 99, COLUMNS, strobe);
            assert_eq!(seen.windows(hertz as usize).map(flashes).max(), Some(3), "at {hertz} Hz");
        }
        assert_eq!(flashes(&watch(60, 0, COLUMNS, strobe)), 0);
    }

    #[test]
    fn a_light_that_swells_for_a_quarter_of_a_second_is_one_flash_but_a_flicker_in_that_time_is_not() {
        let swell = |seconds: f32| ((seconds - 0.5) * 3.6).clamp(0.0, 0.9);
        let seen = watch(60, 1, COLUMNS, swell);
        assert!((0..).zip(seen).all(|(frame, seen)| seen == swell(frame as f32 / 60.0)));
        let flicker = |seconds: f32| if (seconds * 30.0 + 0.1).fract() > 0.5 { 0.9 } else { 0.02 };
        assert_eq!(flashes(&watch(60, 1, COLUMNS, flicker)[..60]), 1);
    }

    #[test]
    fn a_small_strobe_and_a_slow_dawn_are_left_alone() {
        assert_eq!(flashes(&watch(60, 0, 1, strobe)), 15);
        let dawn = watch(60, 0, COLUMNS, |seconds| seconds / 2.0);
        assert!(dawn.iter().enumerate().all(|(frame, &seen)| seen == frame as f32 / 120.0));
    }

    #[test]
    fn a_sudden_light_that_is_held_back_comes_up_by_degrees() {
        let seen = watch(60, 0, COLUMNS, |seconds| if seconds < 0.5 { 0.02 } else { 0.5 });
        assert!(seen.windows(4).all(|frames| frames[3] - frames[0] < 0.1) && seen[60] == 0.5, "{seen:?}");
    }
}
