//! How sharply low quality draws the world: as sharply as the machine has time for.

use std::num::NonZeroU32;
use std::time::Duration;

/// Shares of the screen's resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    pub world: f32,
    /// Of far scenery.
    pub distance: f32,
}

impl Resolution {
    pub const FULL: Self = Self { world: 1.0, distance: 1.0 };
}

/// From the sharpest: the world, its distance, and the milliseconds that drawing them may take. Each
/// is kept while it leaves well over 30 frames a second.
const LEVELS: [(f32, f32, f32); 5] =
    [(1.0, 0.4, 21.0), (0.85, 0.4, 21.0), (0.7, 0.4, 23.0), (0.58, 0.36, 23.0), (0.48, 0.3, f32::MAX)];
/// About how much longer a level takes than the next.
const DEARER: f32 = 1.35;
/// Frames are judged by the median of this many, so that one stall changes nothing.
const BATCH: usize = 11;
/// It sharpens only after this many batches in a row with time to spare, so that it does not hunt.
const PATIENCE: u32 = 12;
/// A graphics card may spend a whole refresh of the display waiting for a buffer to draw on, and a little more.
const WAITED_REFRESHES: f32 = 1.08;
/// A display that does not say how fast it is may be as slow as this, in hertz.
const SLOWEST_DISPLAY: u32 = 24;

#[derive(Debug)]
pub struct Sharpness {
    level: usize,
    is_software: bool,
    refresh_rate: Option<NonZeroU32>,
    times: Vec<f32>,
    spare_batches: u32,
}

impl Sharpness {
    pub fn new(is_software: bool) -> Self {
        Self { level: 0, is_software, refresh_rate: None, times: Vec::new(), spare_batches: 0 }
    }

    pub fn set_refresh_rate(&mut self, hertz: Option<NonZeroU32>) {
        self.refresh_rate = hertz;
    }

    /// Milliseconds that are no sign of slowness.
    fn waits(&self) -> f32 {
        let hertz = self.refresh_rate.map_or(SLOWEST_DISPLAY, NonZeroU32::get);
        // A browser shows no frame before its display's next refresh, whatever draws it.
        if self.is_software && !cfg!(target_family = "wasm") {
            0.0
        } else {
            WAITED_REFRESHES * 1000.0 / hertz as f32
        }
    }

    pub fn resolution(&self) -> Resolution {
        let (world, distance, _) = LEVELS[self.level];
        Resolution { world, distance }
    }

    /// Notes how long one frame took to draw.
    pub fn took(&mut self, time: Duration) {
        self.times.push(time.as_secs_f32() * 1000.0);
        if self.times.len() < BATCH {
            return;
        }
        self.times.sort_by(f32::total_cmp);
        let median = self.times[BATCH / 2];
        let waits = self.waits();
        let budget = |level: usize| LEVELS[level].2.max(waits);
        let can_spare = self.level > 0 && median * DEARER < budget(self.level - 1);
        self.spare_batches = if can_spare { self.spare_batches + 1 } else { 0 };
        if median > budget(self.level) {
            self.level += 1;
        } else if self.spare_batches == PATIENCE {
            (self.level, self.spare_batches) = (self.level - 1, 0);
        }
        self.times.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each resolution that it passes through in a minute, on a machine that takes `millis` for the sharpest.
    fn course(sharpness: &mut Sharpness, millis: f32) -> Vec<f32> {
        let mut frame = |frame: u32| {
            let world = sharpness.resolution().world;
            let stall = if frame.is_multiple_of(7) { 100.0 } else { 0.0 };
            sharpness
                .took(Duration::from_secs_f32((millis * (0.25 + 0.75 * world * world) + stall) / 1000.0));
            world
        };
        let mut course: Vec<f32> = (0..3600).map(&mut frame).collect();
        course.dedup();
        course
    }

    #[test]
    fn low_quality_settles_as_sharp_as_the_machine_allows_and_comes_back_when_it_can() {
        let sharpness = &mut Sharpness::new(true);
        assert_eq!(course(sharpness, 30.0), [1.0, 0.85, 0.7]);
        assert_eq!(course(sharpness, 400.0), [0.7, 0.58, 0.48]);
        assert_eq!(course(sharpness, 8.0), [0.48, 0.58, 0.7, 0.85, 1.0]);
    }

    fn on_a_card(hertz: u32) -> Sharpness {
        let mut sharpness = Sharpness::new(false);
        sharpness.set_refresh_rate(NonZeroU32::new(hertz));
        sharpness
    }

    #[test]
    fn waiting_for_a_display_of_any_speed_does_not_blur_the_picture() {
        for hertz in [24, 30, 50, 60, 144, 240] {
            let refresh = 1000.0 / hertz as f32;
            assert_eq!(course(&mut on_a_card(hertz), refresh), [1.0], "at {hertz} Hz");
            assert_eq!(course(&mut Sharpness::new(false), refresh), [1.0], "at {hertz} Hz, untold");
        }
    }

    #[test]
    fn a_card_that_is_slower_than_its_display_does_blur_it() {
        assert_eq!(course(&mut on_a_card(60), 33.0), [1.0, 0.85, 0.7]);
        assert_eq!(course(&mut on_a_card(30), 40.0), [1.0, 0.85]);
    }
}
