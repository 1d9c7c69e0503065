//! It has a person's limits, and no way round them.

use paperwick_api::event::Event;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup};
use paperwick_api::time::Ticks;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, InputBuffer};
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

use super::{begun, duel};
use crate::bout::{Bout, CONTENT, bot};

/// What the AI would press for fighter 0 at each of these moments.
fn presses(level: Difficulty, moments: &[Fight]) -> Vec<PlayerInput> {
    let (mut ai, mut random) = (paperwick_fighter_ai::begin(level.into()), Random::new(1, Stream::Bot));
    moments
        .iter()
        .map(|fight| {
            paperwick_fighter_ai::play(&mut ai, &mut random, fight, fight.hero(), &CONTENT, &crate::RULES)
        })
        .collect()
}

fn filmed(setup: &MatchSetup, ticks: usize) -> Vec<Fight> {
    let (mut bout, mut bot) = (begun(&CONTENT, setup), bot(BotKind::Hard, 1));
    let mut play = || bout.let_play(&mut bot).fight.clone();
    (0..ticks).map(|_| play()).collect()
}

#[test]
fn it_plays_the_same_whatever_its_foe_is_pressing_or_planning() {
    let film = filmed(&duel("heron", "magpie", 3), 600);
    let mut forged = film.clone();
    for (fight, &action) in forged.iter_mut().zip(Action::VARIANTS.iter().cycle()) {
        let foe = &mut fight.fighters[1];
        (foe.inputs, foe.timers, foe.driver) =
            (InputBuffer::default(), Default::default(), Driver::Player(1));
        foe.inputs.input.press(action);
        foe.inputs.buffer[action as usize] = Ticks(8);
    }
    let played = presses(Difficulty::Hard, &film);
    assert!(played.iter().any(|input| input.pressed.contains(Action::Parry)), "it had something to answer");
    assert_eq!(played, presses(Difficulty::Hard, &forged));
}

#[test]
fn nothing_changes_what_it_does_until_its_level_has_had_time_to_see_it() {
    let film = filmed(&duel("heron", "heron", 3), 300);
    for &level in Difficulty::VARIANTS {
        let (late, played) =
            (CONTENT.level(level.into()).sees_late.ticks().0 as usize, presses(level, &film));
        let delays = (60..180).step_by(17).map(|from| {
            // From here on the foe is on its other side.
            let mut forged = film.clone();
            for fight in &mut forged[from..] {
                fight.fighters[1].position.x = 2.0 * fight.hero().position.x - fight.fighters[1].position.x;
            }
            let changed = presses(level, &forged).iter().zip(&played).position(|(a, b)| a != b);
            changed.expect("it notices in the end") - from
        });
        let soonest = delays.min().unwrap();
        assert!(late >= 12 && (late..late + 8).contains(&soonest), "{level:?}: {soonest} against {late}");
    }
}

#[test]
fn it_mistimes_its_parries_and_by_more_on_easy() {
    // The share of a Tatter's chops that it parries, and how many different timings those have.
    let record = |level: BotKind| {
        let timings = (0..40).flat_map(|seed| {
            let (mut bout, mut bot) = (Bout::heron().against("tatter", 130.0), bot(level, seed));
            bout.enemy_begins("tatter_chop");
            for _ in 0..45 {
                let mut input = crate::bout::presses(&mut bot, &bout.fight, &CONTENT);
                bot.ai.iter_mut().for_each(|ai| ai.rest = Ticks(100));
                input.pressed.remove(Action::Attack);
                bout.input.players[0] = input;
                bout.wait(1);
            }
            bout.find(|_, event| if let Event::Parry { early, .. } = event { Some(early.0) } else { None })
        });
        let timings: Vec<u32> = timings.collect();
        (timings.len(), timings.iter().collect::<std::collections::BTreeSet<_>>().len())
    };
    let ((hard, hard_timings), (easy, _)) = (record(BotKind::Hard), record(BotKind::Easy));
    assert!(hard_timings >= 5 && (26..40).contains(&hard), "{hard} parries, {hard_timings} timings");
    assert!((3..=hard * 2 / 3).contains(&easy), "{easy} against {hard}");
}

#[test]
fn it_plays_alike_from_inside_the_fight_and_from_the_first_players_seat() {
    let setup = duel("cricket", "minnow", 4);
    let (mut inside, mut seated) = (begun(&CONTENT, &setup), begun(&CONTENT, &setup));
    inside.fight.fighters[0].driver = Driver::ai(Difficulty::Hard);
    let mut ai = paperwick_fighter_ai::begin(Difficulty::Hard.into());
    for _ in 0..700 {
        let (fight, mut random) = (&seated.fight, seated.fight.random.clone());
        seated.input.players[0] =
            paperwick_fighter_ai::play(&mut ai, &mut random, fight, fight.hero(), &CONTENT, &crate::RULES);
        seated.fight.random = random;
        seated.wait(1);
    }
    assert!(!seated.damage_to(1).is_empty());
    // Only a person scores.
    seated.events.retain(|(_, event)| !matches!(event, Event::Score { .. }));
    assert_eq!(inside.wait(700).events, seated.events);
}
