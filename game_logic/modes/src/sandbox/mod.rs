//! A fight set up by hand, in any mode: the commands that do it, and the dummy.

pub mod cast;
mod conduct;
mod dummy;
mod tape;

pub use conduct::drive;
pub use dummy::{fitting, stand_up};
use paperwick_api::event::Role;
use paperwick_api::staging::Staging;
use paperwick_api::time::Ticks;
use paperwick_content::schema::MECHANIC_SLOT;
pub use paperwick_query::sandbox::{is_known, suits};
use paperwick_query::world::World;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Act, Fighter};

/// Carries out the tick's command, if it has one.
pub fn obey(world: &mut World) {
    if let Some(staging) = world.input.staging.filter(|&staging| suits(staging, world.fight)) {
        carry_out(world, staging);
    }
}

pub fn carry_out(world: &mut World, staging: Staging) {
    match staging {
        Staging::Spawn(recruit) => {
            cast::bring_on(world, recruit);
        }
        Staging::Clear => cast::clear(world),
        Staging::Wave(wave) => {
            cast::clear(world);
            let waves = &mut world.fight.waves;
            (waves.wave, waves.stage, waves.age) =
                (wave.max(1), WaveStage::Opening, world.content.director.first_lull);
        }
        Staging::Flow(level) => {
            let held = &mut world.fight.staged.held_flow;
            *held = held.and(Some(level));
            set_flow(world, level);
        }
        Staging::HoldFlow(level) => world.fight.staged.held_flow = level,
        Staging::Heal => {
            world.fight.fighters.iter_mut().for_each(cast::heal);
        }
        Staging::Dummy(recruit) => dummy::replace(world, recruit),
        Staging::Conduct(conduct) => dummy::instruct(world, conduct),
        Staging::Mend(mends) => world.fight.staged.dummy.iter_mut().for_each(|dummy| dummy.mends = mends),
        Staging::ShelveTape => world.fight.staged.dummy.iter_mut().for_each(tape::shelve),
        Staging::ForgetShelvedTapes => {
            world.fight.staged.dummy.iter_mut().for_each(|dummy| dummy.shelf.clear())
        }
        Staging::Reversal(reversal) => {
            world.fight.staged.dummy.iter_mut().for_each(|dummy| dummy.reversal = reversal)
        }
        Staging::Reset => cast::reset(world),
        // The tutorial reads this one itself.
        Staging::SkipLesson => {}
    }
}

/// Once all blows have fallen: makes good what is not to run out.
pub fn tend(world: &mut World) {
    if let Some(level) = world.fight.staged.held_flow {
        set_flow(world, level);
        // An art is not made ready while it is being cast, or a second press would cut it short.
        let Fight { fighters, hazards, .. } = world.fight;
        for person in
            fighters.iter_mut().filter(|it| it.player().is_some() && !matches!(it.act, Act::Move(_)))
        {
            let own = hazards.iter().filter(|it| it.maker.is_some_and(|by| by.id == person.id));
            let held = own.filter_map(|it| world.content.hazards[it.hazard].holds_cooldown);
            let arts = world.content.kinds[person.kind].kit.iter().filter(|it| it.slot != MECHANIC_SLOT);
            for art in arts.filter(|art| held.clone().all(|button| button != art.button)) {
                person.timers.cooldowns[art.slot] = Ticks::ZERO;
            }
        }
    }
    cast::see_off_fallen_visitors(world);
    dummy::tend(world);
}

fn people(fight: &mut Fight) -> impl Iterator<Item = &mut Fighter> {
    fight.fighters.iter_mut().filter(|fighter| fighter.role == Role::Player && fighter.player().is_some())
}

fn set_flow(world: &mut World, level: u8) {
    let level = f32::from(level).min(world.content.rules.flow.most);
    for person in people(world.fight) {
        (person.flow.level, person.flow.idle) = (level, Ticks::ZERO);
    }
}
