//! Casts whichever arts and mechanics the content has, and runs their cooldowns.

#[cfg(test)]
mod tests;

use paperwick_api::event::{Event, Role};
use paperwick_api::input::Action;
use paperwick_content::schema::{Ability, MECHANIC_SLOT};
use paperwick_query::world::World;
use paperwick_query::{abilities, cues};

use crate::combat::{aim, face_as_steered, line, moves, settle};
use crate::{flow, tally};

/// Says whether it acted. A press that comes too soon stays in the buffer, in case the cooldown is about to end.
pub fn try_use(world: &mut World, index: usize, ability: &Ability) -> bool {
    let (arena, fighter) = (world.arena(), &mut world.fight.fighters[index]);
    if !abilities::is_ready(fighter, ability, world.content) {
        return false;
    }
    settle(fighter, ability.with, arena);
    face_as_steered(fighter);
    if !ability.by_rules {
        fighter.timers.cooldowns[ability.slot] = ability.cooldown;
        announce(world, index, ability);
    }
    if ability.costs > 0.0 {
        flow::spend(world, index, ability.costs);
    }
    moves::begin(world, index, ability.perform);
    let action = &world.content.moves[ability.perform];
    if action.charge.is_some() {
        aim::take(world, index);
    } else if action.throws() {
        line::take_aim(world, index);
    }
    true
}

fn announce(world: &mut World, index: usize, ability: &Ability) {
    let fighter = &world.fight.fighters[index];
    let (id, team, flow) = (fighter.id, fighter.team, fighter.flow.level);
    let Some(kind) = ability.art() else {
        return world.emit(Event::Mechanic { id, name: world.content.moves.name(ability.perform) });
    };
    world.emit(Event::Art { id, kind, flow });
    if let Some(tally) = tally::of(world.fight, team) {
        tally.arts[kind as usize] += 1;
    }
}

/// Begins a charge for a button that went down too soon and is still held.
pub fn resume(world: &mut World, index: usize) -> bool {
    let (fighter, content) = (&world.fight.fighters[index], world.content);
    let held = fighter.inputs.input.held.contains(Action::Mechanic);
    let mechanic = held.then(|| abilities::on(fighter, Action::Mechanic, content)).flatten();
    mechanic.is_some_and(|it| content.moves[it.perform].charge.is_some() && try_use(world, index, it))
}

/// The arts cool by the clock, hit-stop or not. The mechanic cools in its fighter's own time.
pub fn cool_down(world: &mut World) {
    let content = world.content;
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        if fighter.role != Role::Player || !fighter.is_standing() {
            continue;
        }
        let (id, is_person) = (fighter.id, fighter.player().is_some());
        for ability in world.kind(index).kit.iter().filter(|it| it.slot != MECHANIC_SLOT) {
            let waits = world.fight.hazards.iter().any(|it| {
                it.maker.is_some_and(|by| by.id == id)
                    && content.hazards[it.hazard].holds_cooldown == Some(ability.button)
            });
            let fighter = &mut world.fight.fighters[index];
            let came_back = !waits && fighter.timers.cooldowns[ability.slot].count_down();
            if is_person && came_back {
                world.cue(cues::ART_READY, index);
            } else if is_person
                && fighter.inputs.input.pressed.contains(ability.button)
                && abilities::on(fighter, ability.button, content).is_some_and(|it| it.slot == ability.slot)
                && !abilities::is_ready(fighter, ability, content)
            {
                world.cue(cues::ART_REFUSED, index);
            }
        }
    }
}
