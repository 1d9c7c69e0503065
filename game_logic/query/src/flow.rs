//! Rank, and what it gives.

use paperwick_content::Content;
use paperwick_content::schema::Rank;
use paperwick_state::fighter::Fighter;

/// From 0 to 5.
pub fn rank(fighter: &Fighter, content: &Content) -> usize {
    content.rules.rank(fighter.flow.level)
}

/// What a fighter's rank gives it.
pub fn perks<'a>(fighter: &Fighter, content: &'a Content) -> &'a Rank {
    &content.rules.ranks[rank(fighter, content)]
}
