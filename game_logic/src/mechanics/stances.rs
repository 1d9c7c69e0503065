//! Heron's mechanic: three ways to hold one sword.

use paperwick_query::cues;
use paperwick_query::world::World;

use crate::combat::{face_as_steered, moves};

/// In the middle of a chain the switch is itself a strike, once for each of the other stances.
pub(super) fn switch(world: &mut World, index: usize) -> bool {
    let stances = &world.kind(index).stances;
    let fighter = &mut world.fight.fighters[index];
    fighter.stance = (fighter.stance + 1) % stances.len();
    let links = fighter.inputs.chain.take().is_some()
        && fighter.inputs.links + 1 < stances.len()
        && fighter.is_grounded();
    let link = stances[fighter.stance].link.filter(|_| links);
    fighter.inputs.links += usize::from(link.is_some());
    world.cue(cues::STANCE, index);
    super::announce(world, index, "stance");
    if let Some(link) = link {
        face_as_steered(&mut world.fight.fighters[index]);
        moves::begin(world, index, link);
    }
    true
}
