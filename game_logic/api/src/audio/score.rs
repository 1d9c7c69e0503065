//! Written music, with its notation already read.

use serde::{Deserialize, Serialize};

use crate::id::InstrumentId;

/// Written time is counted in pulses. A step is a sixteenth note, and divides by two, three and four.
pub const PULSES_PER_STEP: u32 = 12;
pub const PULSES_PER_BEAT: u32 = 4 * PULSES_PER_STEP;

/// What holds for every theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub tempo: Tempo,
    pub feel: Feel,
    /// Every note that can be written, in Hz, from low to high.
    pub tuning: Vec<f32>,
    /// The first holds when no theme is playing.
    pub chords: Vec<Chord>,
    /// The tune of a run of parries, as places in [`Chord::rung`]. It repeats.
    pub run: Vec<u8>,
    /// After this many ms with no parry, the run starts again.
    pub run_rest: f32,
}

/// In beats a minute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tempo {
    pub base: f32,
    /// What full Flow adds.
    pub rise: f32,
    /// The most that it changes in a second.
    pub glide: f32,
}

impl Tempo {
    pub fn at_flow(&self, flow: f32) -> f32 {
        self.base + (self.rise * flow / 100.0).floor()
    }
}

/// How the players depart from the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    /// A note comes up to this many ms late.
    pub late: f32,
    /// A note is up to this many dB louder or softer.
    pub uneven: f32,
    /// The ms between notes that are written together.
    pub strum: f32,
    /// The ms that a slide into a note takes.
    pub slide: f32,
    /// What a soft and an accented note add, in dB.
    pub soft: f32,
    pub accent: f32,
}

/// Notes as places in the tuning, from low to high.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chord {
    /// What the band plays.
    pub voicing: Vec<u8>,
    /// What a parry may ring.
    pub rung: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pitch {
    /// A place in the tuning.
    Tuned(u8),
    /// A place in the current chord's voicing.
    OfChord(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stress {
    Soft,
    Plain,
    Accented,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// In pulses.
    pub at: u32,
    pub length: u32,
    pub pitch: Pitch,
    pub stress: Stress,
    /// It is reached by a slide from the note below.
    pub slide: bool,
}

/// Some bars for one player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// In pulses.
    pub length: u32,
    /// In order of time.
    pub notes: Vec<Note>,
}

impl Line {
    pub fn notes_at(&self, pulse: u32) -> &[Note] {
        let later = &self.notes[self.notes.partition_point(|note| note.at < pulse)..];
        &later[..later.partition_point(|note| note.at == pulse)]
    }
}

/// One of the band.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub instrument: InstrumentId,
    /// In dB.
    pub level: f32,
    pub pan: f32,
    /// The lowest and the highest rank at which it plays.
    pub ranks: (u8, u8),
    /// It plays during Shadowplay and at no other time.
    pub shadowplay: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    /// In pulses.
    pub bar: u32,
    /// The share of a step by which every second step is late.
    pub swing: f32,
    /// In beats a minute, whatever the Flow.
    pub tempo: Option<f32>,
    pub players: Vec<Player>,
    pub lines: Vec<Line>,
    pub sections: Vec<Section>,
    /// Places in `sections`, in the order played.
    pub order: Vec<usize>,
    /// How many of `order` are an introduction, which the repeat leaves out.
    pub intro: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// In pulses.
    pub length: u32,
    /// The pulse at which each chord begins, and its place in [`Band::chords`].
    pub chords: Vec<(u32, usize)>,
    /// For each player, a place in [`Theme::lines`]. A line repeats until the section ends.
    pub lines: Vec<Option<usize>>,
}

/// A short piece that a cue plays over the theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stinger {
    /// The ms of one step. Without this it waits for the band's next half beat and keeps its tempo.
    pub step: Option<f32>,
    /// It follows the effects volume, not the music's.
    pub effect: bool,
    pub parts: Vec<StingerPart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StingerPart {
    pub instrument: InstrumentId,
    /// In dB.
    pub level: f32,
    pub pan: f32,
    pub line: Line,
}
