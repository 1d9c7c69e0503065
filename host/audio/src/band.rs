//! The band: where it is in its theme, how fast it goes, and who is playing.

use paperwick_api::audio::{
    Arrangement, Chord, Library, Music, Note, PULSES_PER_BEAT, PULSES_PER_STEP, Pitch, Section, Stress,
    Theme, find,
};
use paperwick_api::id::{InstrumentId, ThemeId};

use crate::bus::{Route, towards};
use crate::dsp::{Rate, from_db};
use crate::voice::Stroke;
use crate::voice_pool::VoicePool;

/// The ms in which notes die when the band breaks off.
const HUSH: f32 = 180.0;
const BOOKMARKS: usize = 16;

pub struct Band {
    pub wanted: Music,
    rate: Rate,
    /// In beats a minute.
    tempo: f32,
    /// Pulses until the next is played.
    wait: f32,
    place: Option<Place>,
    /// The rank that is being played, which follows the wanted one at musical moments.
    rank: u8,
    /// It follows the wanted one at each bar line.
    arrangement: Arrangement,
    /// A place in the library's chords.
    chord: usize,
    /// Where each theme was left, so that its second half is heard by those who never last that long.
    bookmarks: [Option<(ThemeId, usize)>; BOOKMARKS],
}

#[derive(Clone, Copy)]
struct Place {
    theme: ThemeId,
    /// A place in the theme's order.
    section: usize,
    /// The next to be played.
    pulse: u32,
}

/// How and where one player's notes sound.
pub struct Chair {
    pub instrument: InstrumentId,
    /// In dB.
    pub level: f32,
    pub pan: f32,
    pub route: Route,
    pub pulse_ms: f32,
    /// In ms.
    pub delay: f32,
}

impl Band {
    pub fn new(rate: Rate) -> Self {
        let bookmarks = [None; BOOKMARKS];
        Self {
            wanted: Music::default(),
            rate,
            tempo: 120.0,
            wait: 0.0,
            place: None,
            rank: 0,
            arrangement: Arrangement::default(),
            chord: 0,
            bookmarks,
        }
    }

    pub fn request(&mut self, music: Music, voice_pool: &mut VoicePool) {
        if music.shadowplay && !self.wanted.shadowplay {
            voice_pool.fade_out(HUSH, |voice| voice.route == Route::Band);
        }
        self.wanted = music;
    }

    pub fn pulse_ms(&self) -> f32 {
        60_000.0 / (self.tempo * PULSES_PER_BEAT as f32)
    }

    /// The pulses until the band's next half beat, or none if it is not playing.
    pub fn until_half_beat(&self) -> f32 {
        let half = PULSES_PER_BEAT / 2;
        self.place.map_or(0.0, |place| self.wait + ((half - place.pulse % half) % half) as f32)
    }

