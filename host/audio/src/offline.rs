//! The mixer run tick by tick with no device, and its output as a file.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use paperwick_api::audio::{Library, Music, SoundCue};
use paperwick_api::time::TICKS_PER_SECOND;

use crate::{Mixer, RATE, Remote};

/// Both ends of a mixer, kept in step with the game's ticks.
pub struct Offline {
    pub remote: Remote,
    mixer: Mixer,
    rate: u64,
    ticks: u64,
    samples: Vec<f32>,
}

impl Offline {
    pub fn new(library: Library, rate: u32) -> Self {
        let (mut remote, mixer) = crate::connect(rate);
        remote.set_library(library);
        Self { remote, mixer, rate: rate.into(), ticks: 0, samples: Vec::new() }
    }

    /// Plays one tick and gives its samples, left and right in turn.
    pub fn tick(&mut self, sounds: &[SoundCue], music: Music) -> &[f32] {
        self.remote.play(sounds, music);
        let frames_by = |ticks: u64| ticks * self.rate / u64::from(TICKS_PER_SECOND);
        self.samples.resize(2 * (frames_by(self.ticks + 1) - frames_by(self.ticks)) as usize, 0.0);
        self.ticks += 1;
        self.mixer.fill(&mut self.samples);
        &self.samples
    }
}

/// Stereo 16-bit PCM at [`RATE`].
pub struct WavFile {
    writer: hound::WavWriter<BufWriter<File>>,
    path: PathBuf,
}

impl WavFile {
    /// The format counts its bytes in 32 bits, which comes to a little over six hours.
    pub const MOST_TICKS: u32 = 6 * 3600 * TICKS_PER_SECOND;

    pub fn create(path: &Path) -> Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
        let writer = hound::WavWriter::create(path, spec).with_context(|| cannot_write(path))?;
        Ok(Self { writer, path: path.to_owned() })
    }

    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        let most = 2 * u64::from(Self::MOST_TICKS) * u64::from(RATE / TICKS_PER_SECOND);
        let total = u64::from(self.writer.len()) + samples.len() as u64;
        ensure!(total <= most, "{}: a WAV file holds six hours at most", cannot_write(&self.path));
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)).round() as i16));
        writer.flush().with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
