//! Rockets and the like: fired, parried back, and burst.

use paperwick_api::id::ProjectileId;
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Blow, Trigger};
use paperwick_query::boxes::hurt_box;
use paperwick_query::open::maker;
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::{World, quarry};
use paperwick_state::fight::Projectile;
use paperwick_state::fighter::Facing;
use paperwick_state::open::Maker;

use super::strikes::meet;
use crate::{director, open_rules, tally};

pub fn fire(world: &mut World, index: usize, kind: ProjectileId, from: Vec2) {
    let shooter = &world.fight.fighters[index];
    let ahead = vec2(shooter.facing.sign(), 0.0);
    let position = shooter.position + from * vec2(ahead.x, 1.0);
    // A foe that has got behind it during the wind-up has earned a miss.
    let target = quarry(world.fight, shooter).filter(|foe| (foe.position.x - position.x) * ahead.x > 0.0);
    let aim =
        target.map_or(ahead, |foe| (hurt_box(foe, world.content).centre() - position).normalize_or(ahead));
    launch(world, index, kind, position, aim);
}

/// `aim` is a unit vector.
pub fn launch(world: &mut World, index: usize, kind: ProjectileId, position: Vec2, aim: Vec2) {
    launch_for(world, maker(&world.fight.fighters[index]), kind, position, aim);
}

/// The same for a shooter that may have left the fight.
pub fn launch_for(world: &mut World, shooter: Maker, kind: ProjectileId, position: Vec2, aim: Vec2) {
    let shot = Projectile {
        kind,
        blow: world.next_blow(),
        owner: shooter.id,
        owner_kind: shooter.kind,
        team: shooter.team,
        position,
        previous: position,
        velocity: aim * world.content.projectiles[kind].speed,
        ..Projectile::default()
    };
    world.fight.projectiles.push(shot);
    open_rules::of_shot(world, &shot, Trigger::Start);
}

/// A shot's own rules may end it or turn it as it strikes, and any rule may add others, which fly from the next tick.
pub fn fly_projectiles(world: &mut World) {
    let mut place = 0;
    for _ in 0..world.fight.projectiles.len() {
        let Some(&(mut shot)) = world.fight.projectiles.get(place) else { break };
        let is_flying = shot.waits.is_zero();
        let stays =
            if is_flying { fly(world, &mut shot) } else { crate::enemies::volley::hang(world, &mut shot) };
        world.fight.projectiles[place] = shot;
        if !stays || is_flying && !pass_through_foes(world, place) {
            if is_still_at(world, place, &shot) {
                end(world, place);
                let way = shot.velocity.normalize_or(Vec2::X);
                world.cue_at(world.content.projectiles[shot.kind].cue, shot.position, way);
            }
        } else {
            place += 1;
        }
    }
}

fn is_still_at(world: &World, place: usize, shot: &Projectile) -> bool {
    world.fight.projectiles.get(place).is_some_and(|it| it.blow == shot.blow)
}

pub fn end(world: &mut World, place: usize) {
    let shot = world.fight.projectiles.remove(place);
    open_rules::of_shot(world, &shot, Trigger::End);
}

/// Says whether it is still in the air.
fn fly(world: &World, shot: &mut Projectile) -> bool {
    let (kind, arena) = (&world.content.projectiles[shot.kind], world.arena());
    if let Some(target) = shot.returned_to.and_then(|id| world.fight.fighter(id)) {
        let aim = hurt_box(target, world.content).centre() - shot.position;
        shot.velocity = aim.try_normalize().map_or(shot.velocity, |aim| aim * kind.returned_speed);
    }
    shot.position += shot.velocity * TICK;
    shot.age.advance();
    shot.age < kind.life && (0.0..=arena.width).contains(&shot.position.x) && shot.position.y < arena.ground
}

/// Says whether it flies on. A returned shot goes through everyone between it and its shooter.
fn pass_through_foes(world: &mut World, place: usize) -> bool {
    let shot = &{ world.fight.projectiles[place] };
    let kind = &world.content.projectiles[shot.kind];
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        if fighter.team == shot.team
            || hurt_box(fighter, world.content).distance_to(shot.position) > kind.radius
        {
            continue;
        }
        let blow = if shot.returned_to.is_some() { kind.returned_blow } else { kind.blow };
        let stops_here = shot.returned_to.is_none_or(|shooter| shooter == fighter.id);
        let strike = Strike {
            by: shot.owner,
            by_kind: shot.owner_kind,
            source: world.content.projectiles.name(shot.kind),
            means: Means::Shot,
            blow: Blow { damage: blow.damage * director::damage_scale(world, shot.team), ..blow },
            id: Some(shot.blow),
            way: Facing::of(shot.velocity.x).unwrap_or(fighter.facing.opposite()),
            at: shot.position,
            holds_victim: false,
        };
        match open_rules::with_shot(world, shot, |world| meet(world, index, &strike)) {
            _ if !is_still_at(world, place, shot) => return false,
            Outcome::Parried => {
                send_back(world, place, index);
                return true;
            }
            Outcome::Landed if kind.pierces && shot.returned_to.is_none() => {}
            Outcome::Blocked | Outcome::Landed if stops_here => return false,
            Outcome::Missed if stops_here && shot.returned_to.is_some() => return false,
            _ => {}
        }
    }
    true
}

fn send_back(world: &mut World, place: usize, index: usize) {
    let blow = world.next_blow();
    let team = world.fight.fighters[index].team;
    if let Some(tally) = tally::of(world.fight, team) {
        tally.rockets_returned += 1;
    }
    let (parrier, shot) = (&world.fight.fighters[index], &mut world.fight.projectiles[place]);
    *shot = Projectile {
        blow,
        owner: parrier.id,
        owner_kind: parrier.kind,
        team: parrier.team,
        velocity: -shot.velocity.normalize_or_zero() * world.content.projectiles[shot.kind].returned_speed,
        age: Ticks::ZERO,
        returned_to: Some(shot.owner),
        ..*shot
    };
}
