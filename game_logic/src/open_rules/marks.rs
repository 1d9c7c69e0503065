//! A fighter's statuses and variables.

use paperwick_api::event::Event;
use paperwick_api::id::{StatusId, VariableId};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Trigger;
use paperwick_query::world::World;
use paperwick_state::open::{Maker, Mark};

use super::raise::{of_mark, queue};

/// With no room left, a new status is not applied.
pub fn apply(world: &mut World, index: usize, status: StatusId, owner: Option<Maker>) {
    let fighter = &mut world.fight.fighters[index];
    let known = fighter.marks.statuses.iter_mut().find(|mark| mark.status == status);
    if let Some(mark) = known {
        let before = mark.stacks;
        (mark.stacks, mark.renewed, mark.owner) =
            ((before + 1).min(world.content.statuses[status].stacks), Ticks::ZERO, owner);
        let stacks = mark.stacks;
        if stacks != before {
            announce(world, index, status, stacks);
        }
        return;
    }
    let mark = Mark { status, stacks: 1, owner, ..Mark::default() };
    if fighter.is_standing() && fighter.marks.statuses.try_push(mark).is_ok() {
        let occasion = of_mark(fighter, &mark);
        announce(world, index, status, 1);
        queue(world, occasion, Trigger::Start);
    }
}

pub fn remove(world: &mut World, index: usize, status: StatusId) {
    let fighter = &mut world.fight.fighters[index];
    if let Some(place) = fighter.marks.statuses.iter().position(|mark| mark.status == status) {
        let mark = fighter.marks.statuses.remove(place);
        let occasion = of_mark(fighter, &mark);
        announce(world, index, status, 0);
        queue(world, occasion, Trigger::End);
    }
}

pub fn age(world: &mut World, index: usize) {
    for mark in &mut world.fight.fighters[index].marks.statuses {
        mark.age.advance();
        mark.renewed.advance();
    }
    for mark in world.fight.fighters[index].marks.statuses.clone() {
        let status = &world.content.statuses[mark.status];
        if let Some(sign) = status.sign.filter(|sign| (mark.age.0 - 1).is_multiple_of(sign.every.0)) {
            world.cue(sign.cue, index);
        }
        if status.lasts.is_some_and(|lasts| mark.renewed >= lasts) {
            remove(world, index, mark.status);
        }
    }
}

/// With no room left, a variable that is 0 stays so.
pub fn set(world: &mut World, index: usize, variable: VariableId, value: f32) {
    let variables = &mut world.fight.fighters[index].marks.variables;
    variables.retain(|(other, _)| *other != variable);
    if value > 0.0 {
        let _ = variables.try_push((variable, value.min(world.content.variables[variable].most)));
    }
}

fn announce(world: &mut World, index: usize, status: StatusId, stacks: u8) {
    world.emit(Event::Status {
        id: world.fight.fighters[index].id,
        name: world.content.statuses.name(status),
        stacks,
    });
}
