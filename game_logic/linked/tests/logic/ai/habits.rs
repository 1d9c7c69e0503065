//! A repeated trick stops working. Each is tried on the hard AI, and on the same AI made unable to learn.

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::MatchSetup;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::fighter::{Act, Facing};

use super::{begun, duel};
use crate::bout::{Bout, CONTENT};

const HERO: FighterId = FighterId(0);
const RIVAL: FighterId = FighterId(1);

#[derive(Debug, Default)]
struct Record {
    tricks_landed: usize,
    tricks_parried: usize,
    answers_landed: usize,
    answers_stopped: usize,
    cut_in_the_air: usize,
}

/// With learning, and without. A `passive` rival opens no exchange, so that only its answers count.
fn try_on_both(passive: bool, trick: impl Fn(&mut Bout) -> PlayerInput) -> [Record; 2] {
    [CONTENT.rivals.hard.learns, 0.0].map(|learns| {
        let mut content = Content::clone(&CONTENT);
        (content.rivals.hard.learns, content.rivals.hard.arts) = (learns, 0.0);
        // So that each opening is one blow.
        (content.rivals.hard.follows, content.rivals.hard.flails) = (0.0, 0.0);
        content.modes.duel.length = Ticks(100_000);
        if passive {
            content.rivals.hard.rest = (Ticks(100_000), Ticks(100_000));
        }
        let mut bout =
            begun(&content, &MatchSetup { arena: crate::bout::name("yard"), ..duel("heron", "heron", 1) });
        let mut cut_in_the_air = 0;
        for _ in 0..6000 {
            let was_leaping = bout.hero().locomotion.jumping;
            bout.input.players[0] = trick(&mut bout);
            for fighter in &mut bout.wait(1).fight.fighters {
                (fighter.health.now, fighter.posture.now, fighter.flow.level) =
                    (fighter.health.most, 0.0, 0.0);
            }
            cut_in_the_air += usize::from(was_leaping && bout.hero().flash);
        }
        Record {
            cut_in_the_air,
            tricks_landed: bout.damage_to(1).len(),
            tricks_parried: bout.count(|event| matches!(event, Event::Parry { id: RIVAL, .. })),
            answers_landed: bout.damage_to(0).len(),
            answers_stopped: bout.count(|event| {
                matches!(event, Event::Parry { from: RIVAL, .. } | Event::Block { from: RIVAL, .. })
            }),
        }
    })
}

fn towards(bout: &Bout) -> (PlayerInput, f32) {
    let (offset, mut input) = (bout.enemy(1).position.x - bout.hero().position.x, PlayerInput::default());
    input.hold(Facing::of(offset).unwrap_or_default().action());
    (input, offset.abs())
}

/// Every two seconds the two are stood apart, and the trickster runs in. Gives its input, and the distance.
fn run_in(bout: &mut Bout) -> Option<(PlayerInput, f32)> {
    if bout.fight.tick.0.is_multiple_of(120) {
        (bout.fight.fighters[0].position.x, bout.fight.fighters[1].position.x) = (1600.0, 2050.0);
        bout.events.push((bout.fight.tick.0, Event::Round { round: 0 }));
    }
    let mut since = bout.events.iter().rev().take_while(|(_, event)| !matches!(event, Event::Round { .. }));
    let is_over = since
        .any(|(_, event)| matches!(event, Event::Move { id: HERO, .. } | Event::Damage { to: HERO, .. }));
    (!is_over && bout.hero().act == Act::Free).then(|| towards(bout))
}

#[test]
fn it_comes_to_parry_the_same_opener_though_that_is_too_quick_to_see() {
    let [learning, naive] = try_on_both(true, |bout| {
        let Some((mut input, distance)) = run_in(bout) else { return PlayerInput::default() };
        if distance < 215.0 {
            input.press(Action::Attack);
        }
        input
    });
    assert!(learning.tricks_parried >= 15.max(naive.tricks_parried * 3), "{learning:?}, {naive:?}");
}

#[test]
fn it_comes_to_cut_down_one_who_always_jumps_in() {
    let [learning, naive] = try_on_both(true, |bout| {
        let Some((mut input, distance)) = run_in(bout) else { return PlayerInput::default() };
        input.hold(Action::Jump);
        if bout.hero().is_grounded() && distance < 340.0 {
            input.press(Action::Jump);
        } else if bout.hero().velocity.y > 0.0 && bout.hero().position.y > bout.enemy(1).position.y - 160.0 {
            input.press(Action::Attack);
        }
        input
    });
    assert!(learning.cut_in_the_air >= 20.max(naive.cut_in_the_air * 3 / 2), "{learning:?}, {naive:?}");
    assert!(learning.tricks_landed < naive.tricks_landed, "{learning:?}, {naive:?}");
}

fn stopped_share(record: &Record) -> f32 {
    record.answers_stopped as f32 / (record.answers_stopped + record.answers_landed) as f32
}

#[test]
fn it_comes_to_strike_between_the_parries_of_one_who_mashes_them() {
    let [learning, naive] = try_on_both(false, |bout| {
        let mut input = PlayerInput { tilt: 1, ..towards(bout).0 };
        if bout.fight.tick.0.is_multiple_of(11) {
            input.pressed.insert(Action::Parry);
        }
        input
    });
    assert!(stopped_share(&learning) < stopped_share(&naive) * 0.6, "{learning:?}, {naive:?}");
}

#[test]
fn it_comes_to_break_the_guard_of_one_who_always_blocks() {
    let [learning, naive] = try_on_both(false, |bout| {
        let mut input = PlayerInput { tilt: 1, ..towards(bout).0 };
        input.hold(Action::Parry);
        input
    });
    assert!(stopped_share(&learning) < stopped_share(&naive) * 0.6, "{learning:?}, {naive:?}");
}
