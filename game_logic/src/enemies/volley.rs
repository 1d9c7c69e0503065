//! Lays out the projectiles of a volley. Once they are flying, they fly as any other.

use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Pattern, Volley};
use paperwick_query::boxes::hurt_box;
use paperwick_query::world::{World, quarry, seen_foes};
use paperwick_state::fight::Projectile;

use crate::combat::projectiles::{fire, launch};

pub fn loose(world: &mut World, index: usize, &Volley { projectile, from, pattern, .. }: &Volley) {
    let shooter = &world.fight.fighters[index];
    let (feet, ahead) = (shooter.position, vec2(shooter.facing.sign(), 0.0));
    let place = |offset: Vec2| feet + offset * vec2(ahead.x, 1.0);
    match pattern {
        Pattern::Aimed => fire(world, index, projectile, from),
        Pattern::BothWays => {
            launch(world, index, projectile, place(from), ahead);
            launch(world, index, projectile, place(from), -ahead);
        }
        Pattern::Flock { count, step, waits, gap } => {
            for nth in 0..count {
                let perch = inside_walls(world, place(from + step * f32::from(nth)));
                launch(world, index, projectile, perch, ahead);
                if let Some(shot) =
                    world.fight.projectiles.last_mut().filter(|it| it.kind == projectile && it.age.is_zero())
                {
                    // It keeps only its heading, which it is drawn by.
                    (shot.waits, shot.velocity) = (waits + Ticks(gap.0.saturating_mul(nth.into())), ahead);
                }
            }
        }
        Pattern::Rain { count, gap, height, slant, mark } => {
            let (Some(foe), arena) = (quarry(world.fight, shooter), world.arena()) else { return };
            let row =
                (0..count).map(|nth| foe.position + ahead * gap * (f32::from(nth) - f32::from(count / 2)));
            let others = seen_foes(world.fight, shooter.team).filter(|(_, other)| other.id != foe.id);
            let spots: Vec<Vec2> = row.chain(others.map(|(_, other)| other.position)).collect();
            for spot in spots.into_iter().filter(|spot| arena.floor().spans(spot.x)) {
                let spot = spot.with_y(arena.surface_below(spot.x, spot.y).y);
                let above = inside_walls(world, spot - vec2(ahead.x * slant, 1.0) * height);
                launch(world, index, projectile, above, (spot - above).normalize_or(Vec2::Y));
                world.cue_at(mark, spot, ahead);
            }
        }
    }
}

fn inside_walls(world: &World, point: Vec2) -> Vec2 {
    point.with_x(point.x.clamp(1.0, world.arena().width - 1.0))
}

/// One tick of a shot's wait, turned towards its owner's foe. Says whether it is still there.
pub fn hang(world: &World, shot: &mut Projectile) -> bool {
    let Some(owner) =
        world.fight.fighter(shot.owner).filter(|owner| owner.is_in_play() && !owner.is_broken())
    else {
        return false;
    };
    let to_foe = quarry(world.fight, owner).map(|foe| hurt_box(foe, world.content).centre() - shot.position);
    let aim = to_foe.and_then(Vec2::try_normalize).unwrap_or(shot.velocity);
    shot.velocity =
        aim * if shot.waits.count_down() { world.content.projectiles[shot.kind].speed } else { 1.0 };
    true
}
