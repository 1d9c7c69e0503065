//! The finisher's own move, performed on a foe whose posture is broken.

use paperwick_api::event::Role;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Blow, Phase, Style};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::strike::{Means, SWEET_SPOT, Strike};
use paperwick_query::world::{World, foes, nearest};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing, Fighter};

use super::choice;
use super::choice::Context;
use crate::combat::{harm, moves};

/// The broken foe that an attack would finish now: one in reach, and not behind a fighter being steered away.
pub fn target<'a>(fight: &'a Fight, content: &Content, fighter: &Fighter) -> Option<&'a Fighter> {
    let arena = &content.arenas[fight.arena];
    let open = foes(fight, fighter.team).map(|(_, foe)| foe).filter(|foe| {
        let offset = foe.position - fighter.position;
        let level = |x: f32, y: f32| arena.surface_below(x, y).y;
        foe.is_broken()
            && offset.x.abs() <= content.finishers.reach
            && offset.x * fighter.inputs.input.lean() >= 0.0
            && level(fighter.position.x, fighter.position.y) == level(foe.position.x, foe.position.y)
    });
    nearest(open, fighter.position)
}

pub fn try_perform(world: &mut World, index: usize, heavy: bool) -> bool {
    let fighter = &world.fight.fighters[index];
    let Some(foe) = target(world.fight, world.content, fighter) else { return false };
    let (foe_id, way) = (foe.id, Facing::of(foe.position.x - fighter.position.x).unwrap_or(fighter.facing));
    let Some(victim) = world.fight.index_of(foe_id) else { return false };
    let airborne = !fighter.is_grounded();
    let near_wall = choice::is_near_wall(world, victim, way);
    let context = Context {
        style: airborne.then_some(Style::Plunge),
        heavy,
        airborne,
        near_wall,
        killer: Some(index),
        victim,
    };
    let Some(kind) = choice::choose(world, &context) else { return false };
    let Some(action) = world.content.finishers.get(kind).1.perform else { return false };

    // The opening cannot close once the finisher has begun.
    let foe = &mut world.fight.fighters[victim];
    if let Act::Stun { age, length, .. } = &mut foe.act {
        *length = (*length).max(*age + world.content.moves[action].length());
    }
    foe.velocity.x = 0.0;
    world.fight.fighters[index].facing = way;
    moves::begin(world, index, action);
    if let Act::Move(active_move) = &mut world.fight.fighters[index].act {
        active_move.finishing = Some((kind, foe_id));
    }
    true
}

/// The velocity that brings a finishing fighter to its mark just as the blow falls.
pub fn approach(world: &World, index: usize) -> Option<Vec2> {
    let fighter = &world.fight.fighters[index];
    let active_move = fighter.active_move()?;
    let (_, foe) = active_move.finishing?;
    let (action, phase) = current_move(fighter, world.content)?;
    let hit = action.hit.as_ref()?;
    let from_above = hit.blow.style == Style::Plunge;
    let (mark, arrival) = match phase {
        Phase::Windup => {
            let body = hurt_box(world.fight.fighter(foe)?, world.content);
            let reach = hit.area.reach() * world.kind(index).finisher_reach;
            let stand_off = (body.max.x - body.min.x) / 2.0 + reach * SWEET_SPOT;
            let beside = vec2(body.centre().x - fighter.facing.sign() * stand_off, fighter.position.y);
            (if from_above { vec2(body.centre().x, body.min.y) } else { beside }, action.windup)
        }
        Phase::Active if from_above => {
            let deck = world.arena().surface_below(fighter.position.x, fighter.position.y).y;
            (vec2(fighter.position.x, deck + 1.0), action.windup + action.active)
        }
        _ => return None,
    };
    Some((mark - fighter.position) / (arrival - active_move.age).max(Ticks(1)).seconds())
}

/// Lands the blow, once. It kills any common enemy, and takes a share of a boss or of one of the five.
pub fn deliver(world: &mut World, index: usize) {
    let content = world.content;
    let fighter = &mut world.fight.fighters[index];
    let (by, by_kind, way) = (fighter.id, fighter.kind, fighter.facing);
    let Act::Move(active_move) = &mut fighter.act else { return };
    let (Some((kind, foe)), Some(hit), 0) =
        (active_move.finishing, &content.moves[active_move.of].hit, active_move.struck)
    else {
        return;
    };
    active_move.struck = 1;
    let action = active_move.of;
    let Some(victim) = world.fight.index_of(foe).filter(|&victim| world.fight.fighters[victim].is_standing())
    else {
        return;
    };
    let foe = &world.fight.fighters[victim];
    let share = match foe.role {
        Role::Player => content.rules.versus.finisher_share,
        Role::Boss => crate::enemies::boss::finisher_share(foe, content.boss(foe.kind)),
        _ => 1.0,
    };
    let strike = Strike {
        by,
        by_kind,
        source: content.moves.name(action),
        means: Means::Finisher(kind, action),
        blow: Blow { damage: foe.health.most * share, ..hit.blow },
        id: None,
        way,
        at: hurt_box(foe, content).centre(),
        holds_victim: false,
    };
    harm::land(world, victim, &strike);
    world.fight.fighters[index].health.add(content.finishers.heal);
}
