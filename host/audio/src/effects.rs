//! Turns a cue into voices: varied, panned, in key, and never too many of one kind.

use paperwick_api::audio::{KeyNote, Library, Sound, SoundCue};
use paperwick_api::id::CueId;

use crate::band::Band;
use crate::bus::Route;
use crate::dsp::{from_db, from_semitones};
use crate::voice::Stroke;
use crate::voice_pool::VoicePool;

/// How many different cues are remembered as having just played.
const RECENT: usize = 32;
/// The ms in which a copy that is one too many dies.
const COPY_FADE: f32 = 40.0;
/// The dB by which a sound's level strays, for each semitone that its pitch may.
const LEVEL_PER_SEMITONE: f32 = 0.7;

/// Times are in ms on the mixer's clock.
#[derive(Default)]
pub struct Effects {
    /// Cues, and when each may play again.
    resting: [(CueId, f64); RECENT],
    /// How many notes the run of parries has had, and when it lapses.
    run: (usize, f64),
    last_rung: Option<u8>,
}

impl Effects {
    /// Says whether the cue may play now, and if so starts its rest.
    pub fn admit(&mut self, cue: CueId, sound: &Sound, now: f64) -> bool {
        if self.resting.iter().any(|&(other, until)| other == cue && now < until) {
            return false;
        }
        if let Some(oldest) = self.resting.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)) {
            *oldest = (cue, now + f64::from(sound.gap));
        }
        true
    }

    /// The pitch in Hz for a sound's layers that have none of their own.
    pub fn note(&mut self, choice: KeyNote, band: &Band, library: &Library, now: f64) -> Option<f32> {
        let chord = band.chord(library)?;
        let rung = |place: usize| chord.rung.get(place).or(chord.rung.last()).copied();
        let note = match choice {
            KeyNote::Root => *chord.voicing.first()?,
            KeyNote::Rank => rung(usize::from(band.wanted.rank))?,
            KeyNote::Run => {
                if now >= self.run.1 {
                    (self.run.0, self.last_rung) = (0, None);
                }
                let place = usize::from(*library.band.run.get(self.run.0 % library.band.run.len().max(1))?);
                self.run = (self.run.0 + 1, now + f64::from(library.band.run_rest));
                // A change of chord can land the tune on the note that it has just left.
                let mut near =
                    [place, place + 1, chord.rung.len().saturating_sub(2)].into_iter().filter_map(rung);
                self.last_rung = near.find(|&note| Some(note) != self.last_rung).or(rung(place));
                self.last_rung?
            }
        };
        library.band.tuning.get(usize::from(note)).copied()
    }
}

pub fn start(request: SoundCue, sound: &Sound, note: f32, library: &Library, voice_pool: &mut VoicePool) {
    voice_pool.fade_out(COPY_FADE, |voice| {
        let is_copy = voice.cue == Some(request.cue);
        voice.successors = voice.successors.saturating_add(is_copy.into());
        is_copy && voice.successors >= sound.copies
    });
    let level = sound.level + LEVEL_PER_SEMITONE * sound.vary * voice_pool.dice.signed();
    let stroke = Stroke {
        route: if sound.foreground { Route::Foreground } else { Route::Crowd },
        cue: Some(request.cue),
        note,
        detune: from_semitones(sound.vary * voice_pool.dice.signed()),
        gain: request.gain * from_db(level),
        force: 1.0,
        pan: request.pan * library.mix.width,
        room: sound.room,
        delay: 0.0,
        length: None,
        slide: None,
    };
    voice_pool.start(&sound.layers, &stroke, library);
}
