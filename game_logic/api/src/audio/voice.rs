//! What sounds and instruments are made of. Levels are in dB, times in ms and intervals in semitones.

use serde::{Deserialize, Serialize};

use crate::id::{MaterialId, SampleId};

/// The most modes that a [`Material`] may have.
pub const MOST_MODES: usize = 8;
/// The lowest pitch of a string or a flute, in Hz.
pub const LOWEST_STRING: f32 = 50.0;

/// One voice: a source, through a filter, under an envelope.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Layer {
    /// Write it first, as faults are located by it.
    pub source: Source,
    pub level: f32,
    /// When it starts. It sounds once for each time given, or at once if there is none.
    pub at: Vec<f32>,
    /// A fixed pitch, in place of the note being played.
    pub hz: Option<f32>,
    /// Multiplies the pitch.
    pub ratio: f32,
    /// It starts this far from its pitch, and has come most of the way to it after this long.
    pub bend: (f32, f32),
    /// How far the pitch moves over the whole envelope.
    pub glide: f32,
    /// The rate in Hz and the depth of a wavering in pitch, which grows as a note is held.
    pub vibrato: (f32, f32),
    /// The rate in Hz and the depth, from 0 to 1, of a wavering in level.
    pub flutter: (f32, f32),
    pub filter: Option<Filter>,
    /// Saturation, from 0 upwards.
    pub drive: f32,
    /// Attack, hold, and a decay of 60 dB.
    pub envelope: (f32, f32, f32),
    /// When a written note ends, it dies in this long. Without this it rings on.
    pub release: Option<f32>,
    /// Added to the pan at the start and at the end.
    pub pan: (f32, f32),
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            source: Source::Sine,
            level: 0.0,
            at: Vec::new(),
            hz: None,
            ratio: 1.0,
            bend: (0.0, 0.0),
            glide: 0.0,
            vibrato: (0.0, 0.0),
            flutter: (0.0, 0.0),
            filter: None,
            drive: 0.0,
            envelope: (1.0, 0.0, 200.0),
            release: None,
            pan: (0.0, 0.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Source {
    Sine,
    Saw,
    Square,
    /// White noise, as loud through a narrow filter as through a wide one.
    Noise,
    /// This many grains of noise a second: a fuse at 80, and tearing paper at 2000.
    Crackle(f32),
    /// This many rising drops a second, scattered around the pitch.
    Bubbles(f32),
    /// A drum, a bell or any other body that rings when hit, in up to eight modes.
    Struck(MaterialId),
    /// `samples/NAME.wav` or `.ogg` (Vorbis), mixed to one channel. It plays whole unless the layer has an
    /// envelope, and at its own pitch, times `ratio`.
    Sample(SampleId),
    /// A string, as a tuned delay loop. `bright` runs from 0 to 1. `pick` is the share of the string between
    /// the bridge and the pick.
    Plucked {
        bright: f32,
        pick: f32,
    },
    /// Five harmonics, with breath ringing in a tuned bore. Both values run from 0 to 1.
    Flute {
        bright: f32,
        breath: f32,
    },
}

/// A cutoff in Hz, and a resonance (Q).
///
/// One cutoff stays. Two are for the start and the end. Three are for the start, the moment that the
/// decay begins, and the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Filter {
    Low(Vec<f32>, f32),
    Band(Vec<f32>, f32),
    High(Vec<f32>, f32),
}

impl Filter {
    pub fn cutoffs_and_resonance(&self) -> (&[f32], f32) {
        let (Self::Low(cutoffs, q) | Self::Band(cutoffs, q) | Self::High(cutoffs, q)) = self;
        (cutoffs, *q)
    }
}

/// The ways in which a struck body rings.
pub type Material = Vec<Mode>;

/// A ratio to the pitch, a level, and how many times faster than its layer it decays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mode(pub f32, pub f32, pub f32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Instrument {
    pub level: f32,
    /// The share, from 0 to 1, that is sent to the room.
    pub room: f32,
    pub layers: Vec<Layer>,
}

/// What a cue sounds like. Levels are in dB, times in ms and intervals in semitones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sound {
    pub level: f32,
    /// The share, from 0 to 1, that is sent to the room.
    pub room: f32,
    /// How far fixed pitches and filters stray from one playing to the next. The level strays by 0.7 dB for
    /// each semitone.
    pub vary: f32,
    /// What the layers with no fixed pitch play.
    pub note: KeyNote,
    /// Asked for again within this time, it is not played again. Of several in one tick, the loudest plays.
    pub gap: f32,
    /// How many playings may overlap before the oldest is faded.
    pub copies: u8,
    /// It is never ducked, and is the last to lose a voice.
    pub foreground: bool,
    pub duck: Duck,
    /// Each start of a layer takes one voice, and a sound may take 24.
    pub layers: Vec<Layer>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            level: 0.0,
            room: 0.15,
            vary: 1.0,
            note: KeyNote::Root,
            gap: 30.0,
            copies: 3,
            foreground: false,
            duck: Duck::default(),
            layers: Vec::new(),
        }
    }
}

/// A choice among the notes of the band's current chord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyNote {
    /// The chord's lowest.
    Root,
    /// The next of the tune that a run of parries plays.
    Run,
    /// Higher at each rank.
    Rank,
}

/// By how much a sound lowers the band and the effects that are not in the foreground, and how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Duck {
    pub music: f32,
    pub crowd: f32,
    pub hold: f32,
}
