//! Where what has a rule is, and where it may put things.

use paperwick_api::{Vec2, vec2};
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::fighter::{Facing, Footing};
use paperwick_state::open::Placed;

use crate::combat::inside_walls;

/// A hazard's area, a projectile's size, or else its fighter's body.
pub fn outline(world: &World, on: &Occasion) -> Rect {
    let around = |radius: f32| Rect { min: on.at - radius, max: on.at + radius };
    match on.host {
        Host::Hazard(id, _) => {
            let placed = Placed { at: on.at, facing: on.facing, age: on.age, ..Placed::default() };
            open::area_of(&placed, &world.content.hazards[id])
        }
        Host::Projectile(id) => around(world.content.projectiles[id].radius),
        _ => on
            .me
            .and_then(|me| world.fight.fighter(me.id))
            .map_or(around(0.0), |me| hurt_box(me, world.content)),
    }
}

/// From whatever has the rule towards `point`.
pub fn way(on: &Occasion, point: Vec2) -> Facing {
    Facing::of(point.x - on.at.x).unwrap_or(on.facing)
}

fn inside(world: &World, point: Vec2, width: f32) -> Vec2 {
    let arena = world.arena();
    vec2(inside_walls(point.x, arena, width), point.y.clamp(arena.ceiling, arena.ground))
}

pub fn on_a_surface(world: &World, point: Vec2, width: f32) -> Vec2 {
    let at = inside(world, point, width);
    at.with_y(world.arena().surface_below(at.x, at.y).y)
}

pub fn put(world: &mut World, index: usize, point: Vec2) {
    let (point, arena) = (inside(world, point, world.kind(index).body.width), world.arena());
    let fighter = &mut world.fight.fighters[index];
    (fighter.position, fighter.previous, fighter.locomotion.on_platform) =
        (point, point, point.y != arena.ground);
    fighter.footing =
        if arena.surface_below(point.x, point.y).y == point.y { Footing::Ground } else { Footing::Air };
}

pub fn swap(world: &mut World, me: usize, other: usize) {
    let [mine, theirs] = [me, other].map(|it| world.fight.fighters[it].position);
    put(world, me, theirs);
    put(world, other, mine);
    let me = &mut world.fight.fighters[me];
    me.facing = Facing::of(mine.x - theirs.x).unwrap_or(me.facing);
}
