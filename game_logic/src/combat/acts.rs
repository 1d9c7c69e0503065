//! One fighter's turn in a tick.

use paperwick_api::event::{Event, Role};
use paperwick_api::input::Action;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::schema::{MECHANIC_SLOT, Trigger};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Stun};

use super::{choices, guard, inputs, locomotion, moves};
use crate::open_rules;

pub fn act(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        if world.fight.fighters[index].held {
            continue;
        }
        run_timers(world, index);
        open_rules::begin_turn(world, index);
        recover_posture(world, index);
        advance(world, index);
        enter_next_phase(world, index);
        choices::choose(world, index);
        locomotion::travel(world, index);
        let fighter = &mut world.fight.fighters[index];
        let is_busy = choices::is_busy(fighter, world.content);
        inputs::age(&mut fighter.inputs, is_busy);
    }
}

fn run_timers(world: &mut World, index: usize) {
    let fighter = &mut world.fight.fighters[index];
    let timers = &mut fighter.timers;
    timers.attack_cooldown.count_down();
    timers.dodge_cooldown.count_down();
    timers.steering_lock.count_down();
    timers.turned.count_down();
    timers.leapt.count_down();
    timers.parried.count_down();
    timers.posture_rest.count_down();
    timers.mercy.count_down();
    timers.cooldowns[MECHANIC_SLOT].count_down();
    if timers.chain.count_down() {
        fighter.inputs.chain = None;
    }
    if timers.parry_quiet.count_down() {
        fighter.inputs.wasted_parries = 0;
    }
}

fn recover_posture(world: &mut World, index: usize) {
    let (rate, near_death) =
        (world.kind(index).posture_recovery, world.content.rules.posture.recovery_near_death);
    let fighter = &mut world.fight.fighters[index];
    if fighter.timers.posture_rest.is_zero() && !fighter.is_broken() {
        fighter.posture.add(-rate * (near_death + (1.0 - near_death) * fighter.health.share()) * TICK);
    }
}

/// Ages what the fighter is doing, and ends it when it is done.
fn advance(world: &mut World, index: usize) {
    let fighter = &mut world.fight.fighters[index];
    let done = match &mut fighter.act {
        Act::Free => false,
        Act::Move(_) => return moves::advance(world, index),
        Act::Guard { age, window } => {
            age.advance();
            age >= window && !fighter.inputs.input.held.contains(Action::Parry)
        }
        Act::Stun { age, length, .. } | Act::Arrive { age, length } => {
            age.advance();
            age >= length
        }
        Act::Fallen { age } => {
            age.advance();
            false
        }
    };
    if done {
        guard::regain_footing(fighter);
        fighter.act = Act::Free;
        if fighter.role == Role::Player {
            fighter.hits_in_a_row = 0;
        }
    }
}

/// A broken boss stays open to its finisher first.
fn enter_next_phase(world: &mut World, index: usize) {
    let phases = &world.kind(index).phases;
    let fighter = &mut world.fight.fighters[index];
    let due =
        phases.get(fighter.phase.max(1) as usize - 1).is_some_and(|&share| fighter.health.share() <= share);
    if due && fighter.is_standing() && !fighter.is_broken() && !fighter.is_stunned(Stun::Bound) {
        fighter.phase += 1;
        let boss = world.content.boss(fighter.kind);
        (fighter.act, fighter.hits_in_a_row) =
            (Act::Stun { why: Stun::Rekindle, age: Ticks::ZERO, length: boss.rekindle }, 0);
        let event = Event::Phase { id: fighter.id, phase: fighter.phase };
        world.emit(event);
        crate::enemies::boss::mend_foes(world, index);
        world.cue(boss.phase_cue, index);
        open_rules::of_fighter(world, index, Trigger::Phase);
    }
}
