//! Each of the five is played as itself, by the AI and by the bots.

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::time::Ticks;
use paperwick_state::fighter::Driver;
use paperwick_state::open::{Flags, Mark};

use super::{FIVE, begun, duel, mechanics_of, round};
use crate::bout::{CONTENT, name};

#[test]
fn the_ai_uses_each_fighters_own_mechanic() {
    let uses: [&[&str]; 5] = [
        &["stance"],
        &["douse", "critical"],
        &["loose", "pierce"],
        &["heave", "bat"],
        &["hook_foe", "spend_stolen"],
    ];
    for (fighter, uses) in FIVE.into_iter().zip(uses) {
        let mut unseen = uses.to_vec();
        for seed in 1..=6 {
            let used = mechanics_of(&round(BotKind::Medium, &duel("heron", fighter, seed), 1800), 1);
            unseen.retain(|&wanted| used.iter().all(|name| name != wanted));
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "{fighter} never did {unseen:?}");
    }
}

#[test]
fn a_doused_minnow_is_lost_to_it_until_she_is_lit_again() {
    let mut bout = begun(&CONTENT, &duel("minnow", "heron", 3));
    let intent = |driver: &Driver| {
        if let Driver::Ai(it) = driver { paperwick_fighter_ai::intent_name(it) } else { "" }
    };
    let (status, flags) =
        (paperwick_api::id::StatusId::named("doused"), Flags { hidden: true, ..Flags::default() });
    bout.fight.fighters[0].marks.statuses.push(Mark {
        status,
        flags,
        time: Some((Ticks(170), Ticks(170))),
        ..Mark::default()
    });
    let from = bout.enemy(1).position.x;
    bout.wait(160);
    assert_eq!(intent(&bout.enemy(1).driver), "search");
    assert!((bout.enemy(1).position.x - from).abs() < 100.0 && bout.damage_to(0).is_empty());
    bout.until(|bout| !bout.damage_to(0).is_empty());
}

#[test]
fn every_bot_lands_blows_with_every_fighter_and_the_expert_uses_its_mechanic() {
    for (fighter, arena) in FIVE.into_iter().zip(super::ARENAS.into_iter().cycle()) {
        for bot in [BotKind::Masher, BotKind::Novice, BotKind::Expert, BotKind::Hard] {
            let setup =
                MatchSetup { fighter: name(fighter), arena: name(arena), wave: 2, ..MatchSetup::default() };
            let bout = round(bot, &setup, 900);
            let hits = bout.count(|event| matches!(event, Event::Damage { from: FighterId(0), .. }));
            assert!(hits >= 3, "{bot:?} as {fighter}");
            assert!(
                bot != BotKind::Expert || fighter == "heron" || !mechanics_of(&bout, 0).is_empty(),
                "{fighter}"
            );
        }
    }
}