    pub fn chord<'a>(&self, library: &'a Library) -> Option<&'a Chord> {
        library.band.chords.get(self.chord).or(library.band.chords.first())
    }

    /// Finds its place in a new library: the same bar, if that is still there.
    pub fn reread(&mut self, library: &Library) {
        let Some(place) = &mut self.place else { return };
        match find(&library.themes, place.theme) {
            Some(theme) if place.section >= theme.order.len() => place.section = theme.intro,
            Some(_) => {}
            None => self.place = None,
        }
    }

    /// Moves on by one block, and starts the notes that fall in it.
    pub fn play(&mut self, library: &Library, voice_pool: &mut VoicePool) {
        let rule = library.band.tempo;
        let own = self.wanted.theme.and_then(|id| find(&library.themes, id)?.tempo);
        let written = own.unwrap_or(rule.at_flow(self.wanted.flow));
        let tempo = (written + f32::from(self.wanted.arrangement.quicker)).max(1.0);
        if self.place.is_some() {
            towards(&mut self.tempo, tempo, rule.glide * self.rate.block_ms / 1000.0);
        } else {
            (self.tempo, self.wait, self.chord) = (tempo, 0.0, 0);
            self.begin(library);
        }
        while self.wait <= 0.0 && self.place.is_some() {
            self.pulse(library, voice_pool);
            self.wait += 1.0;
        }
        self.wait -= self.rate.block_ms / self.pulse_ms();
    }

    fn begin(&mut self, library: &Library) {
        let id = self.wanted.theme;
        self.rank = self.wanted.rank;
        self.place = id.and_then(|id| {
            let theme = find(&library.themes, id)?;
            let section = if theme.intro > 0 { 0 } else { self.bookmark(id, theme) };
            Some(Place { theme: id, section, pulse: 0 })
        });
    }

    fn pulse(&mut self, library: &Library, voice_pool: &mut VoicePool) {
        self.change_theme_if_due(library, voice_pool);
        let Some((place, theme, section)) = self.find_place(library) else {
            self.place = None;
            return;
        };
        // A player comes in on the next beat, but finishes the bar before leaving.
        let in_bar = place.pulse % theme.bar;
        if in_bar == 0 || in_bar.is_multiple_of(PULSES_PER_BEAT) && self.wanted.rank > self.rank {
            self.rank = self.wanted.rank;
        }
        if in_bar == 0 {
            self.arrangement = self.wanted.arrangement;
        }
        self.chord =
            section.chords.iter().rfind(|&&(from, _)| from <= place.pulse).map_or(0, |&(_, chord)| chord);
        let pulse_ms = self.pulse_ms();
        let is_off_step = in_bar % (2 * PULSES_PER_STEP) == PULSES_PER_STEP;
        let delay = if is_off_step { theme.swing * PULSES_PER_STEP as f32 * pulse_ms } else { 0.0 };
        for (player, line) in theme.players.iter().zip(&section.lines) {
            let is_playing = player.shadowplay == self.wanted.shadowplay
                && (player.ranks.0..=player.ranks.1).contains(&self.rank);
            if let Some(line) = line.and_then(|line| theme.lines.get(line)).filter(|_| is_playing)
                && let Some(instrument) = self.arrangement.instrument(player.instrument)
            {
                let (level, pan) = (player.level, player.pan);
                let chair = Chair { instrument, level, pan, route: Route::Band, pulse_ms, delay };
                self.sound(line.notes_at(place.pulse % line.length), &chair, library, voice_pool);
            }
        }
        self.place = Some(Place { pulse: place.pulse + 1, ..place });
    }

    /// Another theme takes over at the next bar line. Silence comes on the next beat.
    fn change_theme_if_due(&mut self, library: &Library, voice_pool: &mut VoicePool) {
        let Some((place, theme, _)) = self.find_place(library) else { return };
        let in_bar = place.pulse % theme.bar;
        let is_due = in_bar == 0 || self.wanted.theme.is_none() && in_bar.is_multiple_of(PULSES_PER_BEAT);
        if is_due && self.wanted.theme != Some(place.theme) {
            if place.section >= theme.intro {
                let is_free =
                    |mark: &&mut Option<(ThemeId, usize)>| mark.is_none_or(|(id, _)| id == place.theme);
                if let Some(mark) = self.bookmarks.iter_mut().find(is_free) {
                    *mark = Some((place.theme, place.section));
                }
            }
            voice_pool.fade_out(HUSH, |voice| voice.route == Route::Band && voice.is_held());
            self.begin(library);
        }
    }

    /// Where the next pulse is, once a finished section has given way to the next.
    fn find_place<'a>(&self, library: &'a Library) -> Option<(Place, &'a Theme, &'a Section)> {
        let mut place = self.place?;
        let theme = find(&library.themes, place.theme)?;
        let section_at = |index: usize| theme.sections.get(*theme.order.get(index)?);
        if place.pulse >= section_at(place.section)?.length {
            place.pulse = 0;
            place.section = match place.section + 1 {
                next if next == theme.intro => self.bookmark(place.theme, theme),
                next if next == theme.order.len() => theme.intro,
                next => next,
            };
        }
        Some((place, theme, section_at(place.section)?))
    }

    fn bookmark(&self, id: ThemeId, theme: &Theme) -> usize {
        let marked = self.bookmarks.iter().flatten().find(|(other, _)| *other == id).map(|&(_, at)| at);
        marked.filter(|at| (theme.intro..theme.order.len()).contains(at)).unwrap_or(theme.intro)
    }

    /// Starts notes that are written together, as a player would: a little late and a little uneven.
    pub fn sound(&self, notes: &[Note], chair: &Chair, library: &Library, voice_pool: &mut VoicePool) {
        let (feel, tuning) = (library.band.feel, &library.band.tuning);
        for (index, note) in notes.iter().enumerate() {
            let tuned = match note.pitch {
                Pitch::Tuned(tuned) => Some(tuned),
                Pitch::OfChord(place) => {
                    self.chord(library).and_then(|c| c.voicing.get(usize::from(place)).copied())
                }
            };
            let Some(tuned) = tuned.map(usize::from) else { continue };
            let (Some(&hz), Some(instrument)) =
                (tuning.get(tuned), find(&library.instruments, chair.instrument))
            else {
                continue;
            };
            let stress = match note.stress {
                Stress::Soft => feel.soft,
                Stress::Plain => 0.0,
                Stress::Accented => feel.accent,
            };
            let force = from_db(stress + feel.uneven * voice_pool.dice.signed());
            let below = tuning[tuned.saturating_sub(1)];
            let stroke = Stroke {
                route: chair.route,
                cue: None,
                note: hz,
                detune: 1.0,
                gain: force * from_db(instrument.level + chair.level),
                force,
                pan: chair.pan,
                room: instrument.room,
                delay: chair.delay + index as f32 * feel.strum + feel.late * voice_pool.dice.share(),
                length: Some(note.length as f32 * chair.pulse_ms),
                slide: note.slide.then(|| (12.0 * (below / hz).log2(), feel.slide)),
            };
            voice_pool.start(&instrument.layers, &stroke, library);
        }
    }
}
