//! Holds the rules to the fixed numbers of Flow, score, parries and impact, by playing it.

use paperwick_api::event::{Event, FlowCause};
use paperwick_api::id::MoveId;
use paperwick_api::input::Action::*;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup};
use paperwick_content::schema::Phase;
use paperwick_query::boxes::current_move;

use crate::bout::{Bout, CONTENT, assert_near};

fn windup(name: &str) -> u32 {
    CONTENT.moves[MoveId::named(name)].windup.0
}

fn flow_changes(bout: &Bout) -> Vec<(FlowCause, f32)> {
    bout.find(|_, event| match event {
        Event::Flow { cause, before, after, .. } => Some((cause, after - before)),
        _ => None,
    })
}

/// Heron at Flow 40, whom a Tatter's chop will reach in `ticks`.
fn before_a_chop(ticks: u32, difficulty: Difficulty) -> Bout<'static> {
    let mut bout = Bout::heron().with_flow(40.0).against("tatter", 70.0);
    bout.fight.difficulty = difficulty;
    bout.enemy_begins("tatter_chop").wait(windup("tatter_chop") - ticks);
    bout
}

#[test]
fn flow_moves_by_6_for_a_hit_15_a_kill_20_a_parry_4_a_dodge_and_25_down_for_a_hurt() {
    let mut kill = Bout::heron().against("tatter", 100.0).weakened(1.0);
    assert_eq!(flow_changes(kill.tap(Attack).wait(20)), [(FlowCause::Hit, 6.0), (FlowCause::Kill, 15.0)]);
    let chop = || before_a_chop(1, Difficulty::Medium);
    assert_eq!(flow_changes(chop().tap(Parry).wait(9)), [(FlowCause::Parry, 20.0)]);
    assert_eq!(flow_changes(chop().tap(Dash).wait(9)), [(FlowCause::Dodge, 4.0)]);
    assert_eq!(flow_changes(chop().wait(9)), [(FlowCause::Hurt, -25.0)]);
}

#[test]
fn flow_stays_within_0_and_100() {
    let chop = |flow| before_a_chop(1, Difficulty::Medium).with_flow(flow);
    assert_eq!(chop(95.0).tap(Parry).wait(9).hero().flow.level, 100.0);
    assert_eq!(chop(10.0).wait(9).hero().flow.level, 0.0);
}

#[test]
fn flow_holds_for_three_and_a_half_seconds_and_then_drains_8_a_second() {
    let mut bout = Bout::heron().with_flow(50.0).against("dummy", 100.0);
    bout.tap(Attack).until(|bout| bout.hero().flow.level > 50.0);
    assert_eq!(bout.wait(210).hero().flow.level, 56.0);
    assert_near(bout.wait(60).hero().flow.level, 48.0, 0.001);
    assert_eq!(bout.wait(600).hero().flow.level, 0.0);
}

#[test]
fn each_rank_begins_at_its_flow_and_gives_its_speed_and_its_cooldown_cut() {
    let table = [
        ("D", "Wick", 0.0, 1.00, 0),
        ("C", "Taper", 20.0, 1.06, 5),
        ("B", "Lamp", 40.0, 1.12, 10),
        ("A", "Torch", 60.0, 1.18, 15),
        ("S", "Beacon", 80.0, 1.25, 20),
        ("SS", "Daybreak", 95.0, 1.32, 25),
    ];
    // A cooldown of 100 ticks shows the cut in whole percent.
    let mut content = CONTENT.clone();
    content.moves[MoveId::named("wading_1")].cooldown.0 = 100;
    let speed = |flow| Bout::heron().with_flow(flow).hold(Right).wait(30).hero().velocity.x;
    for (index, (letter, title, from, faster, cut)) in table.into_iter().enumerate() {
        let rank = &content.rules.ranks[index];
        assert_eq!((rank.letter.as_str(), rank.title.as_str()), (letter, title));
        assert_eq!(
            (content.rules.rank(from), content.rules.rank(from - 0.01)),
            (index, index.saturating_sub(1))
        );
        assert_near(speed(from) / speed(0.0), faster, 1e-4);

        let mut bout = Bout::staged(&content, "heron").with_flow(from);
        bout.tap(Attack).until(|bout| {
            current_move(bout.hero(), &content).is_some_and(|(_, phase)| phase == Phase::Recovery)
        });
        let waited = (1..).find(|_| bout.tap(Attack).hero_moves().len() == 2);
        assert_eq!(waited, Some(100 - cut));
    }
}

#[test]
fn every_score_of_a_long_run_follows_the_formula_with_the_true_rank_and_combo() {
    let bout = crate::bout::played(&CONTENT, BotKind::Expert, &MatchSetup::default(), 14_000);
    let (mut kills, mut flow, mut total, mut ranks) = (0_u64, None, 0, [false; 6]);
    for &(_, event) in &bout.events {
        match event {
            Event::Flow { cause, after, .. } => {
                kills =
                    if cause == FlowCause::Hurt { 0 } else { kills + u64::from(cause == FlowCause::Kill) };
                flow = Some(after);
            }
            Event::Score { base, rank, combo, points } => {
                let reached =
                    |flow: f32| [20.0, 40.0, 60.0, 80.0, 95.0].iter().filter(|&&from| flow >= from).count();
                assert!(
                    flow.take().is_none_or(|flow| reached(flow) == usize::from(rank))
                        || base == CONTENT.rules.score.wave
                );
                assert_eq!(u64::from(combo), kills);
                // In whole fortieths, so that this check has no rounding of its own.
                assert_eq!(points, (u64::from(base) * (2 + u64::from(rank)) * (20 + kills) + 20) / 40);
                (total, ranks[usize::from(rank)]) = (total + points, true);
            }
            _ => {}
        }
    }
    assert_eq!((total, ranks), (bout.fight.score, [true; 6]));
}

#[test]
fn the_parry_window_is_300_ms_on_easy_200_on_medium_and_100_on_hard() {
    for (difficulty, window) in [(Difficulty::Easy, 18), (Difficulty::Medium, 12), (Difficulty::Hard, 6)] {
        let parries = |early| before_a_chop(early, difficulty).tap(Parry).wait(30).parries();
        assert_eq!([0, window - 1, window].map(parries), [1, 1, 0], "{difficulty:?}");
    }
}

#[test]
fn hit_stop_lasts_from_60_to_120_ms_by_weight() {
    let stop = |bout: &mut Bout| {
        bout.until(|bout| bout.fight.held);
        bout.until(|bout| !bout.fight.held)
    };
    let dummy = || Bout::heron().against("dummy", 100.0);
    let stops = [
        stop(dummy().tap(Attack)),
        stop(dummy().tap(Heavy)),
        stop(before_a_chop(2, Difficulty::Medium).tap(Parry)),
        stop(dummy().weakened(1.0).tap(Attack)),
    ];
    assert!(stops.is_sorted() && stops[0] < stops[3], "{stops:?}");
    assert!(stops.iter().all(|ticks| (60..=120).contains(&(ticks * 1000 / 60))), "{stops:?}");
}
