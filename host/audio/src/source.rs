//! Where a voice's signal comes from: oscillators, noises, and models of strings, flutes and struck bodies.

use crate::dsp::{Block, Delay, Dice, Rate, Tap, advance, decayed, flushed, from_db, sine};
use paperwick_api::audio::{LOWEST_STRING, Library, MOST_MODES, Mode, Source, find};
use std::f32::consts::TAU;

/// A sound's first moment, which is all that a model needs to know of it.
pub struct Onset {
    /// In Hz.
    pub pitch: f32,
    /// 1 for a plain note. Harder is brighter.
    pub force: f32,
    /// The layer's, in ms.
    pub decay: f32,
}

pub enum Generator {
    Sine { phase: f32 },
    Saw { phase: f32 },
    Square { phase: f32 },
    Noise,
    Crackle(Crackle),
    Bubbles(Bubbles),
    Struck(Struck),
    Plucked(Plucked),
    Flute(Flute),
}

impl Generator {
    /// `tube` is the voice's delay, which serves as a string or a bore.
    pub fn new(
        source: Source,
        onset: &Onset,
        library: &Library,
        rate: Rate,
        tube: &mut Delay,
        dice: &mut Dice,
    ) -> Self {
        match source {
            Source::Sine => Self::Sine { phase: 0.0 },
            Source::Saw => Self::Saw { phase: 0.5 },
            Source::Square => Self::Square { phase: 0.25 },
            Source::Noise => Self::Noise,
            Source::Crackle(density) => Self::Crackle(Crackle::new(density, rate)),
            Source::Bubbles(density) => Self::Bubbles(Bubbles::new(density, rate)),
            Source::Struck(material) => {
                let modes = find(&library.materials, material).map_or(&[][..], Vec::as_slice);
                Self::Struck(Struck::new(modes, onset, rate, dice))
            }
            Source::Plucked { bright, pick } => {
                Self::Plucked(Plucked::new(bright, pick, onset, rate, tube, dice))
            }
            Source::Flute { bright, breath } => Self::Flute(Flute::new(bright, breath, onset, rate, tube)),
        }
    }

    /// Whether it spreads its power evenly over all frequencies.
    pub fn is_white(&self) -> bool {
        matches!(self, Self::Noise | Self::Crackle(_))
    }

    /// `pitch` is in Hz.
    pub fn fill(&mut self, block: &mut Block, pitch: f32, rate: Rate, tube: &mut Delay, dice: &mut Dice) {
        let turn = (pitch / rate.hz).min(0.45);
        let period = || rate.hz / pitch.clamp(LOWEST_STRING, rate.hz / 4.0);
        match self {
            Self::Sine { phase } => oscillate(block, phase, turn, sine),
            Self::Saw { phase } => oscillate(block, phase, turn, |phase| saw(phase, turn)),
            Self::Square { phase } => {
                oscillate(block, phase, turn, |phase| {
                    0.7 * (saw(phase, turn) - saw((phase + 0.5) % 1.0, turn))
                });
            }
            Self::Noise => block.fill_with(|| dice.signed()),
            Self::Crackle(crackle) => crackle.fill(block, dice),
            Self::Bubbles(bubbles) => bubbles.fill(block, turn, dice),
            Self::Struck(body) => body.fill(block, turn),
            Self::Plucked(string) => string.fill(block, period(), tube),
            Self::Flute(flute) => flute.fill(block, period(), tube, dice),
        }
    }
}

fn oscillate(block: &mut Block, phase: &mut f32, turn: f32, wave: impl Fn(f32) -> f32) {
    for sample in block {
        *sample = wave(*phase);
        advance(phase, turn);
    }
}

