//! Sounds and music as data, and the logic's requests to play them.

mod score;
mod voice;

pub use score::*;
use serde::{Deserialize, Serialize};
pub use voice::*;

use crate::id::{CueId, InstrumentId, MaterialId, ThemeId};

/// Plays a cue's sound once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundCue {
    pub cue: CueId,
    /// From -1, the left edge of the picture, to 1.
    pub pan: f32,
    /// From 0 to 1: less for what happens off screen.
    pub gain: f32,
}

/// What the band should be playing now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Music {
    pub theme: Option<ThemeId>,
    /// From 0 to 100.
    pub flow: f32,
    /// From 0 to 5.
    pub rank: u8,
    pub shadowplay: bool,
    pub paused: bool,
    #[serde(default)]
    pub arrangement: Arrangement,
}

/// How the band departs from a theme as it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// Beats a minute that are added.
    pub quicker: i8,
    /// Each instrument with the one that plays its lines, if any does.
    pub changes: [Option<(InstrumentId, Option<InstrumentId>)>; Self::MOST_CHANGES],
}

impl Arrangement {
    pub const MOST_CHANGES: usize = 8;

    /// What plays the lines of `written`, unless it sits out.
    pub fn instrument(&self, written: InstrumentId) -> Option<InstrumentId> {
        self.changes.iter().flatten().find(|change| change.0 == written).map_or(Some(written), |it| it.1)
    }
}

/// Every sound and theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Library {
    pub mix: Mix,
    pub band: Band,
    pub materials: Vec<(MaterialId, Material)>,
    pub samples: Vec<(crate::id::SampleId, crate::decoded::Sample)>,
    pub instruments: Vec<(InstrumentId, Instrument)>,
    pub sounds: Vec<(CueId, Sound)>,
    pub stingers: Vec<(CueId, Stinger)>,
    pub themes: Vec<(ThemeId, Theme)>,
}

/// Looks up an entry in one of a [`Library`]'s lists.
pub fn find<I: PartialEq, T>(entries: &[(I, T)], id: I) -> Option<&T> {
    entries.iter().find(|(other, _)| *other == id).map(|(_, value)| value)
}

/// The levels of the buses, and what is done to them. Levels are in dB and times in ms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub music: f32,
    pub effects: f32,
    /// How far to the side, from 0 to 1, a sound at the picture's edge is heard.
    pub width: f32,
    pub room: Room,
    /// How long a ducked bus takes to come most of the way back.
    pub duck_recovery: f32,
    /// While paused, the band loses what is above this many Hz.
    pub paused_cutoff: f32,
    pub paused_level: f32,
    /// The limiter lets no sample above this.
    pub ceiling: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub level: f32,
    /// The ms that an echo takes to fall by 60 dB.
    pub decay: f32,
    /// Echoes lose what is above this many Hz.
    pub damping: f32,
}
