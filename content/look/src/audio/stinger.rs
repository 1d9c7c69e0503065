//! Stingers as they are written.

use paperwick_api::audio::{Stinger, StingerPart};
use paperwick_api::id::InstrumentId;
use serde::Deserialize;

use super::band::Names;
use super::ranges::{LEVEL, PAN};
use super::{Place, notation};

const STEPS_IN_A_BAR: u32 = 16;

/// Notes that the cue of this name also plays, in a theme's notation and in bars of 16 steps.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenStinger {
    /// A step's length in ms. One that has this is a set piece, and no other plays over it. One without
    /// starts on the band's next half beat, at its tempo.
    #[serde(default)]
    step: Option<f32>,
    /// It plays even over a set piece, and follows the effects volume in place of the music's.
    #[serde(default)]
    effect: bool,
    parts: Vec<WrittenPart>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPart {
    instrument: InstrumentId,
    #[serde(default)]
    level: f32,
    #[serde(default)]
    pan: f32,
    notes: String,
}

impl WrittenStinger {
    pub fn read(&self, names: &Names, place: &mut Place) -> Stinger {
        let name = place.name;
        if let Some(step) = self.step {
            place.within(&[name, "step"], step, (10.0, 1000.0));
        }
        let mut keys = vec![name];
        let read_part = |part: &WrittenPart| {
            // Each part names its instrument once, so counting those finds this one.
            keys.push("instrument");
            let at = |key| [keys.as_slice(), &[key]].concat();
            place.within(&at("level"), part.level, LEVEL);
            place.within(&at("pan"), part.pan, PAN);
            let line = notation::line(&part.notes, STEPS_IN_A_BAR, names);
            let line = line.map_err(|cause| place.report(&at("notes"), cause)).unwrap_or_default();
            StingerPart { instrument: part.instrument, level: part.level, pan: part.pan, line }
        };
        Stinger { step: self.step, effect: self.effect, parts: self.parts.iter().map(read_part).collect() }
    }
}
