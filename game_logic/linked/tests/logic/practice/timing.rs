//! Each verdict on a parry is put to the proof: the same fight is played again with the press moved.

use paperwick_api::setup::Difficulty;
use paperwick_api::staging::Verdict;
use paperwick_api::time::Ticks;

use super::*;

/// Presses parry this many ticks on, and gives whether it parried, and the verdict.
fn pressing_after(drill: &Drill, ticks: u32) -> (bool, Option<Verdict>) {
    let mut drill = drill.clone();
    drill.wait(ticks).tap(Action::Parry).wait(62u32.saturating_sub(ticks));
    assert!(drill.timings.len() <= 1, "{:?}", drill.timings);
    (drill.parries() > 0, drill.timings.first().map(|timing| timing.verdict))
}

#[test]
fn a_press_moved_by_as_much_as_it_was_said_to_miss_just_parries() {
    let mut jab = Drill::fencer().winding_up("jab");
    let mut rocket = Drill::practice("heron", "sparkler").winding_up("sparkler_fire");
    rocket.wait(22);
    for (level, wider, drill) in [
        (Difficulty::Medium, false, &mut jab.clone()),
        (Difficulty::Hard, true, &mut jab),
        (Difficulty::Hard, false, &mut rocket),
    ] {
        (drill.fight.difficulty, drill.input.wider_parry) = (level, wider);
        let tries: Vec<_> = (0..54).map(|ticks| pressing_after(drill, ticks)).collect();
        let (first, last) =
            (tries.iter().position(|it| it.0).unwrap(), tries.iter().rposition(|it| it.0).unwrap());
        assert!(first > 5 && last < 50, "the sweep must miss on both sides: {first} to {last}");
        for (press, &(_, verdict)) in tries.iter().enumerate() {
            let ticks = |count: usize| Ticks(count as u32);
            let is_near = |by: &Ticks| *by <= CONTENT.practice.near_miss;
            let truth = match press {
                _ if press < first => Some(ticks(first - press)).filter(is_near).map(Verdict::TooEarly),
                _ if press > last => Some(ticks(press - last)).filter(is_near).map(Verdict::Late),
                _ => Some(Verdict::Parried { early: ticks(last - press), window: ticks(last - first + 1) }),
            };
            assert_eq!(verdict, truth, "pressed after {press} on {level:?}");
        }
    }
}

#[test]
fn a_late_parry_is_dated_by_its_blow() {
    let mut drill = Drill::fencer().winding_up("jab");
    drill.until(|drill| drill.hurts() == 1);
    let blow = drill.fight.tick - Ticks(1);
    drill.wait(2).tap(Action::Parry);
    let (id, from, source) = (FighterId(0), FighterId(1), name("jab"));
    assert_eq!(
        drill.timings,
        [ParryTiming { tick: blow, id, from, source, verdict: Verdict::Late(Ticks(3)) }]
    );
    assert_eq!(training::verdict_in_words(drill.timings[0].verdict, &CONTENT.practice), "3 late");
}

#[test]
fn a_parry_that_was_in_time_and_still_failed_says_why() {
    let in_time = |drill: &Drill| pressing_after(drill, 26);
    assert_eq!(in_time(&Drill::fencer().winding_up("smash")), (false, Some(Verdict::Unblockable)));

    let mut turned = Drill::fencer();
    turned.hold(Action::Left, 1).wait(10);
    assert_eq!(in_time(&turned.winding_up("jab")), (false, Some(Verdict::FacedAway)));

    let mut dashing = Drill::fencer().winding_up("jab");
    dashing.wait(19).tap(Action::Dash);
    assert_eq!(pressing_after(&dashing, 6), (false, Some(Verdict::Busy)));
}

#[test]
fn a_mashed_parry_is_timed_against_its_narrowed_window() {
    let mut drill = Drill::fencer().winding_up("jab");
    drill.wait(4).tap(Action::Parry);
    let tries: Vec<_> = (12..26).map(|ticks| pressing_after(&drill, ticks)).collect();
    let first = tries.iter().position(|it| it.0).unwrap();
    assert_eq!(tries[first - 2].1, Some(Verdict::TooEarly(Ticks(2))));
    assert!(matches!(tries[first].1, Some(Verdict::Parried { window, .. }) if window < Ticks(12)));
}

#[test]
fn a_blow_that_nobody_tried_to_parry_gets_no_verdict() {
    let mut drill = Drill::fencer().winding_up("jab");
    drill.wait(200);
    assert!(drill.hurts() > 1 && drill.timings.is_empty());
}
