//! One sounding layer. It copies all that it needs, so that it outlives the library that it came from.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::audio::{Filter, LOWEST_STRING, Layer, Library, Source, find};
use paperwick_api::id::CueId;

use crate::bus::{Buses, Route};
use crate::delay::Delay;
use crate::dsp::{self, BLOCK, Block, Dice, Pass, Rate, Svf, decayed, from_db, from_semitones};
use crate::models::Onset;
use crate::source::Generator;

/// A voice ends when it has fallen to this, or by 60 dB.
const INAUDIBLE: f32 = 2e-4;
/// A held note's vibrato is at its full depth after this many ms.
const VIBRATO_ONSET: f32 = 450.0;
const SKIRT_RESONANCE: f32 = 0.6;

/// One playing of a sound or of an instrument's note.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub route: Route,
    pub cue: Option<CueId>,
    /// In Hz.
    pub note: f32,
    /// Multiplies fixed pitches and filters.
    pub detune: f32,
    pub gain: f32,
    /// 1 for a plain note. Harder is brighter.
    pub force: f32,
    pub pan: f32,
    pub room: f32,
    /// In ms.
    pub delay: f32,
    /// Of a written note, in ms.
    pub length: Option<f32>,
    /// Semitones and ms, in place of the layer's own bend.
    pub slide: Option<(f32, f32)>,
}

pub struct Voice {
    pub route: Route,
    pub cue: Option<CueId>,
    /// How many playings of its cue have begun since its own.
    pub successors: u8,
    /// In ms, and below 0 while it waits.
    age: f32,
    generator: Generator,
    dice: Dice,
    pitch: Pitch,
    filter: Option<Sweep>,
    envelope: Envelope,
    flutter: (f32, f32),
    drive: f32,
    gain: f32,
    /// What the last block's level ended at.
    level: f32,
    pan: (f32, f32),
    sides: (f32, f32),
    room: f32,
}

struct Pitch {
    hz: f32,
    bend: f32,
    bend_fade: f32,
    glide: f32,
    vibrato: (f32, f32),
}

struct Sweep {
    pass: Pass,
    /// In octaves above 1 Hz: at the start, at `turn`, and at the end.
    cutoffs: [f32; 3],
    /// The share of the voice's life at which its decay begins.
    turn: f32,
    resonance: f32,
    svf: Svf,
    /// A second stage for a band of noise, which otherwise hisses at every cutoff alike.
    skirts: Option<Svf>,
}

struct Envelope {
    attack: f32,
    decay_from: f32,
    life: f32,
    /// What each block of the decay leaves.
    fade: f32,
    /// When the written note ends, and what each block from then leaves.
    release: Option<(f32, f32)>,
    /// What the decay and the release have left.
    left: f32,
    /// What a fade-out has left, and takes in each block.
    kept: (f32, f32),
}

pub fn new_tube(rate: Rate) -> Delay {
    Delay::new(rate.hz / LOWEST_STRING)
}

impl Voice {
    /// `at` is the layer's own delay, in ms.
    pub fn new(
        layer: &Layer,
        at: f32,
        stroke: &Stroke,
        library: &Library,
        rate: Rate,
        tube: &mut Delay,
        mut dice: Dice,
    ) -> Self {
        let sample = if let Source::Sample(id) = layer.source { find(&library.samples, id) } else { None };
        let hz = layer.ratio
            * match sample {
                Some(_) => stroke.detune,
                None => layer.hz.map_or(stroke.note, |hz| hz * stroke.detune),
            };
        let whole = sample.filter(|_| layer.envelope == Layer::default().envelope);
        let (attack, hold, decay) = whole.map_or(layer.envelope, |sample| (0.1, sample.millis() / hz, 10.0));
        let life = attack + hold + decay;
        let (bend, bend_ms) = stroke.slide.filter(|_| layer.hz.is_none()).unwrap_or(layer.bend);
        let onset = Onset { pitch: hz * from_semitones(bend), force: stroke.force, decay };
        let release = stroke.length.zip(layer.release).map(|(end, ms)| (end, decayed(rate.block_ms, ms)));
        Self {
            route: stroke.route,
            cue: stroke.cue,
            successors: 0,
            age: -((stroke.delay + at) / rate.block_ms).round() * rate.block_ms,
            generator: Generator::new(layer.source, &onset, library, rate, tube, &mut dice),
            pitch: Pitch {
                hz,
                bend,
                bend_fade: 1.0 - rate.easing(bend_ms.max(0.1)),
                glide: layer.glide,
                vibrato: layer.vibrato,
            },
            filter: layer
                .filter
                .as_ref()
                .and_then(|f| Sweep::new(f, layer.source, stroke.detune, (attack + hold) / life)),
            envelope: Envelope {
                attack,
                decay_from: attack + hold,
                life,
                fade: decayed(rate.block_ms, decay),
                release,
                left: 1.0,
                kept: (1.0, 0.0),
            },
            flutter: layer.flutter,
            drive: layer.drive,
            gain: stroke.gain * from_db(layer.level),
            level: 0.0,
            pan: (stroke.pan + layer.pan.0, layer.pan.1 - layer.pan.0),
            sides: dsp::panned(stroke.pan + layer.pan.0),
            room: stroke.room,
            dice,
        }
    }

    /// How loud it is, or is about to be.
    pub fn loudness(&self) -> f32 {
        self.gain * self.envelope.left
    }

    pub fn has_sounded(&self) -> bool {
        self.level > 0.0
    }

    pub fn is_fading_out(&self) -> bool {
        self.envelope.kept.1 > 0.0
    }

