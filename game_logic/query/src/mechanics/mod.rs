//! Where a fighter stands with its own mechanic.

pub mod bow;
pub mod douse;
pub mod hook;
mod readout;

use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Mechanic, Move};
use paperwick_state::fighter::Fighter;
pub use readout::{Readout, readout};

use crate::open;

pub fn of<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Mechanic> {
    content.kinds[fighter.kind].mechanic.as_ref()
}

/// Whether the button would do anything, once the fighter is free to act.
pub fn is_ready(fighter: &Fighter, content: &Content) -> bool {
    if let Some(ability) = open::ability(fighter, Action::Mechanic, content) {
        return open::is_ready(fighter, ability);
    }
    let has_footing = fighter.is_grounded() || !matches!(of(fighter, content), Some(Mechanic::Heave(_)));
    fighter.mechanic_state.cooldown.is_zero() && !fighter.is_hidden() && has_footing
}

/// How far a fighter has drawn or heaved, from 0 to 1, which is full.
pub fn charge(fighter: &Fighter, content: &Content) -> Option<f32> {
    let active_move = fighter.active_move()?;
    let action = Some(&content.moves[active_move.of]).filter(|action| action.charge.is_some())?;
    Some(active_move.age.fraction_of(last_active_tick(action)))
}

pub fn last_active_tick(action: &Move) -> Ticks {
    action.windup + action.active - Ticks(1)
}
