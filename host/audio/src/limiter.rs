//! The last stage, which keeps every sample under a ceiling by turning down ahead of a peak.

use crate::dsp::{self, BLOCK, Block, Rate};

/// The blocks that it holds. The first is played while the rest are looked at.
const AHEAD: usize = 6;
const RELEASE_MS: f32 = 250.0;

pub struct Limiter {
    /// Each with its peak.
    waiting: [([Block; 2], f32); AHEAD],
    gain: f32,
    release: f32,
}

impl Limiter {
    pub fn new(rate: Rate) -> Self {
        Self { waiting: [([[0.0; BLOCK]; 2], 0.0); AHEAD], gain: 1.0, release: rate.easing(RELEASE_MS) }
    }

    pub fn limit(&mut self, sides: [Block; 2], ceiling: f32) -> [Block; 2] {
        let peak = sides.as_flattened().iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        self.waiting.rotate_left(1);
        self.waiting[AHEAD - 1] = (sides, peak);
        let mut gain = self.gain + (1.0 - self.gain) * self.release;
        for (distance, &(_, peak)) in self.waiting.iter().enumerate().filter(|(_, block)| block.1 > ceiling) {
            // On a straight line that is low enough by the time that block begins.
            gain = gain.min(self.gain + (ceiling / peak - self.gain) / distance.max(1) as f32);
        }
        let (mut sides, _) = self.waiting[0];
        sides.iter_mut().for_each(|side| dsp::ramp(side, self.gain, gain));
        self.gain = gain;
        sides
    }
}
