//! The answer to running, camping and kiting: the longer the Guttered's blows meet nothing, the wilder they grow.

use paperwick_api::event::Role;
use paperwick_api::time::Ticks;
use paperwick_query::world::World;
use paperwick_state::fight::WaveStage;
use paperwick_state::fighter::{Driver, Fighter, Team};

use crate::open_rules;

/// Those who have climbed in since are stirred up this often.
const STIR_EVERY: u32 = 15;

pub fn is_on(world: &World) -> bool {
    world.content.director.chase.is_some_and(|chase| world.fight.waves.unmet >= chase.after)
}

fn is_a_pursuer(fighter: &Fighter) -> bool {
    fighter.team == Team::Cold && matches!(fighter.driver, Driver::Mind(_)) && fighter.is_in_play()
}

pub fn step(world: &mut World) {
    let Some(chase) = world.content.director.chase else { return };
    let fight = &mut *world.fight;
    if !matches!(fight.waves.stage, WaveStage::Fighting { .. }) {
        return fight.waves.unmet = Ticks::ZERO;
    } else if fight.held || !fight.fighters.iter().any(is_a_pursuer) {
        return;
    }
    fight.waves.unmet.advance();
    if is_on(world) && (world.fight.waves.unmet - chase.after).0.is_multiple_of(STIR_EVERY) {
        for index in 0..world.fight.fighters.len() {
            if is_a_pursuer(&world.fight.fighters[index]) {
                open_rules::apply(world, index, chase.status, Default::default());
            }
        }
    }
}

/// A blow has met the fighter at `index`.
pub fn calm(world: &mut World, index: usize) {
    let fighter = &world.fight.fighters[index];
    if fighter.role != Role::Player || fighter.team != Team::Warm {
        return;
    }
    if let Some(chase) = world.content.director.chase.filter(|_| is_on(world)) {
        (0..world.fight.fighters.len()).for_each(|index| open_rules::remove(world, index, chase.status));
    }
    world.fight.waves.unmet = Ticks::ZERO;
}
