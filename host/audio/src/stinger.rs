//! The short pieces that cues play over the theme.

use paperwick_api::audio::{Library, PULSES_PER_STEP, Stinger, find};
use paperwick_api::id::CueId;

use crate::band::{Band, Chair};
use crate::bus::Route;
use crate::dsp::Rate;
use crate::voice_pool::VoicePool;

const MOST_AT_ONCE: usize = 6;

pub struct Stingers {
    rate: Rate,
    playing: [Option<Playing>; MOST_AT_ONCE],
}

#[derive(Clone, Copy)]
struct Playing {
    cue: CueId,
    /// The next to be played, and the pulses until then.
    pulse: u32,
    wait: f32,
}

impl Stingers {
    pub fn new(rate: Rate) -> Self {
        Self { rate, playing: [None; MOST_AT_ONCE] }
    }

    /// Starts the cue's stinger if it has one. One that is already playing starts again.
    pub fn start(&mut self, cue: CueId, library: &Library, band: &Band) {
        let Some(stinger) = find(&library.stingers, cue) else { return };
        // Two pieces in two tempos would be a muddle, so a set piece has the band to itself.
        let of = |playing: &Playing| find(&library.stingers, playing.cue);
        if is_set_piece(stinger) {
            for slot in &mut self.playing {
                slot.take_if(|playing| of(playing).is_some_and(|other| !other.effect));
            }
        } else if !stinger.effect && self.playing.iter().flatten().filter_map(of).any(is_set_piece) {
            return;
        }
        let wait = if stinger.step.is_some() { 0.0 } else { band.until_half_beat() };
        let same = self.playing.iter().position(|slot| slot.is_some_and(|playing| playing.cue == cue));
        if let Some(slot) = same.or(self.playing.iter().position(Option::is_none)) {
            self.playing[slot] = Some(Playing { cue, pulse: 0, wait });
        }
    }

    /// Moves on by one block, and starts the notes that fall in it.
    pub fn play(&mut self, library: &Library, band: &Band, voice_pool: &mut VoicePool) {
        for slot in &mut self.playing {
            slot.take_if(|playing| !playing.play(library, band, voice_pool, self.rate));
        }
    }
}

fn is_set_piece(stinger: &Stinger) -> bool {
    stinger.step.is_some() && !stinger.effect
}

impl Playing {
    /// Says whether there is more.
    fn play(&mut self, library: &Library, band: &Band, voice_pool: &mut VoicePool, rate: Rate) -> bool {
        let Some(stinger) = find(&library.stingers, self.cue) else { return false };
        let pulse_ms = stinger.step.map_or(band.pulse_ms(), |step| step / PULSES_PER_STEP as f32);
        let route = if stinger.effect { Route::Foreground } else { Route::Stinger };
        while self.wait <= 0.0 {
            for part in &stinger.parts {
                let (instrument, level, pan) = (part.instrument, part.level, part.pan);
                let chair = Chair { instrument, level, pan, route, pulse_ms, delay: 0.0 };
                band.sound(part.line.notes_at(self.pulse), &chair, library, voice_pool);
            }
            self.pulse += 1;
            self.wait += 1.0;
        }
        self.wait -= rate.block_ms / pulse_ms;
        stinger.parts.iter().any(|part| self.pulse < part.line.length)
    }
}
