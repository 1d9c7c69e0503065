//! The open air over the river: a small feedback delay network.

use crate::dsp::{BLOCK, Block, Delay, Rate, decayed, flushed};
use paperwick_api::audio;

/// In ms, and far from any simple ratio, so that their echoes do not bunch up.
const DIFFUSERS: [f32; 3] = [4.7, 7.9, 12.7];
const LOOPS: [f32; 8] = [29.7, 37.1, 41.9, 49.3, 57.7, 67.3, 79.1, 91.7];
/// Drums in an echo are only mud, so what is below this many Hz stays out.
const LOW_CUT: f32 = 220.0;

pub struct Room {
    rate: Rate,
    lows: f32,
    diffusers: [(Delay, usize); 3],
    loops: [(Delay, usize); 8],
    damped: [f32; 8],
    settings: audio::Room,
    feedback: [f32; 8],
}

impl Room {
    pub fn new(rate: Rate) -> Self {
        let delay = |ms: f32| (Delay::new(ms * rate.hz / 1000.0), (ms * rate.hz / 1000.0) as usize);
        Self {
            rate,
            lows: 0.0,
            diffusers: DIFFUSERS.map(delay),
            loops: LOOPS.map(delay),
            damped: [0.0; 8],
            settings: audio::Room::default(),
            feedback: [0.0; 8],
        }
    }

    /// Gives the echoes of `send`, left and right.
    pub fn echo(&mut self, send: &Block, settings: audio::Room) -> [Block; 2] {
        if settings != self.settings {
            self.settings = settings;
            self.feedback = LOOPS.map(|ms| decayed(ms, settings.decay) / 8.0_f32.sqrt());
        }
        let (low_cut, damping) = (self.rate.smoothing(LOW_CUT), self.rate.smoothing(settings.damping));
        let mut sides = [[0.0; BLOCK]; 2];
        for (frame, &input) in send.iter().enumerate() {
            self.lows += (input - self.lows) * low_cut;
            let mut input = input - self.lows;
            for (delay, length) in &mut self.diffusers {
                let echo = delay.ago(*length);
                let fed = flushed(input + 0.6 * echo);
                delay.push(fed);
                input = echo - 0.6 * fed;
            }
            for (damped, (delay, length)) in self.damped.iter_mut().zip(&self.loops) {
                *damped += (delay.ago(*length) - *damped) * damping;
            }
            let out = self.damped;
            sides[0][frame] = 0.35 * (out[0] - out[3] + out[4] - out[7]);
            sides[1][frame] = 0.35 * (out[1] - out[2] + out[5] - out[6]);
            let mixed = hadamard(std::array::from_fn(|index| out[index] * self.feedback[index]));
            for ((delay, _), mixed) in self.loops.iter_mut().zip(mixed) {
                delay.push(flushed(mixed + input));
            }
        }
        (self.lows, self.damped) = (flushed(self.lows), self.damped.map(flushed));
        sides
    }
}

/// Feeds every loop from every other, with no loss but a factor of the root of eight.
fn hadamard(mut values: [f32; 8]) -> [f32; 8] {
    for span in [1, 2, 4] {
        values = std::array::from_fn(|index| {
            let (own, other) = (values[index], values[index ^ span]);
            if index & span == 0 { own + other } else { other - own }
        });
    }
    values
}
