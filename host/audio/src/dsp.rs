//! Small pieces of signal processing that the rest is built from.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

/// Everything is made this many frames at a time, whatever the device asks for, and controls move
/// once a block. So the output is the same for every buffer size.
pub const BLOCK: usize = 32;
pub type Block = [f32; BLOCK];

/// 60 dB, as a natural logarithm.
const SIXTY_DB: f32 = 6.907_755;

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// Frames a second.
    pub hz: f32,
    /// The length of a block.
    pub block_ms: f32,
}

impl Rate {
    pub fn new(hz: u32) -> Self {
        let hz = hz.max(1000) as f32;
        Self { hz, block_ms: 1000.0 * BLOCK as f32 / hz }
    }

    /// The share of the way to its goal that something moves in a block, to go most of it in `ms`.
    pub fn easing(self, ms: f32) -> f32 {
        1.0 - (-3.0 * self.block_ms / ms).exp()
    }

    /// The share of the way to its input that a one-pole low-pass moves in a frame.
    pub fn smoothing(self, cutoff: f32) -> f32 {
        1.0 - (-TAU * cutoff / self.hz).exp()
    }
}

/// What is left after `ms` of something that falls by 60 dB in `decay`.
pub fn decayed(ms: f32, decay: f32) -> f32 {
    (-SIXTY_DB * ms / decay).exp()
}

pub fn from_db(db: f32) -> f32 {
    (db * (SIXTY_DB / 60.0)).exp()
}

pub fn from_semitones(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// The gains of the left and the right, at equal power.
pub fn panned(pan: f32) -> (f32, f32) {
    let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
    (left, right)
}

/// The sine of a phase from 0 to 1, to within -80 dB.
pub fn sine(phase: f32) -> f32 {
    let centred = 0.5 - phase;
    let x = (0.25 - (centred.abs() - 0.25).abs()).copysign(centred);
    x * (6.281_28 + x * x * (-41.095_27 + x * x * 73.585_5))
}

/// Moves a phase on by less than a turn.
pub fn advance(phase: &mut f32, turns: f32) {
    *phase += turns;
    if *phase >= 1.0 {
        *phase -= 1.0;
    }
}

/// Ends a decay before it reaches the subnormal numbers, which are very slow.
pub fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

/// Multiplies a block by a gain that goes in a straight line.
#[inline]
pub fn ramp(block: &mut Block, from: f32, to: f32) {
    const SHARES: Block = {
        let (mut shares, mut index) = ([0.0; BLOCK], 0);
        while index < BLOCK {
            shares[index] = (index + 1) as f32 / BLOCK as f32;
            index += 1;
        }
        shares
    };
    for index in 0..BLOCK {
        block[index] *= from + (to - from) * SHARES[index];
    }
}

#[inline]
pub fn add(sum: &mut Block, block: &Block, gain: f32) {
    for index in 0..BLOCK {
        sum[index] += block[index] * gain;
    }
}

/// White noise and small variations. Seeded, so that a recording comes out the same every time.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9) | 1)
    }

    /// Another, whose numbers are unrelated to this one's.
    pub fn fork(&mut self) -> Self {
        self.signed();
        Self::new(self.0)
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.signed().abs()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pass {
    Low,
    Band,
    High,
}

/// A two-pole state-variable filter, which stays stable while it is swept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Svf {
    band: f32,
    low: f32,
}

impl Svf {
    /// `cutoff` is a share of the sample rate, below a half.
    pub fn run(&mut self, block: &mut Block, pass: Pass, cutoff: f32, resonance: f32) {
        let (g, k) = ((PI * cutoff).tan(), 1.0 / resonance);
        let a = 1.0 / (1.0 + g * (g + k));
        let (b, c) = (g * a, g * g * a);
        let (of_input, of_band, of_low) = match pass {
            Pass::Low => (0.0, 0.0, 1.0),
            Pass::Band => (0.0, k, 0.0),
            Pass::High => (1.0, -k, -1.0),
        };
        for sample in block {
            let above = *sample - self.low;
            let band = a * self.band + b * above;
            let low = self.low + b * self.band + c * above;
            (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
            *sample = of_input * *sample + of_band * band + of_low * low;
        }
        (self.band, self.low) = (flushed(self.band), flushed(self.low));
    }
}
