//! What a device asks of the mixer: any buffer, any rate, and no waiting.

use paperwick_api::audio::Library;
use paperwick_audio::{RATE, Volumes, connect};

use crate::fight::FIGHT;
use crate::studio::*;

#[test]
fn the_callback_neither_allocates_nor_frees() {
    let (mut remote, mut mixer) = connect(RATE);
    let every_cue: Vec<_> = SHIPPED.cues.entries().iter().map(|entry| cue(&entry.name)).collect();
    let mut buffer = [0.0_f32; 1600];
    let mut peak = 0.0_f32;
    for (tick, output) in FIGHT.iter().enumerate() {
        let mut music = output.music;
        match tick % 400 {
            // More libraries than the queues hold.
            0 => (0..5).for_each(|_| remote.set_library(shipped())),
            40 => remote.play(&every_cue, music),
            50 => remote.set_volumes(FULL),
            60..90 => music.paused = true,
            90..120 => music.shadowplay = true,
            150..300 => music = theme("effigy", 100.0, 5),
            390 => remote.set_library(Library::default()),
            _ => {}
        }
        remote.play(&output.sounds, music);
        // A free would leave the current count below 0.
        let counted = allocation_counter::measure(|| mixer.fill(&mut buffer));
        assert_eq!((counted.count_total, counted.count_current), (0, 0), "at tick {tick}");
        peak = peak.max(buffer[0].abs());
    }
    assert!(peak > 0.1);
    let mut library = Some(shipped());
    assert!(allocation_counter::measure(|| drop(library.take())).count_current < 0, "frees are counted");
}

#[test]
fn the_samples_are_the_same_for_any_buffer_size() {
    let record = |sizes: &[usize]| {
        let (mut remote, mut mixer) = connect(RATE);
        remote.set_library(shipped());
        remote.play(&[cue("parry"), cue("boss_arrive")], theme("bridge", 100.0, 5));
        let mut samples = vec![0.0_f32; 200_000];
        let (mut rest, mut sizes) = (samples.as_mut_slice(), sizes.iter().cycle());
        while !rest.is_empty() {
            let (buffer, later) = rest.split_at_mut(rest.len().min(*sizes.next().unwrap()));
            mixer.fill(buffer);
            rest = later;
        }
        samples
    };
    let usual = record(&[1024]);
    assert!(usual.iter().any(|sample| *sample > 0.1));
    for sizes in [&[2][..], &[882], &[16_384], &[1, 0, 63, 4097, 10]] {
        assert!(record(sizes) == usual, "{sizes:?}");
    }
}

#[test]
fn the_game_sounds_the_same_at_any_sample_rate() {
    let hear = |rate| {
        let mut studio = Studio::at_rate(shipped(), Volumes::default(), rate);
        let band = studio.band(theme("bridge", 100.0, 5), 12.0);
        let noisy = ["swing_heavy", "hit_heavy", "indigo_tide", "parry"].map(cue);
        let effects = studio.play(&noisy, 1.0);
        assert!(studio.take.peak() < 0.9);
        assert_near(band.tempo(), 144.0, 0.4, &format!("tempo at {rate}"));
        [band, effects].map(|take| [200.0, 600.0, 1500.0].map(|hz| take.band_level(hz)))
    };
    let usual = hear(RATE);
    for rate in [8000, 22_050, 44_100, 96_000, 192_000] {
        for (level, usual) in hear(rate).as_flattened().iter().zip(usual.as_flattened()) {
            assert_near(*level, *usual, 2.0, &format!("a level at {rate}"));
        }
    }
}

#[test]
fn a_stalled_device_loses_sounds_but_not_the_volume_the_theme_or_the_content() {
    let mut studio = Studio::new(Library::default(), Volumes { master: 0.0, ..FULL });
    let remote = &mut studio.mixer.remote;
    for _ in 0..2000 {
        remote.set_library(Library::default());
        remote.play(&[cue("step")], Default::default());
    }
    remote.set_library(shipped());
    remote.set_volumes(BAND_ONLY);
    assert!(studio.band(theme("bridge", 0.0, 0), 2.0).level() > -35.0);
}
