//! The shipped sounds, one by one.

use paperwick_api::audio::{PULSES_PER_BEAT, SoundCue, find};
use paperwick_api::id::ThemeId;

use crate::band::scale;
use crate::measure::Take;
use crate::studio::*;

fn alone(sound: SoundCue) -> Take {
    Studio::new(shipped(), EFFECTS_ONLY).play(&[sound], 1.5)
}

fn names() -> impl Iterator<Item = &'static str> {
    SHIPPED.cues.entries().iter().map(|entry| entry.name.as_str())
}

/// The level of each octave over time, in dB below the loudest, down to 30.
fn fingerprint(take: &Take) -> Vec<f64> {
    let times = [0.0, 0.03, 0.06, 0.1, 0.16, 0.25, 0.4, 0.7];
    let slices = times.windows(2).map(|pair| take.during(pair[0]..pair[1]));
    let levels: Vec<f64> = slices
        .flat_map(|slice| (0..8).map(move |octave| slice.band_level(f64::from(80 << octave))))
        .collect();
    let loudest = levels.iter().copied().fold(f64::MIN, f64::max);
    levels.iter().map(|level| (loudest - level).min(30.0)).collect()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    (a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / a.len() as f64).sqrt()
}

#[test]
fn every_cue_is_heard_and_sounds_like_no_other() {
    let mut heard: Vec<(&str, Vec<f64>)> = Vec::new();
    let mut faults = Vec::new();
    for name in names() {
        let take = alone(cue(name));
        faults.extend((take.peak() <= 0.03).then(|| format!("{name} peaks at {}", take.peak())));
        let print = fingerprint(&take);
        for (other, other_print) in &heard {
            let distance = distance(&print, other_print);
            faults.extend((distance <= 2.5).then(|| format!("{name} is only {distance:.1} dB from {other}")));
        }
        heard.push((name, print));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_cue_is_layered_and_dies_away() {
    let mut studio = Studio::new(shipped(), FULL);
    for entry in SHIPPED.audio.sounds.entries() {
        assert!(entry.value.layers.len() >= 2, "{} has one layer or none", entry.name);
        studio.play(&[cue(&entry.name)], 0.1);
    }
    assert_eq!(studio.play(&[], 20.0).during(19.0..20.0).peak(), 0.0);
}

#[test]
fn a_sound_strays_a_little_in_pitch_each_time() {
    let library = small(&[("beep", "(level: -12, vary: 0.5, layers: [(hz: 1000)])")], &[]);
    let mut studio = Studio::new(library, FULL);
    let mut cents: Vec<i32> =
        (0..12).map(|_| studio.play(&[cue("beep")], 0.3).cents_from(1000.0) as i32).collect();
    cents.sort();
    cents.dedup();
    assert!(cents.len() >= 6 && cents.iter().all(|cents| cents.abs() <= 52), "{cents:?}");
}

#[test]
fn a_sound_comes_from_where_it_happened_and_is_fainter_off_screen() {
    let hit = |pan, gain| alone(SoundCue { pan, gain, ..cue("hit_light") });
    assert!(hit(-1.0, 1.0).balance() < -9.0 && hit(1.0, 1.0).balance() > 9.0);
    assert_near(hit(0.0, 1.0).balance(), 0.0, 0.5, "the middle");
    assert_near(hit(1.0, 0.5).level() - hit(1.0, 1.0).level(), -6.0, 0.2, "off screen");
}

#[test]
fn twenty_copies_of_a_cue_in_one_tick_are_the_nearest_one() {
    let mut crowd = [SoundCue { pan: 1.0, gain: 0.4, ..cue("hit_heavy") }; 20];
    crowd[7] = cue("hit_heavy");
    assert!(Studio::new(shipped(), EFFECTS_ONLY).play(&crowd, 1.5) == alone(cue("hit_heavy")));
}

#[test]
fn a_cue_on_every_tick_does_not_pile_up() {
    let drone =
        "(level: -30, vary: 0, copies: 2, gap: 100, layers: [(source: Noise, envelope: (5, 5000, 50))])";
    let mut studio = Studio::new(small(&[("drone", drone)], &[]), FULL);
    let levels: Vec<f64> = (0..180).map(|_| studio.play(&[cue("drone")], 1.0 / 60.0).level()).collect();
    assert_near(levels[5], levels[1], 1.0, "within the gap");
    assert_near(studio.take.during(2.0..3.0).level(), levels[1] + 3.0, 1.0, "two copies");
}

#[test]
fn the_two_tells_share_no_octave() {
    let (glint, growl) = (alone(cue("tell_parry")), alone(cue("tell_unblockable")));
    for hz in [200.0, 400.0, 800.0] {
        assert!(growl.band_level(hz) > glint.band_level(hz) + 15.0, "at {hz} Hz");
    }
    assert!(glint.band_level(3500.0) > growl.band_level(3500.0) + 10.0);
}

#[test]
fn a_perfect_parry_outshines_every_blow() {
    let moment = |name| alone(cue(name)).during(0.0..0.5).band_level(1200.0);
    let parry = moment("parry");
    for name in
        names().filter(|name| ["hit_", "finisher_", "block", "shield"].iter().any(|p| name.starts_with(p)))
    {
        assert!(parry > moment(name) + 3.0, "{name}");
    }
}

#[test]
fn a_run_of_parries_plays_a_tune_in_the_chords_of_the_band() {
    let library = shipped();
    for name in fight_themes() {
        let score = find(&library.themes, ThemeId::named(name)).unwrap();
        let mut studio = Studio::new(library.clone(), EFFECTS_ONLY);
        studio.band(theme(name, 15.0, 0), 0.25);
        let mut tune = Vec::new();
        // Flow 15 is 120 beats a minute, so these fall between the beats.
        for count in 0..24 {
            let ring = studio.play(&[cue("parry")], 1.5).during(0.2..0.6);
            let rung = ring.loudest_of((0..36).map(|step| 293.66 * (f64::from(step) / 12.0).exp2()));
            let mut pulse = PULSES_PER_BEAT / 2 + 3 * count * PULSES_PER_BEAT;
            let mut sections = score.order.iter().map(|&index| &score.sections[index]);
            let section =
                sections.find(|s| pulse.checked_sub(s.length).map(|rest| pulse = rest).is_none()).unwrap();
            let chord = section.chords.iter().rfind(|&&(from, _)| from <= pulse).unwrap().1;
            let is_rung = |&note: &u8| ((rung / scale()[usize::from(note)]).log2() + 8.01).fract() < 0.02;
            assert!(
                library.band.chords[chord].voicing.iter().any(is_rung),
                "{name}, parry {count}: {rung} Hz"
            );
            assert_near(ring.cents_from(rung), 0.0, 4.5, "the ring's tuning");
            tune.push(rung as u32);
        }
        assert!(tune.windows(2).all(|pair| pair[0] != pair[1]), "{name}: {tune:?}");
        assert!(tune[..3].is_sorted(), "{name}: a run begins by climbing, not {tune:?}");
    }
}

#[test]
fn a_run_of_parries_starts_again_after_a_rest() {
    let mut studio = Studio::new(shipped(), EFFECTS_ONLY);
    let mut parry = |seconds| {
        studio.play(&[cue("parry")], seconds).during(0.2..0.6).loudest_of(scale().iter().map(|hz| 2.0 * hz))
    };
    let (first, second, after_a_rest) = (parry(1.0), parry(10.0), parry(1.0));
    assert!(second > first && after_a_rest == first, "{first} {second} {after_a_rest}");
}

#[test]
fn stingers_are_music_but_their_cues_are_still_heard_with_the_music_off() {
    for name in
        ["wave_begin", "wave_clear", "boss_arrive", "boss_phase", "boss_fall", "player_fall", "new_record"]
    {
        for volumes in [BAND_ONLY, EFFECTS_ONLY] {
            let level = Studio::new(shipped(), volumes).play(&[cue(name)], 2.0).level();
            assert!(level > -42.0, "{name} at {volumes:?}: {level}");
        }
    }
}

#[test]
fn the_fall_of_a_boss_is_not_muddled_by_the_end_of_its_wave() {
    let band = |names: &[&str]| {
        let sounds: Vec<_> = names.iter().map(|name| cue(name)).collect();
        Studio::new(shipped(), BAND_ONLY).play(&sounds, 2.0)
    };
    let fall = band(&["boss_fall"]);
    assert!(band(&["boss_fall", "wave_clear"]) == fall && band(&["wave_clear", "boss_fall"]) == fall);
}
