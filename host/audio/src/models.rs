//! The instruments' bodies: struck, plucked and blown.

use std::f32::consts::TAU;

use paperwick_api::audio::{LOWEST_STRING, MOST_MODES, Mode};

use crate::delay::Delay;
use crate::dsp::{Block, Dice, Rate, advance, decayed, flushed, from_db, sine};

/// A sound's first moment, which is all that a model needs to know of it.
pub struct Onset {
    /// In Hz.
    pub pitch: f32,
    /// 1 for a plain note. Harder is brighter.
    pub force: f32,
    /// The layer's, in ms.
    pub decay: f32,
}

/// A drum, a bell or a piece of wood: a few decaying sines.
pub struct Struck {
    partials: [Partial; MOST_MODES],
    tuned_to: f32,
}

/// The frames of a partial that are worked out side by side.
const STRIDE: usize = 8;

/// A point that spirals in to the origin. Its height is the signal.
#[derive(Default)]
struct Partial {
    ratio: f32,
    /// What each frame leaves.
    fade: f32,
    x: f32,
    y: f32,
    /// Where (1, 0) would be after each frame of a stride.
    cos: [f32; STRIDE],
    sin: [f32; STRIDE],
}

impl Struck {
    pub fn new(modes: &[Mode], onset: &Onset, rate: Rate, dice: &mut Dice) -> Self {
        let partial = |index: usize| {
            let Some(&Mode(ratio, level, fade)) = modes.get(index) else { return Partial::default() };
            // No two blows land on the same spot, and a harder one wakes the upper modes.
            let spot = if index == 0 { 1.0 } else { from_db(2.0 * dice.signed()) * onset.force.sqrt() };
            // Starting in opposite directions keeps their first peaks from adding up.
            let sign = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let fade = decayed((fade - 1.0) * 1000.0 / rate.hz, onset.decay);
            Partial { ratio, fade, x: sign * from_db(level) * spot, ..Partial::default() }
        };
        Self { partials: std::array::from_fn(partial), tuned_to: 0.0 }
    }

    /// `turn` is the pitch as a share of the sample rate.
    pub fn fill(&mut self, block: &mut Block, turn: f32) {
        // The last third of a cent of a bend is not worth eight sines a block.
        let is_bent = (turn - self.tuned_to).abs() > turn * 2e-4;
        if is_bent {
            self.tuned_to = turn;
        }
        block.fill(0.0);
        for partial in self.partials.iter_mut().filter(|partial| partial.x.abs() + partial.y.abs() > 1e-4) {
            if is_bent {
                partial.tune(turn * partial.ratio);
            }
            partial.add_to(block);
        }
    }
}

impl Partial {
    fn tune(&mut self, turn: f32) {
        let fade = if turn < 0.47 { self.fade } else { 0.0 };
        let (sin, cos) = (TAU * turn).sin_cos();
        let (mut x, mut y) = (1.0, 0.0);
        for frame in 0..STRIDE {
            (x, y) = (fade * (x * cos - y * sin), fade * (x * sin + y * cos));
            (self.cos[frame], self.sin[frame]) = (x, y);
        }
    }

    fn add_to(&mut self, block: &mut Block) {
        let Self { mut x, mut y, cos, sin, .. } = *self;
        for stride in block.as_chunks_mut::<STRIDE>().0 {
            for frame in 0..STRIDE {
                stride[frame] += x * sin[frame] + y * cos[frame];
            }
            (x, y) = (x * cos[STRIDE - 1] - y * sin[STRIDE - 1], x * sin[STRIDE - 1] + y * cos[STRIDE - 1]);
        }
        (self.x, self.y) = (x, y);
    }
}

/// A wave that goes round a delay and loses its upper partials a little on each turn.
pub struct Plucked {
    /// Of the one-pole low-pass in the loop.
    pole: f32,
    /// The frames by which that filter lengthens the loop, which would put the note out of tune.
    lag: f32,
    last: f32,
}

