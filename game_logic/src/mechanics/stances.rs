//! Heron's mechanic: three ways to hold one sword.

use crate::combat::{face_as_steered, moves};
use crate::cues;
use crate::world::World;

/// In the middle of a chain the switch is itself a strike, once for each of the other stances.
pub(super) fn switch(world: &mut World, index: usize) -> bool {
    let stances = &world.kind(index).stances;
    let fighter = &mut world.fight.fighters[index];
    fighter.stance = (fighter.stance + 1) % stances.len();
    let links = fighter.hands.chain.take().is_some()
        && fighter.hands.links + 1 < stances.len()
        && fighter.is_grounded();
    let link = stances[fighter.stance].link.filter(|_| links);
    fighter.hands.links += usize::from(link.is_some());
    world.cue(cues::STANCE, index);
    super::announce(world, index, "stance");
    if let Some(link) = link {
        face_as_steered(&mut world.fight.fighters[index]);
        moves::begin(world, index, link);
    }
    true
}