/// Its edge is rounded over two frames, so that it does not alias.
fn saw(phase: f32, turn: f32) -> f32 {
    let (after, before) = ((1.0 - phase / turn).max(0.0), (1.0 - (1.0 - phase) / turn).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

pub struct Crackle {
    chance: f32,
    fade: f32,
    /// Keeps a dense crackle from being much louder than a sparse one.
    gain: f32,
    grain: f32,
}

impl Crackle {
    const GRAIN_MS: f32 = 5.0;

    fn new(density: f32, rate: Rate) -> Self {
        let gain = (4000.0 / density).powf(0.2) * 1.6;
        Self {
            chance: density / rate.hz,
            fade: decayed(1000.0 / rate.hz, Self::GRAIN_MS),
            gain,
            grain: gain / 2.0,
        }
    }

    fn fill(&mut self, block: &mut Block, dice: &mut Dice) {
        for sample in block {
            let roll = dice.share();
            if roll < self.chance {
                // Most grains are small, as in real paper.
                self.grain = self.grain.max(self.gain * (roll / self.chance).powi(2));
            }
            self.grain *= self.fade;
            *sample = self.grain * dice.signed();
        }
        self.grain = flushed(self.grain);
    }
}

/// One drop at a time. Each rises in pitch as it fades, as a bubble does on nearing the surface.
pub struct Bubbles {
    chance: f32,
    fade: f32,
    rise: f32,
    smoothing: f32,
    phase: f32,
    ratio: f32,
    drop: f32,
    level: f32,
}

impl Bubbles {
    fn new(density: f32, rate: Rate) -> Self {
        Self {
            chance: density * rate.block_ms / 1000.0,
            fade: decayed(rate.block_ms, 110.0),
            rise: (rate.block_ms / 60.0).exp2(),
            smoothing: rate.smoothing(200.0),
            phase: 0.0,
            ratio: 1.0,
            drop: 1.0,
            level: 0.0,
        }
    }

    fn fill(&mut self, block: &mut Block, turn: f32, dice: &mut Dice) {
        if dice.share() < self.chance {
            (self.ratio, self.drop) = (dice.signed().exp2(), 0.4 + 0.8 * dice.share());
        }
        self.ratio = (self.ratio * self.rise).min(4.0);
        self.drop = flushed(self.drop * self.fade);
        for sample in block {
            self.level += (self.drop - self.level) * self.smoothing;
            *sample = self.level * sine(self.phase);
            advance(&mut self.phase, (turn * self.ratio).min(0.45));
        }
        self.level = flushed(self.level);
    }
}

type Modes = [f32; MOST_MODES];

/// A bank of decaying sines, each a point that turns about the origin.
#[derive(Default)]
pub struct Struck {
    ratios: Modes,
    fades: Modes,
    x: Modes,
    y: Modes,
    cos: Modes,
    sin: Modes,
    tuned_to: f32,
}

impl Struck {
    fn new(modes: &[Mode], onset: &Onset, rate: Rate, dice: &mut Dice) -> Self {
        let mut body = Self::default();
        for (index, &Mode(ratio, level, fade)) in modes.iter().take(MOST_MODES).enumerate() {
            // No two blows land on the same spot, and a harder one wakes the upper modes.
            let spot = if index == 0 { 1.0 } else { from_db(2.0 * dice.signed()) * onset.force.sqrt() };
            let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
            body.x[index] = sign * from_db(level) * spot;
            body.ratios[index] = ratio;
            body.fades[index] = decayed((fade - 1.0) * 1000.0 / rate.hz, onset.decay);
        }
        body
    }

    fn fill(&mut self, block: &mut Block, turn: f32) {
        // The last of a bend is not worth eight sines a block.
        if (turn - self.tuned_to).abs() > turn * 2e-4 {
            self.tuned_to = turn;
            for index in 0..MOST_MODES {
                let turn = turn * self.ratios[index];
                let fade = if turn < 0.47 { self.fades[index] } else { 0.0 };
                let (sin, cos) = (TAU * turn).sin_cos();
                (self.sin[index], self.cos[index]) = (fade * sin, fade * cos);
            }
        }
        let Self { mut x, mut y, cos, sin, .. } = *self;
        for sample in block {
            let turned: Modes = std::array::from_fn(|i| x[i] * cos[i] - y[i] * sin[i]);
            y = std::array::from_fn(|i| x[i] * sin[i] + y[i] * cos[i]);
            x = turned;
            *sample = y.iter().sum();
        }
        (self.x, self.y) = (x.map(flushed), y.map(flushed));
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
    fn new(bright: f32, pick: f32, onset: &Onset, rate: Rate, string: &mut Delay, dice: &mut Dice) -> Self {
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

    fn fill(&mut self, block: &mut Block, period: f32, string: &mut Delay) {
        let tap = Tap::new(period - self.lag);
        for sample in block {
            self.last = self.pole * self.last + (1.0 - self.pole) * string.read(&tap);
            string.push(self.last);
            *sample = self.last;
        }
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
    fn new(bright: f32, breath: f32, onset: &Onset, rate: Rate, bore: &mut Delay) -> Self {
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

    fn fill(&mut self, block: &mut Block, period: f32, bore: &mut Delay, dice: &mut Dice) {
        self.chiff = flushed(self.chiff * self.chiff_fade);
        self.gust += (dice.signed() * self.gust_easing.sqrt().recip() - self.gust) * self.gust_easing;
        let open = self.bright * (1.0 - 0.6 * self.chiff) * (1.0 + 0.3 * self.gust);
        let (second, third, fourth, fifth) = (0.6 * open, 0.5 * open, 0.22 * open * open, 0.14 * open * open);
        let (tone, breath) = (0.8 + 0.06 * self.gust, self.breath * (0.45 + 1.3 * self.chiff));
        let tap = Tap::new(period);
        for sample in block {
            // Chebyshev polynomials turn one sine into its harmonics.
            let x = sine(self.phase);
            let t2 = 2.0 * x * x - 1.0;
            let t3 = 2.0 * x * t2 - x;
            let t4 = 2.0 * x * t3 - t2;
            let t5 = 2.0 * x * t4 - t3;
            advance(&mut self.phase, 1.0 / period);
            self.air += (dice.signed() * (1.0 + 0.5 * x) - self.air) * self.air_smoothing;
            let ringing = self.air + 0.82 * bore.read(&tap);
            bore.push(ringing);
            *sample = tone * (x + second * t2 + third * t3 + fourth * t4 + fifth * t5) + breath * ringing;
        }
    }
}
