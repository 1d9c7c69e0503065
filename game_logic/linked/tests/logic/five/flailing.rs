//! Whatever is pressed, in any mode, no mechanic leaves a fighter stuck or out of bounds.

use std::collections::BTreeSet;

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::{Guest, MatchSetup, Mode, Side};
use paperwick_api::vec2;
use paperwick_query::world::nearest_foe;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

use crate::bout::{Bout, CONTENT, name};

const THE_FOUR: [&str; 4] = ["minnow", "cricket", "catfish", "magpie"];

/// Leans on the mechanic button, and holds it long enough for a full charge.
fn flail(input: &mut PlayerInput, random: &mut Random) {
    for &action in Action::VARIANTS {
        let (presses, lets_go) = if action == Action::Mechanic { (0.04, 0.02) } else { (0.008, 0.08) };
        if random.chance(presses) {
            input.press(action);
        } else if random.chance(lets_go) {
            input.held.remove(action);
        }
    }
    if random.chance(0.5) {
        input.aim_along(vec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0)));
    }
}

/// Chance alone seldom lands a full charge, so there are spells of walking at a foe with one.
fn bear_down(fight: &Fight) -> PlayerInput {
    let (mut input, hero) = (PlayerInput::default(), fight.hero());
    let way = nearest_foe(fight, hero).and_then(|foe| Facing::of(foe.position.x - hero.position.x));
    input.hold(way.unwrap_or(hero.facing).action());
    match fight.tick.0 % 110 {
        0 => input.press(Action::Mechanic),
        1..80 => input.hold(Action::Mechanic),
        95 => input.press(Action::Attack),
        _ => {}
    }
    input
}

/// Gives the mechanics that were used.
fn play_out(setup: &MatchSetup) -> Vec<String> {
    let (mut bout, mut random) = (Bout::with_waves(&CONTENT, setup), Random::new(setup.seed, Stream::Bot));
    let (arena, mut entangled) = (&CONTENT.arenas[bout.fight.arena], 0);
    for tick in 0..2200 {
        bout.input.players[..2].iter_mut().for_each(|input| flail(input, &mut random));
        if tick / 550 % 2 == 1 {
            bout.input.players[0] = bear_down(&bout.fight);
        }
        let fighters = &bout.wait(1).fight.fighters;
        for fighter in fighters {
            let inside = fighter.position.clamp(vec2(0.0, arena.ceiling), vec2(arena.width, arena.ground));
            assert!(inside == fighter.position && fighter.velocity.is_finite(), "{fighter:?}");
            let lives_on_nothing = fighter.is_standing() && fighter.health.now <= 0.0;
            assert!(!lives_on_nothing || fighter.is_flung(), "{fighter:?}");
        }
        let is_entangled = |it: &Fighter| it.aiming.line.is_some() || it.is_flung();
        entangled = if fighters.iter().any(is_entangled) { entangled + 1 } else { 0 };
        assert!(entangled < 240, "{fighters:?}");
    }
    bout.mechanics()
}

#[test]
fn flailing_with_any_mechanic_breaks_no_rule_in_vigil_or_in_a_duel() {
    let mut used = BTreeSet::new();
    for (place, fighter) in THE_FOUR.into_iter().enumerate() {
        let (seed, arena) = (place as u64, name(["delta", "bridge", "bridge", "lofts"][place]));
        let alone = MatchSetup { fighter: name(fighter), arena, seed, ..MatchSetup::default() };
        used.extend(play_out(&MatchSetup { wave: 7, invincible: true, ..alone.clone() }));
        let mut duel = MatchSetup { mode: Mode::Duel, ..alone };
        duel.guests.push(Guest { fighter: name(THE_FOUR[(place + 1) % 4]), side: Side::Moon });
        used.extend(play_out(&duel));
    }
    for mechanic in ["critical", "pierce", "bat", "carom", "hook_foe", "hook_ledge"] {
        assert!(used.contains(mechanic), "only {used:?} were tried");
    }
}
