//! Saved states, and states that are changed by hand.

use super::*;

#[test]
fn a_loaded_state_plays_on_as_it_did_and_has_a_history_from_there() {
    let mut bench = Bench::of(MatchSetup { bot: Some(BotKind::Masher), ..MatchSetup::default() });
    bench.play(100);
    bench.order(Order::SaveState(2));
    let first = bench.play(80);
    bench.order(Order::LoadState(2));
    bench.order(Order::Pause(false));
    assert_eq!((bench.play(80), bench.game.history().ticks()), (first.clone(), Some(99..=179)));
    bench.order(Order::Seek(110));
    assert_eq!(bench.checksum(), first[10]);
    assert!(bench.time.obey(Order::LoadState(0), &mut bench.game).unwrap_err().to_string().contains("empty"));
}

#[test]
fn a_changed_value_holds_through_a_rewind_and_one_that_cannot_be_changes_nothing() {
    const HEALTH: &str = "/run/fight/fighters/0/health/now";
    let mut bench = Bench::of(MatchSetup::default());
    bench.play(50);
    bench.order(Order::Seek(40));
    bench.time.change_state(HEALTH, 7.into(), &mut bench.game).unwrap();
    let before = bench.checksum();
    for (pointer, value) in
        [(HEALTH, "full".into()), ("/run/fight/fighters", Value::Array(Vec::new())), ("/run/no", 1.into())]
    {
        assert!(bench.time.change_state(pointer, value, &mut bench.game).is_err(), "{pointer}");
    }
    assert_eq!(bench.checksum(), before);
    bench.order(Order::Pause(false));
    bench.play(10);
    for (tick, health) in [(39, 100.0), (40, 7.0), (45, 7.0)] {
        bench.order(Order::Seek(tick));
        assert_eq!(
            (bench.state().pointer(HEALTH).unwrap().as_f64(), bench.time.fidelity()),
            (Some(health), Fidelity::Exact)
        );
    }
}
