//! The band's tempo, tuning and chords, and the names that they give to the notation.

use paperwick_api::audio::{Band, Chord, Feel, LOWEST_STRING, Tempo};
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenBand {
    tempo: Tempo,
    feel: Feel,
    /// Names and pitches in Hz.
    tuning: Vec<(String, f32)>,
    /// Names and notes.
    chords: Vec<(String, String)>,
    parries: Parries,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Parries {
    lowest: String,
    run: Vec<u8>,
    rest: f32,
}

/// What the notation may refer to.
pub(super) struct Names<'a> {
    pub notes: Vec<&'a str>,
    pub chords: Vec<&'a str>,
}

/// The notation counts a chord's notes from 1 to this.
pub(super) const CHORD_SIZE: usize = 6;

impl Names<'_> {
    pub fn note(&self, name: &str) -> Result<u8, String> {
        let place = self.notes.iter().position(|&note| note == name);
        place.map(|place| place as u8).ok_or_else(|| {
            format!("\"{name}\" is not in the tuning, whose notes are {}", self.notes.join(" "))
        })
    }

    pub fn chord(&self, name: &str) -> Result<usize, String> {
        let place = self.chords.iter().position(|&chord| chord == name);
        place.ok_or_else(|| format!("\"{name}\" is not a chord; the chords are {}", self.chords.join(" ")))
    }
}

impl WrittenBand {
    pub fn read(&self, checker: &mut Checker) -> (Band, Names<'_>) {
        self.check_numbers(checker);
        let names = Names {
            notes: self.tuning.iter().map(|(name, _)| name.as_str()).collect(),
            chords: self.chords.iter().map(|(name, _)| name.as_str()).collect(),
        };
        for (field, names) in [("tuning", &names.notes), ("chords", &names.chords)] {
            checker.require((1..=255).contains(&names.len()), field, "this needs from 1 to 255 entries");
            for (place, name) in names.iter().enumerate() {
                let is_first = !names[..place].contains(name);
                checker.require(is_first, field, format_args!("\"{name}\" is here twice"));
            }
        }
        let lowest = names.note(&self.parries.lowest).unwrap_or_else(|cause| {
            checker.require(false, "parries.lowest", cause);
            0
        });
        let mut read_chord = |(name, notes): &(String, String)| {
            self.chord(notes, lowest, &names).unwrap_or_else(|cause| {
                checker.require(false, &format!("chords.{name}"), cause);
                Chord::default()
            })
        };
        let band = Band {
            tempo: self.tempo,
            feel: self.feel,
            tuning: self.tuning.iter().map(|&(_, hz)| hz).collect(),
            chords: self.chords.iter().map(&mut read_chord).collect(),
            run: self.parries.run.iter().map(|place| place.saturating_sub(1)).collect(),
            run_rest: self.parries.rest,
        };
        (band, names)
    }

    fn chord(&self, notes: &str, lowest: u8, names: &Names) -> Result<Chord, String> {
        let voicing: Vec<u8> = notes.split_whitespace().map(|n| names.note(n)).collect::<Result<_, _>>()?;
        if voicing.len() != CHORD_SIZE {
            return Err(format!("a chord has {CHORD_SIZE} notes, but this has {}", voicing.len()));
        }
        let hz = |note: u8| self.tuning[usize::from(note)].1;
        let is_in_chord = |&note: &u8| {
            let octaves = voicing.iter().map(|&other| libm::log2f(hz(note) / hz(other)));
            octaves.into_iter().any(|octaves| (octaves - libm::roundf(octaves)).abs() < 0.01)
        };
        let rung: Vec<u8> = (lowest..self.tuning.len() as u8).filter(is_in_chord).collect();
        if rung.is_empty() {
            return Err("none of this chord's notes comes again above the lowest that a parry rings".into());
        }
        Ok(Chord { voicing, rung })
    }

    fn check_numbers(&self, checker: &mut Checker) {
        checker.within("tempo.base", self.tempo.base, 30.0, 300.0);
        checker.within("tempo.rise", self.tempo.rise, 0.0, 200.0);
        checker.positive("tempo.glide", self.tempo.glide);
        checker.within("feel.late", self.feel.late, 0.0, 50.0);
        checker.within("feel.uneven", self.feel.uneven, 0.0, 6.0);
        checker.within("feel.strum", self.feel.strum, 0.0, 100.0);
        checker.within("feel.slide", self.feel.slide, 1.0, 500.0);
        checker.within("feel.soft", self.feel.soft, -24.0, 0.0);
        checker.within("feel.accent", self.feel.accent, 0.0, 12.0);
        let mut below = LOWEST_STRING;
        for (name, hz) in &self.tuning {
            let field = format!("tuning.{name}");
            let cause = format_args!("{name} must be above {below} Hz and at most 4000, but is {hz}");
            checker.require(*hz > below && *hz <= 4000.0, &field, cause);
            let is_readable = name.starts_with(|letter: char| letter.is_ascii_uppercase() && letter != 'X')
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '#');
            let cause = "a note's name is a capital other than X, then letters, digits or #";
            checker.require(is_readable, &field, cause);
            below = *hz;
        }
        let run = &self.parries.run;
        let cause = "the run needs at least one note, and counts them from 1";
        checker.require(!run.is_empty() && !run.contains(&0), "parries.run", cause);
        checker.not_negative("parries.rest", self.parries.rest);
    }
}
