//! Real play by bots, in every mode and arena, against each boss, and at each quality.

use super::film::Film;

const FRAMES: usize = 180;
const LATE_WAVE: &str = "--bot expert --invincible --wave 10 --ticks 430";
const REGENT: &str = "--bot expert --invincible --mode duel --opponent moth_regent --arena lofts --ticks 600";
const SNUFFER: &str = "--bot hard --mode procession --opponent snuffer --ticks 600 --quality low";

fn film(arguments: &str) -> Film {
    Film::of_play(&format!("{arguments} --size 216x120"), FRAMES)
}

#[track_caller]
fn assert_keeps_the_limit(arguments: &str) {
    let flashes = film(arguments).in_any_block();
    assert!(flashes > 0.0, "nothing happens in: {arguments}");
    assert!(flashes <= 3.0, "{flashes} flashes a second in: {arguments}");
}

#[test]
fn a_vigil_keeps_the_limit() {
    assert_keeps_the_limit(LATE_WAVE);
    assert_keeps_the_limit(
        "--bot expert --invincible --wave 12 --fighter magpie --ticks 300 --quality medium",
    );
}

#[test]
fn a_duel_keeps_the_limit() {
    assert_keeps_the_limit(
        "--bot hard --mode duel --fighter cricket --opponent magpie --arena delta --ticks 420",
    );
    assert_keeps_the_limit(REGENT);
}

#[test]
fn a_procession_keeps_the_limit() {
    assert_keeps_the_limit(SNUFFER);
}

#[test]
fn the_long_night_keeps_the_limit_with_every_line() {
    for (build, fight) in crate::support::builds::with_every_line().iter().zip((3..=20).rev()) {
        assert_keeps_the_limit(&format!(
            "{build} --bot expert --invincible --wave {fight} --ticks 800 --quality low"
        ));
    }
}

#[test]
fn inkroad_keeps_the_limit() {
    assert_keeps_the_limit("--bot typist --mode inkroad --wpm 120 --ticks 2400 --quality low");
}

#[test]
fn practice_and_the_tutorial_keep_the_limit() {
    assert_keeps_the_limit("--bot masher --mode practice --fighter catfish --ticks 120 --quality low");
    assert_keeps_the_limit("--bot expert --mode tutorial --ticks 900 --quality low");
}

#[test]
fn under_reduced_flashes_no_quarter_of_any_third_passes_three_a_second() {
    for arguments in [LATE_WAVE, REGENT, SNUFFER] {
        let film = film(&format!("{arguments} --reduced-flashes"));
        let flashes = film.over_any_quarter_of_a_third();
        assert!(flashes <= 3.0, "{flashes} flashes a second over a quarter in: {arguments}");
        let flashes = film.in_any_block();
        assert!(flashes <= 2.0, "{flashes} flashes a second in a block in: {arguments}");
    }
}
