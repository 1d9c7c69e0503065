//! A fight set up by hand, in any mode: the commands that do it, and the dummy.

pub mod cast;
mod conduct;
mod dummy;
mod tape;

pub use conduct::drive;
pub use dummy::{fitting, stand_up};
use paperwick_api::event::{Art, Role};
use paperwick_api::staging::Staging;
use paperwick_api::time::Ticks;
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
        let playing = world.fight.arts.shadowplay.map(|cast| cast.caster);
        for person in people(world.fight).filter(|person| !matches!(person.act, Act::Move(_))) {
            let cooldowns = &mut person.timers.art_cooldowns;
            let shadowplay = Art::Shadowplay as usize;
            let kept = if playing == Some(person.id) { cooldowns[shadowplay] } else { Ticks::ZERO };
            cooldowns.fill(Ticks::ZERO);
            cooldowns[shadowplay] = kept;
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
