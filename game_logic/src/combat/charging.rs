//! Moves that are held back for as long as a button is down.

use paperwick_api::time::Ticks;
use paperwick_content::schema::{Charge, Move, Trigger};
use paperwick_query::abilities::last_active_tick;
use paperwick_query::world::World;
use paperwick_state::fighter::Act;

use super::{aim, face_as_steered, moves};
use crate::open_rules;

/// Follows the button. Says whether that was the move's whole tick, as it is held at full or let go.
pub fn hold(world: &mut World, index: usize, action: &Move, charge: &Charge) -> bool {
    if world.kind(index).aim.is_some() {
        aim::take(world, index);
    } else {
        face_as_steered(&mut world.fight.fighters[index]);
    }
    let fighter = &mut world.fight.fighters[index];
    let Act::Move(active_move) = &mut fighter.act else { return false };
    let (is_full, blow) = (active_move.age >= last_active_tick(action), active_move.blow);
    let lets_go = !fighter.inputs.input.held.contains(charge.button) || active_move.held >= charge.limit;
    if lets_go && active_move.age >= action.windup {
        open_rules::of_fighter(world, index, Trigger::LetGo);
        if moves::is_still_in(world, index, blow) {
            moves::begin(world, index, if is_full { charge.full } else { charge.early });
        }
        return true;
    }
    if is_full {
        active_move.held.advance();
    } else if active_move.age + Ticks(1) == last_active_tick(action) {
        world.cue(charge.cue, index);
    }
    is_full
}
