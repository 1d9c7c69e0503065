//! A lesson's foes and Flow, which never run out while it needs them.

use paperwick_api::staging::{Conduct, Recruit, Staging};
use paperwick_api::time::Ticks;
use paperwick_content::tutorial::{Flow, Foes, Lesson};
use paperwick_query::cues;
use paperwick_query::world::{World, foes};
use paperwick_state::fighter::{Driver, Team};

use crate::sandbox;

pub fn set_out(world: &mut World, lesson: &Lesson) {
    let stays = |wanted: &Foes| {
        let mut standing = foes(world.fight, Team::Warm).map(|(_, foe)| foe);
        let dummy = world.fight.staged.dummy.as_ref();
        dummy.is_some_and(|it| it.recruit == recruit(world, wanted))
            && standing.nth(wanted.count as usize).is_none()
    };
    if lesson.foes.as_ref().is_some_and(stays) {
        let content = world.content;
        world.fight.fighters[1..].iter_mut().for_each(|foe| (world.rules.restore)(foe, content));
    } else {
        put_away(world);
    }
    world.fight.staged.unbreakable = lesson.foes.as_ref().is_some_and(|foes| !foes.breaks);
    world.fight.staged.held_flow = None;
    match lesson.flow {
        Flow::AsItIs => {}
        Flow::From(level) => sandbox::carry_out(world, Staging::Flow(level)),
        Flow::Held(level) => sandbox::carry_out(world, Staging::HoldFlow(Some(level))),
    }
}

/// They go back into the river that they came out of.
pub fn put_away(world: &mut World) {
    for index in 1..world.fight.fighters.len() {
        if world.fight.fighters[index].is_standing() {
            world.cue(cues::SPAWN, index);
        }
    }
    sandbox::carry_out(world, Staging::Clear);
}

pub fn keep_up(world: &mut World, lesson: &Lesson, age: Ticks, next_foe: &mut Ticks) {
    let Some(wanted) = &lesson.foes else { return };
    let recruit = recruit(world, wanted);
    next_foe.count_down();
    if world.fight.staged.dummy.is_none() {
        sandbox::carry_out(world, Staging::Dummy(recruit));
        *next_foe = world.content.tutorial.foes_apart;
    }
    let Some(dummy) = &mut world.fight.staged.dummy else { return };
    dummy.mends = !wanted.mortal;
    let (first, status) = (dummy.id, dummy.status());
    let holds_off =
        matches!(wanted.conduct, Conduct::Repeat(_) | Conduct::Fight) && age < world.content.tutorial.reading;
    let conduct = if holds_off { Conduct::Stand } else { wanted.conduct };
    if status.conduct != sandbox::fitting(conduct, &status, world.content) {
        sandbox::carry_out(world, Staging::Conduct(conduct));
    }
    if foes(world.fight, Team::Warm).filter(|(_, foe)| foe.id != first).count() + 1 >= wanted.count as usize {
        *next_foe = world.content.tutorial.foes_apart;
    } else if next_foe.is_zero()
        && let Some(index) = sandbox::cast::bring_on(world, recruit)
    {
        (world.fight.fighters[index].driver, *next_foe) = (Driver::Dummy, world.content.tutorial.foes_apart);
    }
}

/// Nobody is struck while being praised.
pub fn stand_down(world: &mut World) {
    if world.fight.staged.dummy.is_some() {
        sandbox::carry_out(world, Staging::Conduct(Conduct::Stand));
    }
}

fn recruit(world: &World, foes: &Foes) -> Recruit {
    Recruit { kind: world.content.kinds.name(foes.kind), elite: false, tier: 1 }
}
