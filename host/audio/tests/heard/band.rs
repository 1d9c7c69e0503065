//! Tempo, tuning, layers, and the way from one theme to another.

use paperwick_api::audio::{Arrangement, Music, PULSES_PER_BEAT, find};
use paperwick_api::id::{InstrumentId, ThemeId};

use crate::measure::Take;
use crate::studio::*;

/// D, E flat, G, A and B flat, over three octaves from 146.83 Hz.
pub fn scale() -> Vec<f64> {
    let semitones = (0..3).flat_map(|octave| [0, 1, 5, 7, 8].map(|step| 12 * octave + step));
    semitones.map(|semitones| 146.83 * (f64::from(semitones) / 12.0).exp2()).collect()
}

const NOTES: [&str; 15] =
    ["D3", "Eb3", "G3", "A3", "Bb3", "D4", "Eb4", "G4", "A4", "Bb4", "D5", "Eb5", "G5", "A5", "Bb5"];

/// The note heard in each beat of a take at 120 beats a minute, or "." for none.
fn notes_by_beat(take: &Take) -> String {
    let beats = take.samples.len() / take.rate as usize;
    let note = |beat: usize| {
        let middle = take.during(beat as f64 / 2.0 + 0.25..beat as f64 / 2.0 + 0.45);
        let loudest = middle.loudest_of(scale());
        if middle.level() < -70.0 {
            "."
        } else {
            NOTES[scale().iter().position(|&hz| hz == loudest).unwrap()]
        }
    };
    (0..beats).map(note).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_tempo_is_116_at_no_flow_and_144_at_full() {
    for (flow, rank, tempo) in [(0.0, 0, 116.0), (52.0, 2, 130.0), (100.0, 5, 144.0)] {
        let take = Studio::new(shipped(), BAND_ONLY).band(theme("bridge", flow, rank), 24.0);
        assert_near(take.tempo(), tempo, 0.3, "tempo");
    }
}

#[test]
fn the_tempo_follows_flow_in_the_middle_of_a_theme() {
    let mut studio = Studio::new(shipped(), BAND_ONLY);
    studio.band(theme("bridge", 0.0, 0), 3.0);
    assert_near(studio.band(theme("bridge", 100.0, 5), 24.0).during(3.0..24.0).tempo(), 144.0, 0.3, "tempo");
}

#[test]
fn every_tuned_instrument_plays_every_note_of_the_scale_in_tune_at_any_rate() {
    let every_note = solo(0, &[&NOTES.map(|note| format!("{note} .")).join("|")]);
    for (instrument, octave, rate) in [
        ("flute", 1.0, 48_000),
        ("lead_strings", 1.0, 48_000),
        ("strings", 1.0, 22_050),
        ("short_strings", 1.0, 44_100),
        ("low_strings", 1.0, 96_000),
        ("hand_bell", 2.0, 44_100),
    ] {
        let library = small(&[], &[("scale", &every_note.replace("tone", instrument))]);
        let mut studio = Studio::at_rate(library, BAND_ONLY, rate);
        for (note, hz) in NOTES.into_iter().zip(scale()) {
            let take = studio.band(theme("scale", 0.0, 0), 2.0).during(0.08..0.45);
            assert_near(take.cents_from(hz * octave), 0.0, 4.5, &format!("{instrument} {note} at {rate}"));
        }
    }
}

#[test]
fn the_themes_keep_to_the_five_notes() {
    for name in themes() {
        let take = Studio::new(shipped(), BAND_ONLY).band(theme(name, 0.0, 2), 24.0);
        let power = |semitone: u32| -> f64 {
            let hz = 293.66 * (f64::from(semitone) / 12.0).exp2();
            let half_second = |index| take.during(f64::from(index) / 2.0..f64::from(index + 1) / 2.0);
            (0..48).map(|index| 10_f64.powf(half_second(index).level_at(hz) / 10.0)).sum()
        };
        let (inside, outside): (Vec<_>, Vec<_>) =
            (0..21).partition(|step| [0, 1, 5, 7, 8].contains(&(step % 12)));
        let sum = |steps: Vec<u32>| steps.into_iter().map(power).sum::<f64>();
        let ratio = sum(inside) / sum(outside);
        assert!(ratio > 30.0, "{name}: the scale has only {ratio} times the power of the other notes");
    }
}

#[test]
fn each_rank_makes_the_band_fuller() {
    for name in fight_themes() {
        let at_rank = |rank| Studio::new(shipped(), BAND_ONLY).band(theme(name, 0.0, rank), 16.0);
        let bands = |take: Take| [500.0, 1000.0, 2000.0, 4000.0, 8000.0].map(|hz| take.band_level(hz));
        let ranks: Vec<_> = (0..=5).map(|rank| bands(at_rank(rank))).collect();
        for (rank, pair) in ranks.windows(2).enumerate() {
            let gain = pair[1].iter().zip(pair[0]).map(|(above, below)| above - below).fold(0.0, f64::max);
            assert!(gain > 0.7, "{name}: rank {} adds only {gain:.1} dB to any octave", rank + 1);
        }
    }
}

#[test]
fn a_player_comes_in_on_the_next_beat_and_finishes_the_bar_before_leaving() {
    let from_rank_3 = solo(0, &["D4 G4 A4 D5"]).replace("\"tone\"", "\"tone\", ranks: (3, 5)");
    let mut studio = Studio::new(small(&[], &[("t", &from_rank_3)]), FULL);
    for (rank, seconds) in [(2, 0.7), (3, 1.5), (0, 3.8)] {
        studio.band(theme("t", 0.0, rank), seconds);
    }
    assert_eq!(notes_by_beat(&studio.take), ". . A4 D5 D4 G4 A4 D5 . . . .");
}

#[test]
fn an_arrangement_changes_the_tempo_and_rests_a_player_from_the_bar_line() {
    let quicker = Arrangement { quicker: 10, ..Arrangement::default() };
    let take = Studio::new(shipped(), BAND_ONLY)
        .band(Music { arrangement: quicker, ..theme("bridge", 0.0, 0) }, 24.0);
    assert_near(take.tempo(), 126.0, 0.3, "tempo");

    let mut studio = Studio::new(small(&[], &[("t", &solo(0, &["D4 G4 A4 D5"]))]), FULL);
    let mut arrangement = Arrangement::default();
    arrangement.changes[0] = Some((InstrumentId::named("tone"), None));
    studio.band(theme("t", 0.0, 0), 0.7);
    studio.band(Music { arrangement, ..theme("t", 0.0, 0) }, 2.3);
    assert_eq!(notes_by_beat(&studio.take), "D4 G4 A4 D5 . .");
}

#[test]
fn the_dawn_keeps_its_own_tempo_and_builds_until_the_sun_is_up() {
    let record = |flow| Studio::new(shipped(), BAND_ONLY).band(theme("dawn", flow, 0), 30.0);
    let take = record(0.0);
    let levels = [0.0, 9.0, 18.0, 24.0].map(|from| take.during(from..from + 6.0).level());
    assert!(levels.is_sorted_by(|before, after| before + 2.0 < *after), "{levels:?}");
    assert!(take == record(100.0));
}

#[test]
fn shadowplay_thins_the_band_to_clappers() {
    for name in fight_themes() {
        let mut studio = Studio::new(shipped(), BAND_ONLY);
        let whole = studio.band(theme(name, 100.0, 5), 12.0).during(8.0..12.0);
        let thin = studio.band(Music { shadowplay: true, ..theme(name, 100.0, 5) }, 5.0).during(1.0..5.0);
        assert!(thin.band_level(100.0) < whole.band_level(100.0) - 30.0, "{name}: the drum plays on");
        assert!(thin.level() < whole.level() - 6.0 && thin.peak() > whole.peak() / 3.0, "{name}");
        assert_near(studio.band(theme(name, 100.0, 5), 4.0).level(), whole.level(), 3.0, "afterwards");
    }
}

#[test]
fn a_new_theme_waits_for_the_bar_line_and_silence_for_the_beat() {
    let themes = [("a", &*solo(0, &["D4 D4 D4 D4"])), ("b", &solo(0, &["G4 A4 A4 A4"]))];
    let mut studio = Studio::new(small(&[], &themes), FULL);
    studio.band(theme("a", 0.0, 0), 0.6);
    studio.band(theme("b", 0.0, 0), 2.0);
    studio.band(Music::default(), 1.4);
    assert_eq!(notes_by_beat(&studio.take), "D4 D4 D4 D4 G4 A4 . .");
}

#[test]
fn a_theme_repeats_without_its_intro_and_comes_back_where_it_was_left() {
    let library = small(&[], &[("t", &solo(1, &["D3", "G4", "A4"]))]);
    let mut studio = Studio::new(library, FULL);
    let first = studio.band(theme("t", 0.0, 0), 8.9).during(0.0..8.5);
    assert_eq!(notes_by_beat(&first), "D3 D3 D3 D3 G4 G4 G4 G4 A4 A4 A4 A4 G4 G4 G4 G4 A4");
    studio.band(Music::default(), 1.0);
    assert_eq!(notes_by_beat(&studio.band(theme("t", 0.0, 0), 3.0)), "D3 D3 D3 D3 A4 A4");
}

#[test]
fn an_edited_theme_goes_on_from_the_same_beat() {
    let library = |notes: &[&str]| small(&[], &[("t", &solo(0, notes))]);
    let mut studio = Studio::new(library(&["D3", "D4 D4 D4 D4"]), FULL);
    studio.band(theme("t", 0.0, 0), 2.8);
    studio.mixer.remote.set_library(library(&["G3", "G4 A4 Bb4 D5"]));
    studio.play(&[], 3.5);
    // And from its start, when the section that it was in is gone.
    studio.mixer.remote.set_library(library(&["A3 A3 A3 A3"]));
    studio.play(&[], 0.7);
    assert_eq!(notes_by_beat(&studio.take), "D3 D3 D3 D3 D4 D4 Bb4 D5 G3 G3 G3 G3 G4 A3");
}

#[test]
fn reloading_the_same_content_changes_not_one_sample() {
    let record = |reloads: bool| {
        let mut studio = Studio::new(shipped(), FULL);
        studio.music = theme("bridge", 100.0, 5);
        for _ in 0..12 {
            studio.play(&[cue("parry"), cue("wave_clear")], 0.35);
            if reloads {
                studio.mixer.remote.set_library(shipped());
            }
        }
        studio.take
    };
    assert!(record(true) == record(false));
}

#[test]
fn no_theme_is_much_louder_or_softer_than_barge_bridge() {
    for (flow, rank) in [(0.0, 0), (100.0, 5)] {
        let level = |name| Studio::new(shipped(), BAND_ONLY).band(theme(name, flow, rank), 16.0).level();
        let bridge = level("bridge");
        fight_themes().for_each(|name| assert_near(level(name), bridge, 3.0, name));
    }
}

#[test]
fn no_theme_repeats_within_two_minutes() {
    let library = shipped();
    for name in themes() {
        let theme = find(&library.themes, ThemeId::named(name)).unwrap();
        let tempo = theme.tempo.map_or(if name == "title" { 116 } else { 144 }, |own| own as u32);
        let pulses: u32 = theme.order[theme.intro..].iter().map(|&index| theme.sections[index].length).sum();
        assert!(pulses / PULSES_PER_BEAT >= 2 * tempo, "{name} has {} beats", pulses / PULSES_PER_BEAT);
    }
}
