//! A fighter's statuses and variables.

use paperwick_api::event::Event;
use paperwick_api::id::{StatusId, VariableId};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Status, Trigger};
use paperwick_query::world::World;
use paperwick_state::fighter::{Facing, Fighter, Stun};
use paperwick_state::open::{Flags, Maker, Mark};
use smallvec::SmallVec;

use super::raise::{of_host, of_mark};

/// How a status comes to be applied.
#[derive(Clone, Copy, Default)]
pub struct Dose {
    pub owner: Option<Maker>,
    pub way: Facing,
    /// In place of its own time.
    pub lasts: Option<Ticks>,
}

pub fn flags_of(&Status { hidden, sunk, flung, .. }: &Status) -> Flags {
    Flags { hidden, sunk, flung }
}

pub fn resists(fighter: &Fighter, stun: Stun, content: &Content) -> bool {
    fighter.marks.statuses.iter().any(|mark| content.statuses[mark.status].resists.contains(&stun))
}

/// With no room left, a new status is not applied.
pub fn apply(world: &mut World, index: usize, status: StatusId, Dose { owner, way, lasts }: Dose) {
    let kind = &world.content.statuses[status];
    let time = lasts.or(kind.lasts).map(|lasts| (lasts, lasts));
    let fighter = &mut world.fight.fighters[index];
    let doing = fighter.active_move().map(|it| it.blow);
    if lasts == Some(Ticks::ZERO) || kind.lasts_the_move && doing.is_none() || !fighter.is_standing() {
        return;
    }
    let doing = doing.filter(|_| kind.lasts_the_move);
    if let Some(mark) = fighter.marks.statuses.iter_mut().find(|mark| mark.status == status) {
        let (before, stacks) = (mark.stacks, (mark.stacks + 1).min(kind.stacks));
        *mark = Mark { stacks, time, owner, blow: doing.unwrap_or(mark.blow), ..*mark };
        if stacks != before {
            announce(world, index, status, stacks);
        }
        return;
    }
    let blow = doing.unwrap_or_else(|| world.next_blow());
    let mark = Mark { status, stacks: 1, age: Ticks::ZERO, time, owner, way, blow, flags: flags_of(kind) };
    if world.fight.fighters[index].marks.statuses.try_push(mark).is_ok() {
        announce(world, index, status, 1);
        of_host(world, of_mark(&world.fight.fighters[index], &mark), Trigger::Start);
    }
}

pub fn remove(world: &mut World, index: usize, status: StatusId) {
    let fighter = &mut world.fight.fighters[index];
    if let Some(place) = fighter.marks.statuses.iter().position(|mark| mark.status == status) {
        let mark = fighter.marks.statuses.remove(place);
        let occasion = of_mark(fighter, &mark);
        announce(world, index, status, 0);
        of_host(world, occasion, Trigger::End);
    }
}

fn borne(
    world: &World,
    index: usize,
    is_wanted: impl Fn(&Mark, &Status) -> bool,
) -> SmallVec<[StatusId; 12]> {
    let marks = world.fight.fighters[index].marks.statuses.iter();
    marks
        .filter(|mark| is_wanted(mark, &world.content.statuses[mark.status]))
        .map(|mark| mark.status)
        .collect()
}

/// Those that were for a move which is over.
pub fn drop_stale_marks(world: &mut World, index: usize) {
    let doing = world.fight.fighters[index].active_move().map(|it| it.blow);
    for status in borne(world, index, |mark, status| status.lasts_the_move && doing != Some(mark.blow)) {
        remove(world, index, status);
    }
}

/// Those that go by the clock, or else the others.
pub fn age(world: &mut World, index: usize, by_the_clock: bool) {
    for status in borne(world, index, |_, status| status.through_hit_stop == by_the_clock) {
        let fighter = &mut world.fight.fighters[index];
        let Some(mark) = fighter.marks.statuses.iter_mut().find(|mark| mark.status == status) else {
            continue;
        };
        mark.age.advance();
        mark.time.iter_mut().for_each(|(left, _)| _ = left.count_down());
        let (mark, kind) = (*mark, &world.content.statuses[status]);
        if let Some(sign) = kind.sign.filter(|sign| (mark.age.0 - 1).is_multiple_of(sign.every.0)) {
            world.cue(sign.cue, index);
        }
        of_host(world, of_mark(&world.fight.fighters[index], &mark), Trigger::Tick(mark.age));
        let time = world.fight.fighters[index].marks.status(status).and_then(|mark| mark.time);
        if time.is_some_and(|(left, _)| left.is_zero()) {
            remove(world, index, status);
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
    if world.content.statuses[status].title.is_some() {
        let (id, name) = (world.fight.fighters[index].id, world.content.statuses.name(status));
        world.emit(Event::Status { id, name, stacks });
    }
}
