//! Parries, blocks and posture.

use paperwick_api::event::{Event, Role};
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_content::schema::{Advantage, Phase, Trait, Trigger};
use paperwick_query::boxes::current_move;
use paperwick_query::cues;
use paperwick_query::strike::{Defence, Means, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter, Stun};

use super::{locomotion, versus};
use crate::{flow, open_rules, tally};

pub fn defence(fighter: &Fighter, content: &Content) -> Option<Defence> {
    let striking = || {
        current_move(fighter, content)
            .is_some_and(|(action, phase)| action.is_attack() && phase > Phase::Windup)
    };
    let shielded = content.kinds[fighter.kind].has(Trait::Shield);
    match fighter.act {
        Act::Guard { age, window } if age < window => Some(Defence::Parry(age)),
        Act::Guard { .. } | Act::Stun { why: Stun::Blocked, .. } if !shielded => Some(Defence::Block),
        Act::Guard { .. } | Act::Stun { why: Stun::Blocked, .. } => Some(Defence::Shield),
        Act::Free | Act::Move(_) if shielded && !striking() => Some(Defence::Shield),
        _ => None,
    }
}

/// Raises the guard with a fresh parry window, which mashing narrows.
pub fn parry(world: &mut World, index: usize) -> bool {
    let rules = &world.content.rules.parry;
    let assist = if world.input.wider_parry { rules.assisted } else { 1.0 };
    let full = match &world.kind(index).mind {
        Some(mind) => mind.parry,
        None => world.challenge().parry_window.ticks().scaled(assist),
    };
    let fighter = &mut world.fight.fighters[index];
    // Or presses as quick as the narrowest window would join up into one that never closes.
    if fighter.inputs.wasted_parries > 0 && rules.quiet - fighter.timers.parry_quiet < rules.rearm {
        return false;
    }
    let narrowest = rules.narrowest.min(full);
    let share = (0..fighter.inputs.wasted_parries).fold(1.0, |share, _| share * rules.mash_shrink);
    fighter.act = Act::Guard { age: Ticks::ZERO, window: narrowest + (full - narrowest).scaled(share) };
    (fighter.inputs.wasted_parries, fighter.timers.parry_quiet) =
        (fighter.inputs.wasted_parries.saturating_add(1), rules.quiet);
    (fighter.timers.parried, fighter.hits_in_a_row) = (Ticks::ZERO, 0);
    locomotion::face_as_steered(fighter);
    if fighter.is_grounded() {
        fighter.velocity.x = 0.0;
    }
    true
}

/// Raises the guard with no parry window, for a button that was already down.
pub fn block(fighter: &mut Fighter) {
    fighter.act = Act::Guard { age: Ticks::ZERO, window: Ticks::ZERO };
}

pub fn parried(world: &mut World, index: usize, strike: &Strike, early: Ticks) {
    let rules = &world.content.rules;
    let defender = &mut world.fight.fighters[index];
    defender.posture.add(-rules.parry.relief);
    (defender.inputs.wasted_parries, defender.timers.parried) = (0, rules.parry.flourish);
    let (id, team, by_player) = (defender.id, defender.team, defender.role == Role::Player);
    world.emit(Event::Parry { id, from: strike.by, source: strike.source, early });
    strike.cue(world, if by_player { cues::PARRY } else { cues::SHIELD }, index);
    flow::reward_parry(world, index, strike.by);
    if let Some(tally) = tally::of(world.fight, team) {
        tally::parried(tally);
    }
    let attacker = strike.attacker_in_reach(world);
    world.hit_stop(rules.hit_stop.parry, attacker.into_iter().chain([index]));
    if let Some(attacker) = attacker {
        let recoil = match world.fight.fighters[attacker].role {
            _ if !by_player => rules.parry.bounce,
            Role::Player => rules.versus.recoil,
            _ => rules.parry.recoil,
        };
        deflect(world, attacker, recoil);
        press(world, attacker, strike.blow.posture * rules.parry.posture);
    }
    open_rules::after_blow(world, index, strike, (Some(Trigger::Parried), Trigger::Parry));
}

pub fn blocked(world: &mut World, index: usize, strike: &Strike, defence: Defence) {
    let (rules, weight) = (&world.content.rules, world.kind(index).body.weight);
    let defender = &mut world.fight.fighters[index];
    // A shield does its work without stopping its bearer's wind-up.
    if defender.active_move().is_none() {
        defender.act = Act::Stun { why: Stun::Blocked, age: Ticks::ZERO, length: rules.parry.block_stun };
        defender.velocity.x = strike.way.sign() * rules.parry.block_push / weight;
    }
    let (id, team) = (defender.id, defender.team);
    world.emit(Event::Block { id, from: strike.by, source: strike.source });
    strike.cue(world, if defence == Defence::Shield { cues::SHIELD } else { cues::BLOCK }, index);
    if let Some(tally) = tally::of(world.fight, team) {
        tally::missed_parry(tally);
    }
    let attacker = strike.attacker_in_reach(world);
    world.hit_stop(rules.hit_stop.light, attacker.into_iter().chain([index]));
    if let Some(attacker) = attacker.filter(|_| defence == Defence::Shield && !strike.blow.heavy) {
        deflect(world, attacker, rules.parry.bounce);
    }
    let opens = matches!(strike.means, Means::Move { advantage: Some(Advantage::Guards), .. });
    press(
        world,
        index,
        strike.blow.posture * if opens { rules.advantage.posture } else { rules.parry.block_posture },
    );
    open_rules::after_blow(world, index, strike, (Some(Trigger::Blocked), Trigger::Block));
}

/// Throws an attacker back, unless its move runs on into another or carries it through.
fn deflect(world: &mut World, index: usize, length: Ticks) {
    let push = world.content.rules.parry.recoil_push / world.kind(index).body.weight;
    let attacker = &mut world.fight.fighters[index];
    if current_move(attacker, world.content)
        .is_some_and(|(action, _)| action.then.is_none() && !action.motion.passes)
    {
        attacker.act = Act::Stun { why: Stun::Deflected, age: Ticks::ZERO, length };
        attacker.velocity = vec2(-attacker.facing.sign() * push, attacker.velocity.y.min(0.0));
    }
}

/// Fills posture, and breaks it when it is full.
pub fn press(world: &mut World, index: usize, amount: f32) {
    let rules = &world.content.rules.posture;
    let has_rival = versus::has_rival(world.fight, &world.fight.fighters[index]);
    let fighter = &mut world.fight.fighters[index];
    if world.fight.staged.unbreakable && fighter.role != Role::Player {
        return;
    }
    fighter.posture.add(amount);
    fighter.timers.posture_rest = rules.rest;
    if fighter.posture.is_full() && fighter.is_standing() && !fighter.is_broken() {
        let length = match fighter.role {
            _ if has_rival => world.content.rules.versus.broken,
            Role::Player => rules.player_broken,
            _ => rules.broken,
        };
        fighter.act = Act::Stun { why: Stun::Broken, age: Ticks::ZERO, length };
        let id = fighter.id;
        world.emit(Event::Break { id });
        world.cue(cues::POSTURE_BREAK, index);
    }
}

/// Call before a fighter leaves its present act: one that was broken starts its posture afresh.
pub fn regain_footing(fighter: &mut Fighter) {
    if fighter.is_broken() {
        fighter.posture.now = 0.0;
    }
}