impl Plucked {
    pub fn new(
        bright: f32,
        pick: f32,
        onset: &Onset,
        rate: Rate,
        string: &mut Delay,
        dice: &mut Dice,
    ) -> Self {
        let pitch = onset.pitch.clamp(LOWEST_STRING, rate.hz / 4.0);
        // A partial at 2 kHz decays this much a second, whatever the note and the sample rate.
        let loss = 40.0 * 0.06_f32.powf(bright);
        let spread = 2.0 * loss / (pitch * (TAU * 2000.0 / rate.hz).powi(2));
        let pole = 1.0 + (1.0 - (1.0 + 4.0 * spread).sqrt()) / (2.0 * spread);
        let angle = TAU * pitch / rate.hz;
        let lag = (pole * angle.sin()).atan2(1.0 - pole * angle.cos()) / angle;

        // The force on the bridge of a string let go from a point is a pulse; the pick adds its scrape.
        let period = rate.hz / pitch;
        let softness = rate.smoothing(900.0 * 8.0_f32.powf(bright) * onset.force);
        let scrape = 0.25 * (rate.hz / 48_000.0).sqrt();
        let mut last = 0.0;
        string.clear();
        for frame in 0..2 * period as usize {
            let pulse = if (frame as f32 / period + 0.9).fract() < pick { 1.0 - pick } else { -pick };
            last += (1.5 * pulse + scrape * dice.signed() - last) * softness;
            string.push(last);
        }
        Self { pole, lag, last }
    }

    pub fn fill(&mut self, block: &mut Block, period: f32, string: &mut Delay) {
        let Self { pole, mut last, .. } = *self;
        string.circulate(block, period - self.lag, |sample, returned| {
            last = pole * last + (1.0 - pole) * returned;
            *sample = last;
            last
        });
        self.last = last;
    }
}

/// A few harmonics that open as the note speaks, and breath that rings in a bore of the same pitch.
pub struct Flute {
    bright: f32,
    breath: f32,
    phase: f32,
    /// Falls from 1 as the note speaks.
    chiff: f32,
    chiff_fade: f32,
    /// The player's uneven wind.
    gust: f32,
    gust_easing: f32,
    air: f32,
    air_smoothing: f32,
}

impl Flute {
    pub fn new(bright: f32, breath: f32, onset: &Onset, rate: Rate, bore: &mut Delay) -> Self {
        bore.clear();
        Self {
            bright: (bright * onset.force.sqrt()).min(1.0),
            breath: breath * (rate.hz / 48_000.0).sqrt(),
            phase: 0.0,
            chiff: 1.0,
            chiff_fade: decayed(rate.block_ms, 260.0),
            gust: 0.0,
            gust_easing: rate.easing(160.0),
            air: 0.0,
            air_smoothing: rate.smoothing(3000.0),
        }
    }

    pub fn fill(&mut self, block: &mut Block, period: f32, bore: &mut Delay, dice: &mut Dice) {
        self.chiff = flushed(self.chiff * self.chiff_fade);
        self.gust += (dice.signed() * self.gust_easing.sqrt().recip() - self.gust) * self.gust_easing;
        let open = self.bright * (1.0 - 0.6 * self.chiff) * (1.0 + 0.3 * self.gust);
        let (second, third, fourth, fifth) = (0.6 * open, 0.5 * open, 0.22 * open * open, 0.14 * open * open);
        let (tone, breath) = (0.8 + 0.06 * self.gust, self.breath * (0.45 + 1.3 * self.chiff));
        let Self { mut phase, mut air, air_smoothing, .. } = *self;
        bore.circulate(block, period, |sample, returned| {
            // Chebyshev polynomials turn one sine into its harmonics.
            let x = sine(phase);
            let t2 = 2.0 * x * x - 1.0;
            let t3 = 2.0 * x * t2 - x;
            let t4 = 2.0 * x * t3 - t2;
            let t5 = 2.0 * x * t4 - t3;
            advance(&mut phase, 1.0 / period);
            air += (dice.signed() * (1.0 + 0.5 * x) - air) * air_smoothing;
            let ringing = air + 0.82 * returned;
            *sample = tone * (x + second * t2 + third * t3 + fourth * t4 + fifth * t5) + breath * ringing;
            ringing
        });
        (self.phase, self.air) = (phase, air);
    }
}
