//! What each effect does.

use paperwick_api::event::{Art, Role};
use paperwick_api::id::{HazardId, KindId, MoveId, ProjectileId, StatusId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Blow, Effect, Expression, Style, Trigger};
use paperwick_query::boxes::hurt_box;
use paperwick_query::open::{self, Host, Occasion, maker};
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Facing, Footing};
use paperwick_state::open::{Maker, Placed};

use super::clocks::of_hazard;
use super::raise::{of_move, of_shot, queue, with_source};
use super::{fact, forget, marks, targets};
use crate::combat::{guard, harm, inside_walls, meet, moves, projectiles};
use crate::{director, flow};

/// With this many in the fight, an effect makes no more.
const MOST_FIGHTERS: usize = 48;
const MOST_SHOTS: usize = 128;
const MOST_HAZARDS: usize = 32;

pub fn perform(world: &mut World, occasion: &Occasion, effect: &Effect) {
    if let Some(target) = effect.target() {
        // One amount for all, whatever the first does to what it is made of.
        let amount = effect
            .amount()
            .map_or(0.0, |it: &Expression| it.value(&|wanted| fact(world.fight, occasion, wanted)));
        for index in targets::find(world, occasion, target) {
            if world.fight.fighters[index].is_standing() {
                affect(world, occasion, effect, index, amount);
            }
        }
        return;
    }
    let me = occasion.me.and_then(|me| world.fight.index_of(me.id));
    match *effect {
        Effect::Shoot(kind, from) => shoot(world, occasion, kind, ahead(occasion, from)),
        Effect::Place(hazard, at) => place(world, occasion, hazard, ahead(occasion, at)),
        Effect::Summon(kind, at, status) => summon(world, occasion, kind, ahead(occasion, at), status),
        Effect::HitStop(length) => {
            let other = occasion.other.and_then(|id| world.fight.index_of(id));
            world.hit_stop(length, me.into_iter().chain(other));
        }
        Effect::Cue(cue) => match (occasion.host, me) {
            (Host::Projectile(..) | Host::Hazard(..), _) | (_, None) => {
                world.cue_at(cue, occasion.at, vec2(occasion.facing.sign(), 0.0));
            }
            (_, Some(me)) => _ = world.cue(cue, me),
        },
        Effect::End => end(world, occasion, me),
        // The rest have a target, or were done before their blow.
        _ => {}
    }
}

fn ahead(occasion: &Occasion, offset: Vec2) -> Vec2 {
    occasion.at + offset * vec2(occasion.facing.sign(), 1.0)
}

/// Who answers for it: a status's harm is its owner's doing, and not its bearer's.
fn doer(occasion: &Occasion) -> Option<Maker> {
    if matches!(occasion.host, Host::Status(_)) { occasion.owner } else { occasion.me }
}

fn affect(world: &mut World, occasion: &Occasion, effect: &Effect, index: usize, amount: f32) {
    let (can_harm, can_heal) = (open::can_harm(world.fight), open::can_heal(world.fight, world.content));
    let fighter = &mut world.fight.fighters[index];
    match *effect {
        Effect::Strike(..) | Effect::Sap(..) if !can_harm => {}
        // Or a blow that answers blows would answer itself.
        Effect::Strike(_, blow, _) if occasion.echo < 2 => {
            let scale = doer(occasion).map_or(1.0, |by| director::damage_scale(world, by.team));
            let blow = Blow { damage: (blow.damage + amount).max(0.0) * scale, ..blow };
            let strike = strike(world, occasion, index, Means::Shot, blow);
            with_source(world, *occasion, |world| meet(world, index, &strike));
        }
        Effect::Sap(_, _, cue) if fighter.is_in_play() && amount > 0.0 => {
            let blow = Blow { damage: amount, style: Style::Fire, cue, ..Blow::default() };
            harm::land(world, index, &strike(world, occasion, index, Means::Soak, blow));
        }
        Effect::Heal(..) if can_heal => fighter.health.add(amount.max(0.0)),
        Effect::Posture(..) if amount < 0.0 => fighter.posture.add(amount),
        Effect::Posture(..) if fighter.is_in_play() => guard::press(world, index, amount),
        Effect::Flow(..) => flow::give(world, index, amount),
        Effect::Apply(_, status) => marks::apply(world, index, status, doer(occasion)),
        Effect::Remove(_, status) => {
            let id = fighter.id;
            forget(world, Host::Status(status), Some(id));
            marks::remove(world, index, status);
        }
        Effect::Set(_, variable, _) => marks::set(world, index, variable, amount),
        Effect::Add(_, variable, _) => {
            let sum = fighter.marks.variable(variable) + amount;
            marks::set(world, index, variable, sum);
        }
        Effect::Begin(_, action) if fighter.is_in_play() => begin(world, index, action),
        Effect::Push(_, speed) => {
            let weight = world.content.kinds[fighter.kind].body.weight;
            fighter.velocity = speed * vec2(way(occasion, fighter.position).sign(), 1.0) / weight;
            if speed.y < 0.0 {
                (fighter.footing, fighter.locomotion.jumping) = (Footing::Air, false);
            }
        }
        Effect::Bring(_, to) => put(world, index, ahead(occasion, to)),
        Effect::Swap(_) => swap(world, occasion, index),
        Effect::Ready(_, Action::Mechanic) => fighter.mechanic_state.cooldown = Ticks::ZERO,
        Effect::Ready(_, button) => {
            if let Some(art) = Art::on(button) {
                fighter.timers.art_cooldowns[art as usize] = Ticks::ZERO;
            }
        }
        Effect::Steer(_) => steer(world, occasion, index),
        _ => {}
    }
}

