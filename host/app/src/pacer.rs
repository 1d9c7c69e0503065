//! Turns the time between frames into whole ticks, and the part of a tick left over.

use std::time::Duration;

use paperwick_api::time::TICKS_PER_SECOND;

/// After a longer stall the game carries on from where it was, and does not race to catch up.
const MOST_TICKS_A_FRAME: f64 = 5.0;

#[derive(Default)]
pub struct Pacer {
    /// In ticks, from 0 to 1.
    left_over: f64,
}

impl Pacer {
    /// How many ticks to play now. `speed` is the game speed assist.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.owed(elapsed, if speed.is_nan() { 1.0 } else { speed.clamp(0.5, 1.0) }, MOST_TICKS_A_FRAME)
    }

    /// The same online, where a slow frame must not slow the others.
    pub fn keep_up(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.owed(elapsed, speed, 4.0 * MOST_TICKS_A_FRAME)
    }

    fn owed(&mut self, elapsed: Duration, speed: f32, most: f64) -> u32 {
        let owed = self.left_over + elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND) * f64::from(speed);
        self.left_over = owed.fract();
        owed.min(most) as u32
    }

    /// How far the frame lies from the previous tick to the latest.
    pub fn blend(&self) -> f32 {
        self.left_over as f32
    }
}

/// The least time a frame may take. With vsync it matters only where a driver ignores that.
pub fn shortest_frame(refresh_rate: Option<u32>, vsync: bool) -> Duration {
    let rate = f64::from(refresh_rate.unwrap_or(0).max(TICKS_PER_SECOND));
    Duration::from_secs_f64(1.0 / (rate * if vsync { 1.25 } else { 2.0 }))
}

#[cfg(test)]
mod tests {
    use paperwick_api::controls::{Control, PadControl};
    use paperwick_api::input::Action;
    use paperwick_api::profile::Profile;

    use super::*;
    use crate::input::{DeviceEvent, Translator};

    const DISPLAYS: [u32; 4] = [30, 60, 144, 240];

    /// Rounded up, so that the frames of a second never add up to a hair less.
    fn frame(rate: u32) -> Duration {
        Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.into()))
    }

    #[test]
    fn every_display_plays_at_the_same_speed_with_even_motion() {
        for rate in DISPLAYS {
            let (mut pacer, mut ticks, mut shown) = (Pacer::default(), 0, 0.0);
            for _ in 0..10 * rate {
                ticks += pacer.advance(frame(rate), 1.0);
                let moment = f64::from(ticks) + f64::from(pacer.blend());
                assert!((moment - shown - 60.0 / f64::from(rate)).abs() < 1e-4, "a jerk at {rate} Hz");
                shown = moment;
            }
            assert_eq!(ticks, 600, "at {rate} Hz");
        }
    }

    #[test]
    fn every_display_counts_each_press_once() {
        for rate in DISPLAYS {
            let (mut pacer, mut keys) = (Pacer::default(), Translator::new(&Profile::default()));
            let (button, mut presses) = (Control::Pad(PadControl::X), 0);
            for number in 0..10 * rate {
                // Six taps a second, each one frame long.
                match number % (rate / 6) {
                    0 => keys.feed(DeviceEvent::Down(button)),
                    1 => keys.feed(DeviceEvent::Up(button)),
                    _ => {}
                }
                for _ in 0..pacer.advance(frame(rate), 1.0) {
                    presses += u32::from(keys.take().players[0].pressed.contains(Action::Attack));
                }
            }
            assert_eq!(presses, 60, "at {rate} Hz");
        }
    }

    #[test]
    fn an_hour_of_suspend_costs_five_ticks_and_no_more_later() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.advance(Duration::from_secs(3600), 1.0), 5);
        assert_eq!(pacer.advance(frame(60), 1.0), 1);
    }

    #[test]
    fn the_speed_assist_slows_the_game_as_far_as_half() {
        let ticks_in_a_second = |speed| {
            let mut pacer = Pacer::default();
            (0..144).map(|_| pacer.advance(frame(144), speed)).sum::<u32>()
        };
        assert_eq!([0.75, 0.5, 0.0, 9.0, f32::NAN].map(ticks_in_a_second), [45, 30, 30, 60, 60]);
    }

    #[test]
    fn the_frame_cap_never_holds_back_vsync() {
        for rate in DISPLAYS {
            assert!(shortest_frame(Some(rate), true) < frame(rate));
        }
        assert_eq!(shortest_frame(None, false).as_micros(), 8333);
    }
}
