//! The director: which enemies come, when, and who may attack.

mod chase;
mod spawn;
#[cfg(test)]
mod tests;
mod tokens;

pub use chase::calm;
use paperwick_api::event::{Event, Role};
use paperwick_api::time::Ticks;
use paperwick_query::world::{World, foes};
use paperwick_query::{cues, modes};
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::Team;
pub use spawn::{announce, enlist, enter, full_strength, restore};
pub use tokens::{reclaim_tokens, take_token_back};

use crate::flow;

pub fn step(world: &mut World) {
    if world.fight.leader(Team::Warm).is_none() {
        return;
    }
    judge_form(world);
    let (rules, waves) = (&world.content.director, &mut world.fight.waves);
    waves.age.advance();
    match waves.stage {
        WaveStage::Opening if waves.age > rules.first_lull => begin_wave(world),
        WaveStage::Lull if waves.age > rules.lull => {
            waves.wave = waves.wave.saturating_add(1);
            begin_wave(world);
        }
        _ => {}
    }
    chase::step(world);
    send_enemies(world);
    tokens::hand_out(world);
}

/// What multiplies the damage that `team` deals.
pub fn damage_scale(world: &World, team: Team) -> f32 {
    if team == Team::Cold { modes::order(world.fight, world.content).damage } else { 1.0 }
}

fn judge_form(world: &mut World) {
    let (rules, Some(hero)) = (&world.content.director.form, world.fight.leader(Team::Warm)) else { return };
    let flow = hero.flow.level / world.content.rules.flow.most;
    let now = flow * rules.flow_share + hero.health.share() * (1.0 - rules.flow_share);
    world.fight.waves.form += (now - world.fight.waves.form) / rules.memory.0.max(1) as f32;
}

fn begin_stage(world: &mut World, stage: WaveStage) {
    (world.fight.waves.stage, world.fight.waves.age) = (stage, Ticks::ZERO);
}

pub fn begin_wave(world: &mut World) {
    let wave = world.fight.waves.wave;
    begin_stage(world, WaveStage::Fighting { spawned: 0, next_spawn: Ticks::ZERO });
    world.fight.tally.hurt_this_wave = false;
    world.fight.waves.has_scored = false;
    world.emit(Event::Wave { wave, boss: modes::order(world.fight, world.content).boss.is_some() });
    world.cue(cues::WAVE_BEGIN, 0);
}

fn send_enemies(world: &mut World) {
    let order = modes::order(world.fight, world.content);
    let Fight { waves, fighters, .. } = &mut *world.fight;
    let WaveStage::Fighting { spawned, next_spawn } = &mut waves.stage else { return };
    let has_room = || (fighters.iter().filter(|it| it.team == Team::Cold).count() as u32) < order.at_once;
    next_spawn.count_down();
    if *spawned >= order.count {
        if foes(world.fight, Team::Warm).next().is_none() {
            clear_wave(world, order.heal);
        }
    } else if next_spawn.is_zero() && has_room() {
        let place = *spawned;
        (*spawned, *next_spawn) = (place + 1, order.spacing);
        spawn::spawn(world, &order, place);
    }
}

fn clear_wave(world: &mut World, heal: f32) {
    begin_stage(world, WaveStage::Lull);
    world.fight.tally.unhurt_waves += u32::from(!world.fight.tally.hurt_this_wave);
    (world.modes.wave_cleared)(world);
    for friend in world.fight.fighters.iter_mut().filter(|it| it.role == Role::Player && it.is_standing()) {
        friend.health.add(heal);
    }
    if world.fight.waves.has_scored {
        flow::score(world, 0, world.content.rules.score.wave);
    }
    world.cue(cues::WAVE_CLEAR, 0);
    crate::open_rules::referee(world, paperwick_content::schema::Trigger::WaveCleared, 0.0);
}
