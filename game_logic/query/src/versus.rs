//! Who among the five is against whom.

use paperwick_api::event::Role;
use paperwick_content::Content;
use paperwick_content::schema::Move;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;

/// Whether a move of one of the five shows a tell: a slow, heavy blow, with a person on the other side.
pub fn is_announced(fight: &Fight, content: &Content, fighter: &Fighter, action: &Move) -> bool {
    action.hit.as_ref().is_some_and(|hit| hit.blow.heavy && !hit.blow.unblockable)
        && action.windup >= content.rules.versus.tell_from
        && !fighter.is_hidden()
        && rivals(fight, fighter).any(|ai| ai.player().is_some())
}

pub fn rivals<'a>(fight: &'a Fight, fighter: &'a Fighter) -> impl Iterator<Item = &'a Fighter> {
    fight.fighters.iter().filter(|other| other.role == Role::Player && other.team != fighter.team)
}
