//! Moves that are held back for as long as the mechanic button is down.

use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Charge, Mechanic, Move};
pub use paperwick_query::mechanics::charge;
use paperwick_query::mechanics::last_active_tick;
use paperwick_query::world::World;
use paperwick_state::fighter::Act;

use super::bow;
use crate::combat::{face_as_steered, moves};

/// Follows the button. Says whether that was the move's whole tick, as it is held at full or let go.
pub fn hold(world: &mut World, index: usize, action: &Move, charge: &Charge) -> bool {
    let has_bow = matches!(world.kind(index).mechanic, Some(Mechanic::Bow(_)));
    if has_bow {
        bow::take_aim(world, index);
    } else {
        face_as_steered(&mut world.fight.fighters[index]);
    }
    let fighter = &mut world.fight.fighters[index];
    let Act::Move(active_move) = &mut fighter.act else { return false };
    let is_full = active_move.age >= last_active_tick(action);
    let lets_go = !fighter.inputs.input.held.contains(Action::Mechanic) || active_move.held >= charge.limit;
    if lets_go && active_move.age >= action.windup {
        super::begin_cooldown(world, index);
        super::announce(world, index, if has_bow { "loose" } else { "heave" });
        moves::begin(world, index, if is_full { charge.full } else { charge.early });
        return true;
    }
    if is_full {
        active_move.held.advance();
    } else if active_move.age + Ticks(1) == last_active_tick(action) {
        world.cue(charge.cue, index);
    }
    is_full
}
