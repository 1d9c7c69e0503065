//! Minnow's dark.

use paperwick_content::Content;
use paperwick_content::schema::{Douse, Mechanic};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;

/// Whether it is doused with no person on its side, so that nothing on the screen need give it away.
pub fn is_lost(fight: &Fight, fighter: &Fighter) -> bool {
    fighter.is_hidden() && fight.people().all(|person| person.team != fighter.team)
}

pub fn rules<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Douse> {
    if let Some(Mechanic::Douse(douse)) = super::of(fighter, content) { Some(douse) } else { None }
}
