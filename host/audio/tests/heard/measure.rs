//! Measurements of a recording.

use std::f64::consts::TAU;
use std::ops::Range;

/// Stereo samples, left and right in turn.
#[derive(Clone, PartialEq)]
pub struct Take {
    pub rate: u32,
    pub samples: Vec<f32>,
}

pub fn decibels(power: f64) -> f64 {
    10.0 * (power + 1e-20).log10()
}

impl Take {
    /// The part between two times in seconds.
    pub fn during(&self, seconds: Range<f64>) -> Self {
        let index = |seconds: f64| 2 * (seconds * f64::from(self.rate)) as usize;
        Self { rate: self.rate, samples: self.samples[index(seconds.start)..index(seconds.end)].to_vec() }
    }

    pub fn mono(&self) -> Vec<f64> {
        self.samples.chunks(2).map(|frame| f64::from(frame[0] + frame[1]) / 2.0).collect()
    }

    pub fn peak(&self) -> f32 {
        assert!(self.samples.iter().all(|sample| sample.is_finite()));
        self.samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// The mean power, in dB.
    pub fn level(&self) -> f64 {
        decibels(mean_square(self.samples.iter().map(|&sample| sample.into())))
    }

    /// By how many dB the right is louder than the left.
    pub fn balance(&self) -> f64 {
        let side = |first| mean_square(self.samples[first..].iter().step_by(2).map(|&sample| sample.into()));
        decibels(side(1) / side(0))
    }

    /// The power of one frequency, in dB.
    pub fn level_at(&self, hz: f64) -> f64 {
        let mono = self.mono();
        let (length, twice_cos) = (mono.len() as f64, 2.0 * (TAU * hz / f64::from(self.rate)).cos());
        let (mut last, mut before) = (0.0, 0.0);
        for (index, sample) in mono.iter().enumerate() {
            let x = 2.0 * index as f64 / length - 1.0;
            (last, before) = (sample * (1.0 - x * x).powi(2) + twice_cos * last - before, last);
        }
        decibels((last * last + before * before - twice_cos * last * before) * 7.0 / (length * length))
    }

    /// Which of `candidates` is the loudest.
    pub fn loudest_of(&self, candidates: impl IntoIterator<Item = f64>) -> f64 {
        let levels = candidates.into_iter().map(|hz| (self.level_at(hz), hz));
        levels.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }

    /// How many cents the strongest partial within 60 cents of `hz` lies from it.
    pub fn cents_from(&self, hz: f64) -> f64 {
        let near = (-30..=30).map(|step| hz * (f64::from(2 * step) / 1200.0).exp2());
        1200.0 * (self.loudest_of(near) / hz).log2()
    }

    /// The power in about an octave around `hz`, in dB.
    pub fn band_level(&self, hz: f64) -> f64 {
        let angle = TAU * hz / f64::from(self.rate);
        let width = angle.sin() / 2.0;
        let mut signal = self.mono();
        for _ in 0..2 {
            let (mut inputs, mut outputs) = ([0.0; 2], [0.0; 2]);
            for sample in &mut signal {
                let fed_back = 2.0 * angle.cos() * outputs[0] - (1.0 - width) * outputs[1];
                let output = (width * (*sample - inputs[1]) + fed_back) / (1.0 + width);
                (inputs, outputs, *sample) = ([*sample, inputs[0]], [output, outputs[0]], output);
            }
        }
        decibels(mean_square(signal.into_iter()))
    }

    /// The beats a minute, from 100 to 170, whose multiples best line up the rises in loudness.
    pub fn tempo(&self) -> f64 {
        let frame = self.rate as usize / 200;
        let mono = self.mono();
        let slope = |frame: &[f64]| mean_square(frame.windows(2).map(|pair| pair[1] - pair[0])).sqrt();
        let loudness: Vec<f64> = mono.chunks_exact(frame).map(slope).collect();
        let rises: Vec<f64> = loudness.windows(3).map(|three| (three[2] - three[0]).max(0.0)).collect();
        let likeness = |lag: usize| rises.iter().zip(&rises[lag..]).map(|(a, b)| a * b).sum::<f64>();
        let fit = |tempo: f64| {
            let beat = 60.0 / tempo * f64::from(self.rate) / frame as f64;
            (1..=16).map(|beats| likeness((f64::from(beats) * beat).round() as usize)).sum::<f64>()
        };
        let fits = (1000..=1700).map(|tenths| f64::from(tenths) / 10.0).map(|tempo| (fit(tempo), tempo));
        fits.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }

    /// The largest fourth difference. It is near 0 for low tones, and three times the size of any jump.
    pub fn roughness(&self) -> f32 {
        let bend = |s: &[f32]| (s[0] - 4.0 * s[2] + 6.0 * s[4] - 4.0 * s[6] + s[8]).abs();
        self.samples.windows(9).map(bend).fold(0.0, f32::max)
    }
}

fn mean_square(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.map(|value| value * value).sum::<f64>() / count
}
