//! `listen`, and the window's sound device, which SDL's disk driver records.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::game::Game;
use crate::support::{Finished, paperwick};

fn listen(arguments: &str, out: &Path) -> Finished {
    Finished::of(paperwick().arg("listen").args(arguments.split_whitespace()).arg("--out").arg(out))
}

fn recording(arguments: &str) -> Vec<i16> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out.wav");
    listen(arguments, &path).succeeded();
    let mut reader = hound::WavReader::open(&path).unwrap();
    let spec = reader.spec();
    assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, 48_000, 16));
    reader.samples().map(Result::unwrap).collect()
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn listen_records_a_match_the_same_way_every_time() {
    let fight = recording("--bot expert --ticks 360");
    assert_eq!(fight.len(), 6 * 48_000 * 2);
    assert!((8000..30_000).contains(&peak(&fight)), "{}", peak(&fight));
    assert!(fight == recording("--bot expert --ticks 360"));
    assert!(fight != recording("--bot expert --ticks 360 --seed 2"));
    assert_eq!(peak(&recording("--bot expert --ticks 360 --master-volume 0")), 0);
}

#[test]
fn listen_plays_a_theme_or_a_cue_alone() {
    assert!(peak(&recording("--theme effigy --flow 100 --ticks 60 --sfx-volume 0")) > 2000);
    let steps = recording("--cue step --every 180 --ticks 200");
    let (first, between, second) = (&steps[..9600], &steps[200_000..280_000], &steps[288_000..]);
    assert!(peak(first) > 1000 && peak(between) == 0 && peak(second) > 1000);
}

#[test]
fn listen_names_what_is_wrong_and_spares_the_old_file() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("out.wav");
    fs::write(&out, "kept").unwrap();
    listen("--ticks 1 --theme brige", &out).failed_with(2, "bridge, dawn, delta");
    listen("--ticks 1 --cue parry,pary", &out).failed_with(2, "no cue \"pary\"");
    listen("--ticks 1 --cue parry --wave 3", &out).failed_with(2, "cannot be used with");
    listen("--ticks 1 --music-volume NaN", &out).failed_with(2, "a volume is from 0 to 1");
    listen("--ticks 4000000000", &out).failed_with(2, "--ticks");
    assert_eq!(fs::read(&out).unwrap(), b"kept");
    listen("--ticks 1", &folder.path().join("nowhere/out.wav")).failed_with(1, "cannot write");
}

/// A match whose sound device is this file.
fn playing_into(file: &Path) -> Game {
    let mut command = paperwick();
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", file);
    Game::of(command.args(["play", "--invincible", "--bot", "expert"]))
}

/// Waits until the device has played a second of sound, and gives all that it has played.
fn until_heard(game: &mut Game, file: &Path) -> Vec<f32> {
    let played = || {
        let bytes = fs::read(file).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect::<Vec<_>>()
    };
    game.until("sound", |game| {
        game.pass_ticks(20);
        played().iter().filter(|sample| sample.abs() > 0.01).count() > 96_000
    });
    played()
}

#[test]
fn the_window_plays_through_the_device_in_buffers_of_512_frames() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("device.raw");
    let mut game = playing_into(&file);
    let played = until_heard(&mut game, &file);
    assert!(played.iter().all(|sample| sample.abs() < 0.9));
    assert_eq!(game.status()["sound_buffer"], 512);
    game.quit();
}

#[test]
fn with_no_audio_driver_the_game_says_so_and_plays_on() {
    let mut game = Game::of(paperwick().env("SDL_AUDIODRIVER", "none").args(["play", "--invincible"]));
    game.pass_ticks(30);
    assert_eq!(game.stderr().matches("playing without sound").count(), 1, "{}", game.stderr());
    game.quit();
}

#[test]
fn a_device_that_comes_after_the_start_is_used() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("plugged_in/device.raw");
    let mut game = playing_into(&file);
    game.pass_ticks(30);
    assert!(game.stderr().contains("playing without sound") && game.status()["sound_buffer"].is_null());
    fs::create_dir(file.parent().unwrap()).unwrap();
    until_heard(&mut game, &file);
}

/// The device is a pipe, and closing its other end pulls it out.
#[cfg(unix)]
#[test]
fn a_removed_device_gives_way_to_the_default() {
    use std::io::Read;
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("device.raw");
    assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
    let pipe = file.clone();
    let headphones = std::thread::spawn(move || {
        let mut reader = fs::File::open(&pipe).unwrap();
        let mut bytes = reader.by_ref().take(1 << 26);
        let mut buffer = [0; 4096];
        while buffer.iter().all(|&byte| byte == 0) {
            bytes.read_exact(&mut buffer).unwrap();
        }
        fs::remove_file(&pipe).unwrap();
    });
    let mut game = playing_into(&file);
    headphones.join().unwrap();
    until_heard(&mut game, &file);
    game.quit();
}