    /// Whether it is a note that lasts as long as it is written, and not one that rings on.
    pub fn is_held(&self) -> bool {
        self.envelope.release.is_some()
    }

    pub fn fade_out(&mut self, ms: f32, rate: Rate) {
        self.envelope.kept.1 = self.envelope.kept.1.max(rate.block_ms / ms);
    }

    /// Adds a block to its bus, and says whether there will be another.
    pub fn play(&mut self, buses: &mut Buses, rate: Rate, tube: &mut Delay) -> bool {
        self.age += rate.block_ms;
        if self.age < rate.block_ms / 2.0 {
            return !self.is_fading_out();
        }
        let progress = (self.age / self.envelope.life).min(1.0);
        let mut block = [0.0; BLOCK];
        let pitch = self.pitch.next(self.age, progress);
        self.generator.fill(&mut block, pitch, rate, tube, &mut self.dice);
        let passed =
            self.filter.as_mut().map_or(24_000.0 / rate.hz, |sweep| sweep.run(&mut block, progress, rate));
        // Noise comes out at an RMS of a half, however little of it the filter lets through.
        let make_up = if self.generator.is_white() { (0.375 / passed).sqrt() } else { 1.0 };

        let shape = self.envelope.next(self.age);
        let goes_on = self.envelope.kept.0 > 0.0 && self.envelope.left > 1e-3 && self.loudness() > INAUDIBLE;
        let flutter = 1.0 - self.flutter.1 * (0.5 - 0.5 * wave(self.flutter.0, self.age, 0.25));
        let level = if goes_on { shape * flutter * make_up } else { 0.0 };
        dsp::ramp(&mut block, std::mem::replace(&mut self.level, level), level);
        if self.drive > 0.0 {
            saturate(&mut block, self.drive);
        }
        if self.pan.1 != 0.0 {
            self.sides = dsp::panned(self.pan.0 + self.pan.1 * progress);
        }
        let gains = [self.sides.0, self.sides.1, self.room];
        for (sum, gain) in buses.of(self.route).iter_mut().zip(gains) {
            dsp::add(sum, &block, gain * self.gain);
        }
        goes_on
    }
}

/// A slow sine of `hz`, at `age` ms.
fn wave(hz: f32, age: f32, offset: f32) -> f32 {
    let turns = hz * age / 1000.0 + offset;
    dsp::sine(turns - (turns as u32) as f32)
}

/// Leaves a full-scale sample where it is and lifts the rest.
fn saturate(block: &mut Block, drive: f32) {
    let gain = (1.0 + drive * drive).sqrt();
    for sample in block {
        *sample *= gain / (1.0 + (drive * *sample).powi(2)).sqrt();
    }
}

impl Pitch {
    fn next(&mut self, age: f32, progress: f32) -> f32 {
        let (rate, depth) = self.vibrato;
        let vibrato = depth * (age / VIBRATO_ONSET).min(1.0).powi(2) * wave(rate, age, 0.0);
        let semitones = self.bend + self.glide * progress + vibrato;
        self.bend = dsp::flushed(self.bend * self.bend_fade);
        self.hz * from_semitones(semitones)
    }
}

impl Sweep {
    fn new(filter: &Filter, source: Source, detune: f32, turn: f32) -> Option<Self> {
        let (cutoffs, resonance) = filter.cutoffs_and_resonance();
        let octave = |hz: &f32| (hz * detune).log2();
        let (start, end) = (octave(cutoffs.first()?), octave(cutoffs.last()?));
        let middle = if let [_, middle, _] = cutoffs { octave(middle) } else { start + (end - start) * turn };
        let pass = match filter {
            Filter::Low(..) => Pass::Low,
            Filter::Band(..) => Pass::Band,
            Filter::High(..) => Pass::High,
        };
        let skirts = (pass == Pass::Band && source == Source::Noise).then(Svf::default);
        Some(Self { pass, cutoffs: [start, middle, end], turn, resonance, svf: Svf::default(), skirts })
    }

    /// Gives the width of the band that it let through, as a share of the sample rate.
    fn run(&mut self, block: &mut Block, progress: f32, rate: Rate) -> f32 {
        let [start, middle, end] = self.cutoffs;
        let octave = if progress < self.turn {
            start + (middle - start) * progress / self.turn
        } else {
            middle + (end - middle) * (progress - self.turn) / (1.0 - self.turn)
        };
        let cutoff = (octave.exp2() / rate.hz).min(0.45);
        self.svf.run(block, self.pass, cutoff, self.resonance);
        if let Some(skirts) = &mut self.skirts {
            skirts.run(block, Pass::Band, cutoff, SKIRT_RESONANCE);
            return FRAC_PI_2 * cutoff / (self.resonance + SKIRT_RESONANCE);
        }
        match self.pass {
            Pass::Low => FRAC_PI_2 * cutoff * self.resonance,
            Pass::Band => FRAC_PI_2 * cutoff / self.resonance,
            Pass::High => 20_000.0 / rate.hz,
        }
    }
}

impl Envelope {
    fn next(&mut self, age: f32) -> f32 {
        if age > self.decay_from {
            self.left *= self.fade;
        }
        if let Some((_, fade)) = self.release.filter(|&(end, _)| age > end) {
            self.left *= fade;
        }
        self.kept.0 = (self.kept.0 - self.kept.1).max(0.0);
        let risen = if age < self.attack { (age / self.attack).powi(2) } else { 1.0 };
        risen * self.left * self.kept.0
    }
}
