//! Writes a recording as the match is played.

use super::panic::Panic;
use super::{Footer, Header, TickLine};
use crate::content::Source;
use anyhow::{Result, anyhow};
use paperwick_api::event::Checksum;
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub struct Recorder {
    path: PathBuf,
    file: BufWriter<File>,
    latest: MatchInput,
    ticks: usize,
}

impl Recorder {
    pub fn create(path: &Path, setup: &MatchSetup, source: &Source) -> Result<Self> {
        Self::with_header(path, &Header::new(setup, source))
    }

    pub(super) fn with_header(path: &Path, header: &Header) -> Result<Self> {
        let file = BufWriter::new(File::create(path).map_err(|error| cannot_write(path, &error))?);
        let mut recorder = Self { path: path.to_owned(), file, latest: MatchInput::default(), ticks: 0 };
        recorder.line(header)?;
        Ok(recorder)
    }

    pub fn ticks(&self) -> usize {
        self.ticks
    }

    pub fn record(&mut self, played: MatchInput, checksum: Checksum) -> Result<()> {
        let input = (played != self.latest).then(|| played.into());
        self.latest = played;
        self.ticks += 1;
        self.line(&TickLine { checksum: checksum.to_string(), input })
    }

    /// Gives the file's path.
    pub fn finish(self) -> Result<PathBuf> {
        self.end_with(None)
    }

    pub(super) fn end_with(mut self, panic: Option<&Panic>) -> Result<PathBuf> {
        self.line(&Footer { ticks: self.ticks, panic: panic.cloned() })?;
        self.file.flush().map_err(|error| cannot_write(&self.path, &error))?;
        Ok(self.path)
    }

    fn line(&mut self, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string(value)?;
        writeln!(self.file, "{text}").map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Not kept as an `io::Error`, which could pass for standard output's closed pipe.
fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot write the recording {}: {error}", path.display())
}
