//! What a loop says of feel, and presses at the first chance.

use super::*;

const MOVES: &str = "moves/heron.ron";

/// Two cuts at the air, half a second apart, in a loop.
fn two_cuts() -> Bench {
    let mut bench = Bench::of(MatchSetup::default());
    bench.order(Order::Stage(Staging::Clear));
    for _ in 0..2 {
        bench.play(30);
        bench.step(Some(Action::Attack));
    }
    bench.play(60);
    bench.order(Order::Mark(Span { from: 20, to: 120 }));
    bench.order(Order::Loop(true));
    bench
}

/// The tick on which each move begins, in one time round.
fn moves(bench: &mut Bench) -> Vec<u32> {
    bench.differences();
    bench.order(Order::Seek(0));
    bench.order(Order::Pause(false));
    let begins = |bench: &mut Bench| {
        bench.step(None) && bench.output.events.iter().any(|it| matches!(it.event, Event::Move { .. }))
    };
    (21..=119).filter(|_| begins(bench)).collect()
}

fn gauge(bench: &mut Bench, name: &str) -> (f32, f32) {
    bench.differences();
    let gauge = bench.time.looping().unwrap().gauges.iter().find(|gauge| gauge.name == name).unwrap();
    (gauge.earlier, gauge.latest)
}

#[test]
fn tripled_shake_is_a_difference_of_three_times() {
    let (mut bench, _) = Bench::with_a_parry(3);
    bench.order(Order::Loop(true));
    assert_eq!(bench.differences(), [""; 0]);
    bench.edit("rules.ron", "max_offset: (26, 18)", "max_offset: (78, 54)");
    let (earlier, latest) = gauge(&mut bench, "shake");
    assert!(earlier > 1.0 && (latest - 3.0 * earlier).abs() < 0.2, "{earlier} {latest}");
    assert_eq!(bench.differences()[0], format!("shake is now {latest} px, not {earlier}"));
    let (earlier, latest) = gauge(&mut bench, "hit-stop");
    assert!(earlier > 0.0 && earlier == latest);
}

#[test]
fn a_longer_lunge_and_a_slower_wind_up_show_as_distance_and_time_to_act() {
    let mut bench = two_cuts();
    bench.edit(MOVES, "windup: 5, active: 4", "windup: 8, active: 4");
    let (earlier, latest) = gauge(&mut bench, "time to act");
    assert_eq!(latest - earlier, 3.0);
    bench.edit(MOVES, "lunge: 240, seek: 60", "lunge: 900, seek: 60");
    let (earlier, latest) = gauge(&mut bench, "distance");
    assert!(latest > earlier + 40.0, "{earlier} {latest}");
}

#[test]
fn a_snappier_chain_shows_only_in_a_press_that_comes_at_the_first_chance() {
    let mut bench = two_cuts();
    assert_eq!(moves(&mut bench), [30, 61]);
    bench.order(Order::Eager(None, true));
    let eager = moves(&mut bench);
    assert!(eager.len() == 2 && eager[0] == 30 && eager[1] < 50, "{eager:?}");
    assert_eq!(bench.differences(), [""; 0], "the earlier take is eager too");

    bench.edit(MOVES, "windup: 5, active: 4", "windup: 2, active: 4");
    assert_eq!(moves(&mut bench), [30, eager[1] - 3]);
    bench.order(Order::Eager(None, false));
    assert_eq!(moves(&mut bench), [30, 61]);
}
