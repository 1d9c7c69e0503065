//! Where a voice's signal comes from: an oscillator, a kind of noise, or a model.

use paperwick_api::audio::{LOWEST_STRING, Library, Source, find};
use paperwick_api::decoded::Sample;

use crate::delay::Delay;
use crate::dsp::{Block, Dice, Rate, advance, decayed, flushed, sine};
use crate::models::{Flute, Onset, Plucked, Struck};

#[expect(clippy::large_enum_variant, reason = "a box would be allocated on the audio thread")]
pub enum Generator {
    Sine {
        phase: f32,
    },
    Saw {
        phase: f32,
    },
    Square {
        phase: f32,
    },
    Noise,
    Crackle(Crackle),
    Bubbles(Bubbles),
    Struck(Struck),
    Plucked(Plucked),
    Flute(Flute),
    /// With how far it has come, in its own frames.
    Sample(Sample, f64),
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
            Source::Sample(id) => {
                find(&library.samples, id).map_or(Self::Noise, |it| Self::Sample(it.clone(), 0.0))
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

    /// `pitch` is in Hz, or for a sample, times its own.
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
            Self::Sample(sample, at) => block.fill_with(|| {
                let (frame, between) = (*at as usize, at.fract() as f32);
                *at += f64::from(turn) * f64::from(sample.rate);
                sample.at(frame) * (1.0 - between) + sample.at(frame + 1) * between
            }),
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
