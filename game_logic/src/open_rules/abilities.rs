//! A press of a button that an ability has taken.

use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_query::open;
use paperwick_query::world::World;

use crate::combat::{face_as_steered, moves};
use crate::flow;

/// Says whether it acted, or gives `None` if the button has its usual use.
pub fn try_use(world: &mut World, index: usize, button: Action) -> Option<bool> {
    let fighter = &mut world.fight.fighters[index];
    let ability = open::ability(fighter, button, world.content)?;
    if !open::is_ready(fighter, ability) {
        return Some(false);
    }
    *ability.art().map_or(&mut fighter.mechanic_state.cooldown, |art| {
        &mut fighter.timers.art_cooldowns[art as usize]
    }) = ability.cooldown;
    face_as_steered(fighter);
    let event = Event::Mechanic { id: fighter.id, name: world.content.moves.name(ability.perform) };
    world.emit(event);
    if ability.costs > 0.0 {
        flow::spend(world, index, ability.costs);
    }
    moves::begin(world, index, ability.perform);
    Some(true)
}
