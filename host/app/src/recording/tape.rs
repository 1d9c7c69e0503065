//! The recording that a window makes or shows, if it has one.

use anyhow::Result;
use paperwick_api::boundary::Logic;
use paperwick_api::event::Event;
use paperwick_api::input::{Action, Input};
use paperwick_api::output::Output;
use paperwick_api::time::TICKS_PER_SECOND;

use crate::exit::tell;
use crate::history::Played;
use crate::notices::{Notices, Topic};
use crate::recording::{Playback, Recorder};

/// How long the last picture of a replay stays up.
const LINGER: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Default)]
pub enum Tape {
    #[default]
    None,
    /// Of the first match only.
    Recording(Box<Recorder>),
    Showing {
        playback: Box<Playback>,
        paused: bool,
        lingered: u32,
    },
}

impl Tape {
    pub fn recording(recorder: Recorder) -> Self {
        Self::Recording(Box::new(recorder))
    }

    pub fn showing(playback: Playback) -> Self {
        Self::Showing { playback: Box::new(playback), paused: false, lingered: 0 }
    }

    /// What drives this tick, given what the player did. `None` holds the game still.
    pub fn drive(&mut self, input: Input, notices: &mut Notices) -> Option<Input> {
        let Self::Showing { playback, paused, lingered } = self else { return Some(input) };
        if input.players[0].pressed.contains(Action::Pause) {
            *paused = !*paused;
            notices
                .brief(Topic::Recording, if *paused { "The replay is paused" } else { "The replay goes on" });
        }
        let replayed = playback.input();
        if replayed.is_none() {
            if *lingered == 0 {
                notices.brief(Topic::Recording, "The replay has ended");
            }
            *lingered += 1;
        }
        replayed.filter(|_| !*paused)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Showing { lingered: LINGER.., .. })
    }

    /// Records or checks the tick just played. Fails if a replay differs; a full disk only ends a recording.
    pub fn follow(&mut self, output: &Output, logic: &mut dyn Logic, notices: &mut Notices) -> Result<()> {
        let mut checksum = || logic.checksum().ok().flatten();
        match self {
            Self::None => {}
            Self::Showing { playback, .. } => {
                playback.verify(checksum()).inspect_err(|_| *self = Self::None)?
            }
            Self::Recording(recorder) if output.began.is_some() && recorder.ticks() > 0 => {
                self.stop("", notices)
            }
            Self::Recording(recorder) => {
                let Some(played) = output.played else { return Ok(()) };
                if let Err(error) = recorder.record(Played { input: played, checksum: checksum() }) {
                    *self = Self::None;
                    notices.warn(Topic::Recording, format!("Recording has stopped: {error}"));
                } else if output.events.iter().any(|timed| matches!(timed.event, Event::End { .. })) {
                    self.stop("", notices);
                }
            }
        }
        Ok(())
    }

    /// No one build and content could repeat a match that changed them halfway.
    pub fn note_swap(&mut self, notices: &mut Notices) {
        if matches!(self, Self::Recording(_)) {
            self.stop(", up to the reload", notices);
        }
    }

    pub fn close(&mut self) -> Result<()> {
        match std::mem::take(self) {
            Self::Recording(recorder) => tell(format_args!("Recorded {}", recorder.finish()?.display())),
            Self::Showing { playback, .. } if playback.input().is_none() => playback.finish()?,
            Self::None | Self::Showing { .. } => {}
        }
        Ok(())
    }

    fn stop(&mut self, extent: &str, notices: &mut Notices) {
        let Self::Recording(recorder) = std::mem::take(self) else { return };
        match recorder.finish() {
            Ok(path) => notices.brief(Topic::Recording, format!("Recorded {}{extent}", path.display())),
            Err(error) => notices.warn(Topic::Recording, format!("Recording has stopped: {error}")),
        }
    }
}
