//! Who the dummy is, what it has been told, and its return whenever it is killed.

use paperwick_api::event::Role;
use paperwick_api::staging::{Conduct, DummyStatus, Recruit};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::modules::Rules;
pub use paperwick_query::sandbox::{fitting, successor};
use paperwick_query::world::{World, foes, nearest};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Team};
use paperwick_state::staged::{Dummy, DummyRecording};

use super::cast;

/// Stands a first dummy in a fight that has yet to begin.
pub fn stand_up(fight: &mut Fight, combat: &Rules, content: &Content, recruit: Recruit) {
    if let Some(index) = cast::enlist(fight, combat, content, recruit) {
        fight.fighters[index].driver = Driver::Dummy;
        fight.staged.dummy =
            Some(Dummy { id: fight.fighters[index].id, recruit, mends: true, ..Dummy::default() });
    }
}

pub fn replace(world: &mut World, recruit: Recruit) {
    if !super::is_known(recruit, world.content) {
        return;
    }
    let old = world.fight.staged.dummy.clone();
    let DummyStatus { conduct, mends, reversal, .. } =
        successor(old.as_ref().map(Dummy::status), recruit, world.content);
    let Dummy { tape, shelf, .. } = old.filter(|old| old.recruit.kind == recruit.kind).unwrap_or_default();
    cast::clear(world);
    if let Some(index) = cast::bring_on(world, recruit) {
        let id = world.fight.fighters[index].id;
        world.fight.staged.dummy =
            Some(Dummy { id, recruit, conduct, mends, tape, shelf, reversal, ..Dummy::default() });
        take_up_conduct(world);
    }
}

pub fn instruct(world: &mut World, conduct: Conduct) {
    if world.fight.staged.dummy.is_none() {
        adopt_nearest_foe(world);
    }
    let Some(dummy) = &mut world.fight.staged.dummy else { return };
    if conduct == Conduct::Record {
        dummy.tape = DummyRecording::default();
    }
    dummy.conduct = fitting(conduct, &dummy.status(), world.content);
    take_up_conduct(world);
}

fn adopt_nearest_foe(world: &mut World) {
    let unmanned = foes(world.fight, Team::Warm).map(|(_, foe)| foe);
    let unmanned = unmanned.filter(|foe| foe.role != Role::Player || foe.player().is_none());
    world.fight.staged.dummy = nearest(unmanned, world.fight.hero().position).map(|foe| {
        let recruit = Recruit { kind: world.content.kinds.name(foe.kind), elite: foe.elite, tier: foe.tier };
        Dummy { id: foe.id, recruit, ..Dummy::default() }
    });
}

/// Hands the fighter to whatever its conduct needs, and starts that from the top.
fn take_up_conduct(world: &mut World) {
    let Some(dummy) = &mut world.fight.staged.dummy else { return };
    (dummy.rest, dummy.gone, dummy.tape.played) =
        (world.content.practice.dummy.rest, Ticks::ZERO, Ticks::ZERO);
    let (id, fights) = (dummy.id, dummy.conduct == Conduct::Fight);
    let Some(index) = world.fight.index_of(id) else { return };
    (world.rules.take_token_back)(world, index);
    let driver =
        if fights { cast::own_driver(&world.fight.fighters[index], world.fight) } else { Driver::Dummy };
    let fighter = &mut world.fight.fighters[index];
    (fighter.driver, fighter.inputs) = (driver, Default::default());
}

/// There is a dummy no longer. One that stays in the fight goes back to being itself.
pub fn release(world: &mut World) {
    if let Some(index) = world.fight.staged.dummy.take().and_then(|dummy| world.fight.index_of(dummy.id)) {
        world.fight.fighters[index].driver = cast::own_driver(&world.fight.fighters[index], world.fight);
    }
}

/// Gives the dummy's index, once it is on its feet and about to begin afresh.
pub fn bring_back(world: &mut World) -> Option<usize> {
    let &Dummy { id, recruit, .. } = world.fight.staged.dummy.as_ref()?;
    let index = match world.fight.index_of(id) {
        Some(index) if world.fight.fighters[index].is_standing() => index,
        Some(index) if world.fight.fighters[index].role == Role::Player => {
            cast::heal(&mut world.fight.fighters[index]);
            world.cue(paperwick_query::cues::RELIGHT, index);
            index
        }
        _ => cast::bring_on(world, recruit)?,
    };
    world.fight.staged.dummy.as_mut()?.id = world.fight.fighters[index].id;
    take_up_conduct(world);
    Some(index)
}

pub fn tend(world: &mut World) {
    let fight = &mut *world.fight;
    let Some(&Dummy { id, mends, .. }) = fight.staged.dummy.as_ref() else { return };
    match fight.index_of(id).map(|index| &mut fight.fighters[index]) {
        Some(fighter) if fighter.is_standing() => {
            if mends {
                fighter.health.now = fighter.health.most;
            }
        }
        // The fall of one that the mode seated is the mode's to deal with.
        Some(fighter) if fighter.role == Role::Player && !fight.staged.visitors.contains(&id) => {}
        _ => {
            let is_due = fight.staged.dummy.as_mut().is_some_and(|dummy| {
                dummy.gone.advance();
                dummy.gone > world.content.practice.dummy.returns_after
            });
            if is_due {
                bring_back(world);
            }
        }
    }
}
