//! Writes a recording as the match is played.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_content::disk::File;
use serde::Serialize;

use super::panic::Panic;
use super::{Footer, Header, TickLine};
use crate::content::Source;
use crate::draft::Draft;
use crate::exit::tell;
use crate::history::Played;

/// An old file at its path stays until it has finished.
pub struct Recorder {
    path: PathBuf,
    file: BufWriter<File>,
    /// Until the recording has ended.
    draft: Option<Draft>,
    latest: MatchInput,
    ticks: usize,
}

impl Recorder {
    pub fn create(path: &Path, setup: &MatchSetup, source: &Source) -> Result<Self> {
        Self::with_header(path, &Header::new(setup, source, None)?)
    }

    pub(super) fn with_header(path: &Path, header: &Header) -> Result<Self> {
        let draft = Draft::begin(path)?;
        let file = BufWriter::new(File::create(draft.path()).map_err(|error| cannot_write(path, &error))?);
        let mut recorder =
            Self { path: path.to_owned(), file, draft: Some(draft), latest: MatchInput::default(), ticks: 0 };
        recorder.line(header)?;
        Ok(recorder)
    }

    pub fn ticks(&self) -> usize {
        self.ticks
    }

    pub fn record(&mut self, Played { input: played, checksum }: Played) -> Result<()> {
        let input = (played != self.latest).then(|| played.into());
        self.latest = played;
        self.ticks += 1;
        self.line(&TickLine { checksum: checksum.unwrap_or_default().to_string(), input })
    }

    /// Gives the file's path.
    pub fn finish(self) -> Result<PathBuf> {
        self.finish_with(None)
    }

    pub(super) fn finish_with(mut self, panic: Option<&Panic>) -> Result<PathBuf> {
        self.end(panic)?;
        self.draft.take().map_or(Ok(()), Draft::commit)?;
        Ok(self.path.clone())
    }

    /// Ends the recording of a run that failed, beside any old file. Gives its path.
    pub fn set_aside(mut self) -> Result<PathBuf> {
        self.end(None)?;
        self.draft.take().map_or(Ok(self.path.clone()), Draft::set_aside)
    }

    fn end(&mut self, panic: Option<&Panic>) -> Result<()> {
        self.line(&Footer { ticks: self.ticks, panic: panic.cloned() })?;
        self.file.flush().map_err(|error| cannot_write(&self.path, &error))
    }

    fn line(&mut self, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string(value)?;
        writeln!(self.file, "{text}").map_err(|error| cannot_write(&self.path, &error))
    }
}

/// What led up to a panic or a full disk is worth keeping. A launch that failed leaves nothing.
impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some(Ok(path)) = self.draft.take().filter(|_| self.ticks > 0).map(Draft::set_aside) {
            tell(format_args!("What was recorded so far is in {}", path.display()));
        }
    }
}

/// Not kept as an `io::Error`, which could pass for standard output's closed pipe.
fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot write the recording {}: {error}", path.display())
}
