//! The commands that need no window.

use crate::support::run;

#[test]
fn a_simulation_that_runs_out_of_ticks_still_ends_with_an_end_event() {
    let events = run("sim --ticks 5").succeeded().events();
    let last = events.last().unwrap();
    assert_eq!((&last["event"], &last["tick"]), (&"end".into(), &5.into()));
}

#[test]
fn what_the_game_does_not_have_is_wrong_usage_and_lists_what_it_has() {
    run("sim --mode chess").failed_with(2, "vigil");
    run("sim --fighter tatter").failed_with(2, "heron");
    run("sim --arena moon").failed_with(2, "bridge");
    run("sim --bot cat").failed_with(2, "idle, masher, novice, expert");
    run("sim --wave 0").failed_with(2, "--wave");
}