/// From whatever has the rule towards `point`.
fn way(occasion: &Occasion, point: Vec2) -> Facing {
    Facing::of(point.x - occasion.at.x).unwrap_or(occasion.facing)
}

fn strike(world: &World, occasion: &Occasion, index: usize, means: Means, blow: Blow) -> Strike {
    let victim = &world.fight.fighters[index];
    let by = doer(occasion).unwrap_or(maker(victim));
    Strike {
        by: by.id,
        by_kind: by.kind,
        source: occasion.host.name(world.content),
        means,
        blow,
        id: None,
        way: way(occasion, victim.position),
        at: hurt_box(victim, world.content).centre(),
    }
}

fn begin(world: &mut World, index: usize, action: MoveId) {
    if world.fight.projectiles.len() < MOST_SHOTS {
        guard::regain_footing(&mut world.fight.fighters[index]);
        moves::begin(world, index, action);
    }
}

fn inside(world: &World, point: Vec2, width: f32) -> Vec2 {
    let arena = world.arena();
    vec2(inside_walls(point.x, arena, width), point.y.clamp(arena.ceiling, arena.ground))
}

fn on_a_surface(world: &World, point: Vec2, width: f32) -> Vec2 {
    let at = inside(world, point, width);
    at.with_y(world.arena().surface_below(at.x, at.y).y)
}

fn put(world: &mut World, index: usize, point: Vec2) {
    let point = inside(world, point, world.kind(index).body.width);
    let is_on_something = world.arena().surface_below(point.x, point.y).y == point.y;
    let fighter = &mut world.fight.fighters[index];
    (fighter.position, fighter.previous) = (point, point);
    fighter.footing = if is_on_something { Footing::Ground } else { Footing::Air };
}

fn swap(world: &mut World, occasion: &Occasion, index: usize) {
    let me = occasion.me.and_then(|me| world.fight.index_of(me.id));
    if let Some(me) = me.filter(|&me| world.fight.fighters[me].is_standing()) {
        let [mine, theirs] = [me, index].map(|it| world.fight.fighters[it].position);
        put(world, me, theirs);
        put(world, index, mine);
        let me = &mut world.fight.fighters[me];
        me.facing = Facing::of(mine.x - theirs.x).unwrap_or(me.facing);
    }
}

fn shoot(world: &mut World, occasion: &Occasion, kind: ProjectileId, from: Vec2) {
    if let Some(by) = occasion.me.filter(|_| world.fight.projectiles.len() < MOST_SHOTS) {
        projectiles::launch_for(world, by, kind, from, vec2(occasion.facing.sign(), 0.0));
    }
}

fn steer(world: &mut World, occasion: &Occasion, index: usize) {
    let Host::Projectile(kind, blow) = occasion.host else { return };
    let goal = hurt_box(&world.fight.fighters[index], world.content).centre();
    let Some(shot) = world.fight.projectiles.iter_mut().find(|shot| shot.blow == blow) else { return };
    let before = shot.velocity;
    shot.velocity = (goal - shot.position)
        .try_normalize()
        .map_or(before, |aim| aim * world.content.projectiles[kind].speed);
    // Only on turning back, or one that is steered on each tick would hit on each.
    if shot.velocity.dot(before) < 0.0 {
        let met = world.fight.fighters.iter_mut().flat_map(|fighter| &mut fighter.met);
        met.filter(|met| **met == blow).for_each(|met| *met = BlowId::default());
    }
}

fn place(world: &mut World, occasion: &Occasion, hazard: HazardId, at: Vec2) {
    if world.fight.hazards.len() < MOST_HAZARDS {
        let (at, number) = (on_a_surface(world, at, 0.0), world.next_blow().0);
        world.fight.hazards.push(Placed {
            hazard,
            number,
            maker: occasion.me,
            at,
            facing: occasion.facing,
            age: Ticks::ZERO,
        });
    }
}

fn summon(world: &mut World, occasion: &Occasion, kind: KindId, at: Vec2, status: Option<StatusId>) {
    if world.fight.fighters.len() >= MOST_FIGHTERS {
        return;
    }
    let at = on_a_surface(world, at, world.content.kinds[kind].body.width);
    let helper = director::enlist(world.fight, world.content, kind, at);
    (helper.role, helper.facing) = (Role::Guard, occasion.facing);
    helper.team = occasion.me.map_or(helper.team, |me| me.team);
    let index = world.fight.fighters.len() - 1;
    director::enter(world, index);
    status.into_iter().for_each(|status| marks::apply(world, index, status, occasion.me));
}

fn end(world: &mut World, occasion: &Occasion, me: Option<usize>) {
    // An arena's own hazard has no end.
    if !matches!(occasion.host, Host::Hazard(_, None)) {
        forget(world, occasion.host, occasion.me.map(|me| me.id));
    }
    match (occasion.host, me) {
        (Host::Status(status), Some(me)) => marks::remove(world, me, status),
        (Host::Move(id), Some(me))
            if world.fight.fighters[me].active_move().is_some_and(|it| it.of == id) =>
        {
            of_move(world, me, Trigger::End);
            world.fight.fighters[me].act = Act::Free;
        }
        (Host::Projectile(_, blow), _) => {
            if let Some(place) = world.fight.projectiles.iter().position(|shot| shot.blow == blow) {
                let shot = world.fight.projectiles.remove(place);
                of_shot(world, &shot, Trigger::End);
            }
        }
        (Host::Hazard(_, number @ Some(_)), _) => {
            if let Some(place) = world.fight.hazards.iter().position(|it| Some(it.number) == number) {
                let placed = world.fight.hazards.remove(place);
                queue(world, of_hazard(&placed, number), Trigger::End);
            }
        }
        _ => {}
    }
}
