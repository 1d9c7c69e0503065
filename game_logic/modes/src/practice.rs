//! Practice: a dummy to work on, no waves, and no way to lose.

use paperwick_api::event::Event;
use paperwick_api::setup::MatchSetup;
use paperwick_api::staging::Recruit;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::cues;
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::Contest;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Act, Team};

use super::cast;
use crate::sandbox;

/// The share of its health that a player gets back each tick, once it mends.
const MENDING: f32 = 0.04;

pub fn begin(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    seat_alone(fight, combat, setup, content);
    fight.contest = Contest::Practice { unhurt: Ticks::ZERO };
    let kind = setup.opponent.unwrap_or_else(|| content.kinds.name(content.practice.dummy.kind));
    sandbox::stand_up(fight, combat, content, Recruit { kind, elite: false, tier: 1 });
}

pub fn seat_alone(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    cast::seat_people(fight, combat, setup, content, |_| Team::Warm);
    cast::line_up_in_the_middle(fight, content);
    fight.waves.stage = WaveStage::Staged;
}

pub fn step(world: &mut World, mut unhurt: Ticks) {
    forgive(world, &mut unhurt);
    world.fight.contest = Contest::Practice { unhurt };
}

/// Mends the player once it has been left `unhurt` for a while, and relights it if it falls.
pub fn forgive(world: &mut World, unhurt: &mut Ticks) {
    let (rules, was_hurt) = (&world.content.practice, was_hurt(world));
    *unhurt = if was_hurt { Ticks::ZERO } else { *unhurt + Ticks(1) };
    let hero = &mut world.fight.fighters[0];
    match hero.act {
        Act::Fallen { age } if age >= rules.relight_after => {
            sandbox::cast::heal(hero);
            hero.timers.mercy = world.content.modes.relight.mercy;
            let id = hero.id;
            world.emit(Event::Relight { id, by: id });
            world.cue(cues::RELIGHT, 0).by = Some(id);
        }
        Act::Fallen { .. } => {}
        _ if *unhurt >= rules.mend_after => hero.health.add(hero.health.most * MENDING),
        _ => {}
    }
}

pub fn was_hurt(world: &World) -> bool {
    let hero = world.fight.hero().id;
    world.report.events.iter().any(|event| matches!(*event, Event::Damage { to, .. } if to == hero))
}
