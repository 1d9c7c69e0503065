//! Volumes, ducking, the pause and the limiter.

use paperwick_api::audio::{Library, Music, SoundCue};
use paperwick_audio::Volumes;

use crate::studio::*;

/// A band that holds a low and a high note, and sounds that hold one each.
fn drones() -> Library {
    let held = |more: &str, hz| {
        format!("(level: -24, vary: 0, {more} layers: [(hz: {hz}, envelope: (20, 19000, 9))])")
    };
    let sounds = [
        ("crowd", &*held("", 250)),
        ("tell", &held("foreground: true,", 350)),
        ("big_hit", "(duck: (music: 9, crowd: 4, hold: 400))"),
        ("blast", "(level: 20, vary: 0, layers: [(hz: 200, envelope: (40, 300, 200))])"),
    ];
    small(&sounds, &[("drone", &solo(0, &["D3+Bb5|-|-|-|-|-|-|-"]))])
}

fn droning(volumes: Volumes) -> Studio {
    let mut studio = Studio::new(drones(), volumes);
    studio.music = theme("drone", 0.0, 0);
    studio.play(&[cue("crowd"), cue("tell")], 0.5);
    studio
}

const PITCHES: [f64; 4] = [146.83, 932.33, 250.0, 350.0];

/// How many dB `act` changes the band's two notes, the crowd and the tell by.
fn changes(act: impl FnOnce(&mut Studio)) -> [f64; 4] {
    let mut studio = droning(FULL);
    let before = studio.play(&[], 0.25);
    act(&mut studio);
    let after = studio.play(&[], 0.25);
    assert!(studio.take.roughness() < CLICK, "a click of {}", studio.take.roughness());
    PITCHES.map(|hz| after.level_at(hz) - before.level_at(hz))
}

#[track_caller]
fn assert_changes(found: [f64; 4], expected: [f64; 4]) {
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.3), "{found:?}");
}

#[test]
fn a_big_hit_ducks_the_band_and_the_crowd_but_not_a_tell_and_they_come_back() {
    assert_changes(changes(|studio| drop(studio.play(&[cue("big_hit")], 0.1))), [-9.0, -9.0, -4.0, 0.0]);
    assert_changes(changes(|studio| drop(studio.play(&[cue("big_hit")], 1.5))), [0.0; 4]);
}

#[test]
fn the_shipped_big_hits_duck_the_music() {
    let band_under = |sounds: &[SoundCue]| {
        let mut studio = Studio::new(shipped(), BAND_ONLY);
        studio.band(theme("bridge", 50.0, 2), 4.0);
        studio.play(sounds, 0.1).during(0.02..0.1).level()
    };
    for name in ["hit_heavy", "parry", "hurt", "powder_moth_burst", "crease_cut", "finisher_halved"] {
        assert!(band_under(&[cue(name)]) < band_under(&[]) - 2.5, "{name}");
    }
    assert_near(band_under(&[cue("hit_light")]), band_under(&[]), 0.01, "a light hit");
}

#[test]
fn a_pause_muffles_the_band_alone_and_lifts_again() {
    let pause = |studio: &mut Studio, paused| drop(studio.band(Music { paused, ..studio.music }, 0.5));
    let [low, high, crowd, _] = changes(|studio| pause(studio, true));
    assert!(low > -8.0 && high < low - 9.0 && crowd.abs() < 0.1, "{low} {high} {crowd}");
    assert_changes(
        changes(|studio| [true, false].into_iter().for_each(|paused| pause(studio, paused))),
        [0.0; 4],
    );
}

#[test]
fn each_slider_moves_its_own_bus_with_no_click() {
    let slide = |volumes| {
        changes(|studio| {
            studio.mixer.remote.set_volumes(volumes);
            studio.play(&[], 0.2);
        })
    };
    assert_changes(slide(Volumes { music: 0.5, ..FULL }), [-12.0, -12.0, 0.0, 0.0]);
    assert_changes(slide(Volumes { effects: 0.5, ..FULL }), [0.0, 0.0, -12.0, -12.0]);
    assert_changes(slide(Volumes { master: 0.5, ..FULL }), [-12.0; 4]);
}

#[test]
fn volume_zero_is_silence_from_the_first_sample() {
    let every_cue: Vec<_> = SHIPPED.cues.entries().iter().map(|entry| cue(&entry.name)).collect();
    for volumes in [Volumes { master: 0.0, ..FULL }, Volumes { music: 0.0, effects: 0.0, ..FULL }] {
        let mut studio = Studio::new(shipped(), volumes);
        studio.music = theme("bridge", 100.0, 5);
        assert_eq!(studio.play(&every_cue, 2.0).peak(), 0.0);
    }
    let mut studio = droning(FULL);
    studio.mixer.remote.set_volumes(Volumes { master: 0.0, ..FULL });
    assert_eq!(studio.play(&[], 0.5).during(0.1..0.5).peak(), 0.0);
}

#[test]
fn the_limiter_turns_a_blast_down_without_squaring_it_off_and_lets_go() {
    let mut studio = droning(FULL);
    let blast = studio.play(&[cue("blast")], 0.3).during(0.1..0.3);
    assert!((0.85..=0.8913).contains(&blast.peak()), "{}", blast.peak());
    assert!(blast.level_at(600.0) < blast.level_at(200.0) - 45.0);
    assert_changes(
        changes(|studio| drop(studio.play(&[SoundCue { gain: 0.3, ..cue("blast") }], 1.5))),
        [0.0; 4],
    );
}

#[test]
fn numbers_that_are_not_numbers_do_no_lasting_harm() {
    let found = changes(|studio| {
        studio.mixer.remote.set_volumes(Volumes { master: f32::NAN, music: -3.0, effects: f32::INFINITY });
        let music = Music { flow: f32::NAN, rank: 200, ..studio.music };
        studio
            .mixer
            .remote
            .play(&[SoundCue { pan: f32::NAN, gain: f32::NAN, ..cue("blast") }, cue("none")], music);
        assert!(studio.play(&[], 0.5).peak() < 1.0);
        studio.mixer.remote.set_volumes(FULL);
        studio.play(&[], 0.5);
    });
    assert_changes(found, [0.0; 4]);
}
