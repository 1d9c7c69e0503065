//! Chooses each enemy and brings it into the fight.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::KindId;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Entrant, Trait};
use paperwick_query::cues;
use paperwick_query::modes::{self, Order};
use paperwick_query::world::{World, boss_of};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing, Fighter, Gauge, Team};

struct Recruit {
    kind: KindId,
    role: Role,
    tier: u32,
    elite: bool,
}

/// Adds a plain fighter of the Guttered's side, for the caller to make what it needs.
pub fn enlist<'a>(fight: &'a mut Fight, content: &Content, kind: KindId, position: Vec2) -> &'a mut Fighter {
    let id = fight.next_id;
    fight.next_id.0 += 1;
    let mut fighter =
        Fighter { id, kind, tier: 1, phase: 1, position, previous: position, ..Fighter::default() };
    if content.kinds[kind].boss.is_some() || content.kinds[kind].has(Trait::Boss) {
        fighter.role = Role::Boss;
    }
    restore(&mut fighter, content);
    fight.fighters.push_mut(fighter)
}

/// The health and posture that a fighter of this kind, role and tier has.
pub fn full_strength(fighter: &Fighter, content: &Content) -> (f32, f32) {
    let kind = &content.kinds[fighter.kind];
    let (health, posture) = match boss_of(fighter, content).map(|boss| boss.tiers) {
        Some(Some((health, posture))) => {
            let later_tiers = fighter.tier.saturating_sub(1);
            (health.at(later_tiers) as f32, posture.at(later_tiers) as f32)
        }
        // A finisher takes a share of its health, so what a team adds to one must be added to the other.
        Some(None) => (kind.health, kind.posture * (1.0 + fighter.extra_health)),
        None => {
            (kind.health, kind.posture * if fighter.elite { content.director.elite.posture } else { 1.0 })
        }
    };
    (health * (1.0 + fighter.extra_health), posture)
}

pub fn restore(fighter: &mut Fighter, content: &Content) {
    let (health, posture) = full_strength(fighter, content);
    (fighter.health, fighter.posture) =
        (Gauge { now: health, most: health }, Gauge { now: 0.0, most: posture });
}

pub fn announce(world: &mut World, index: usize) {
    let &Fighter { id, kind, role, health, posture, elite, .. } = &world.fight.fighters[index];
    let kind = world.content.kinds.name(kind);
    world.emit(Event::Spawn { id, kind, role, health: health.most, posture: posture.most, elite });
}

/// Brings in the enemy that is at `place` in the wave's order, from 0.
pub fn spawn(world: &mut World, order: &Order, place: u32) {
    let Some(&Fighter { position: hero, facing, velocity, .. }) = world.fight.leader(Team::Warm) else {
        return;
    };
    let Some(recruit) = recruit(world, order, place) else { return };
    let (content, cuts_off) = (world.content, super::chase::is_on(world));
    let ((near, far), random) = (content.director.spawn_distance, &mut world.fight.random);
    let offset = match recruit.role {
        // An entrance is there to be seen.
        Role::Boss => near * facing.sign(),
        _ if cuts_off && velocity.x != 0.0 => far.copysign(velocity.x),
        _ => random.between(near, far) * if random.chance(0.5) { 1.0 } else { -1.0 },
    };
    let mut position = landing_spot(world, hero.x, offset);
    if cuts_off && content.kinds[recruit.kind].sunk_clip.is_none() {
        position.y = world.arena().surface_below(position.x, hero.y).y;
    }
    let arena = world.fight.arena;
    let fighter = enlist(world.fight, content, recruit.kind, position);
    (fighter.role, fighter.tier, fighter.elite) = (recruit.role, recruit.tier, recruit.elite);
    fighter.extra_health = order.extra_health;
    fighter.locomotion.on_platform = position.y < content.arenas[arena].ground;
    fighter.facing = Facing::of(hero.x - position.x).unwrap_or_default();
    restore(fighter, content);
    enter(world, world.fight.fighters.len() - 1);
}

/// Has a fighter that was just enlisted climb out of the river.
pub fn enter(world: &mut World, index: usize) {
    let usual = (world.content.director.arrival, cues::SPAWN);
    let (length, cue) = world.boss(index).map_or(usual, |boss| (boss.arrival, boss.arrive_cue));
    world.fight.fighters[index].act = Act::Arrive { age: Ticks::ZERO, length };
    announce(world, index);
    world.cue(cue, index);
}

fn recruit(world: &mut World, order: &Order, place: u32) -> Option<Recruit> {
    let (rules, waves) = (&world.content.director, world.fight.waves);
    let Some((boss, tier)) = order.boss else {
        let chance = order
            .like_wave
            .checked_sub(rules.elite.from_wave)
            .map_or(0.0, |waves| rules.elite.chance.at(waves));
        let elite = world.fight.random.chance(chance as f32 * waves.form) || order.are_elite;
        return Some(Recruit { kind: from_mix(world, order)?, role: Role::Wave, tier: 1, elite });
    };
    let Some(guard) = place.checked_sub(1) else {
        return Some(Recruit { kind: boss, role: Role::Boss, tier, elite: false });
    };
    Some(match rules.boss.escorts.get(tier as usize - 1).and_then(|escort| escort.get(guard as usize)) {
        Some(&kind) => Recruit { kind, role: Role::Guard, tier: 1, elite: false },
        None => Recruit { kind: from_mix(world, order)?, role: Role::Guard, tier: 1, elite: true },
    })
}

/// Leans towards the harder kinds as the player thrives.
fn from_mix(world: &mut World, order: &Order) -> Option<KindId> {
    let (mix, wave) = modes::mix(order, world.fight, world.content);
    let Fight { random, fighters, waves, arena, .. } = &mut *world.fight;
    let known = || mix.iter().filter(|entrant| entrant.comes_to(*arena, wave));
    let has_room = |entrant: &&Entrant| {
        (fighters.iter().filter(|fighter| fighter.kind == entrant.kind).count() as u32) < entrant.most_at_once
    };
    let weighed = |entrant: &Entrant| {
        (entrant.kind, entrant.weight.0 + (entrant.weight.1 - entrant.weight.0) * waves.form)
    };
    // The wave's count comes before the limits on each kind.
    random.pick(known().filter(has_room).map(weighed)).or_else(|| random.pick(known().map(weighed)))
}

fn landing_spot(world: &World, hero: f32, offset: f32) -> Vec2 {
    const CLEAR_OF_WALL: f32 = 70.0;
    let arena = world.arena();
    let deck = CLEAR_OF_WALL..=arena.width - CLEAR_OF_WALL;
    let x = if deck.contains(&(hero + offset)) { hero + offset } else { hero - offset };
    vec2(x.clamp(*deck.start(), *deck.end()), arena.ground)
}
