//! Moves that are held back for as long as the mechanic button is down.

use super::bow;
use crate::combat::{face_as_steered, moves};
use crate::world::World;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Charge, Mechanic, Move};
use paperwick_state::fighter::{Act, Fighter};

/// How far a fighter has drawn or heaved, from 0 to 1, which is full.
pub fn charge(fighter: &Fighter, content: &Content) -> Option<f32> {
    let performance = fighter.performance()?;
    let action = Some(&content.moves[performance.of]).filter(|action| action.charge.is_some())?;
    Some(performance.age.fraction_of(last_active_tick(action)))
}

fn last_active_tick(action: &Move) -> Ticks {
    action.windup + action.active - Ticks(1)
}

/// Follows the button. Says whether that was the move's whole tick, as it is held at full or let go.
pub fn hold(world: &mut World, index: usize, action: &Move, charge: &Charge) -> bool {
    let has_bow = matches!(world.kind(index).mechanic, Some(Mechanic::Bow(_)));
    if has_bow {
        bow::take_aim(world, index);
    } else {
        face_as_steered(&mut world.fight.fighters[index]);
    }
    let fighter = &mut world.fight.fighters[index];
    let Act::Move(performance) = &mut fighter.act else { return false };
    let is_full = performance.age >= last_active_tick(action);
    let lets_go = !fighter.hands.input.held.contains(Action::Mechanic) || performance.held >= charge.limit;
    if lets_go && performance.age >= action.windup {
        super::begin_cooldown(world, index);
        super::announce(world, index, if has_bow { "loose" } else { "heave" });
        moves::begin(world, index, if is_full { charge.full } else { charge.early });
        return true;
    }
    if is_full {
        performance.held.advance();
    } else if performance.age + Ticks(1) == last_active_tick(action) {
        world.cue(charge.cue, index);
    }
    is_full
}
