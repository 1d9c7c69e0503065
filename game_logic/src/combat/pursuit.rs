//! A wind-up that flies after its foe, so that neither speed nor height is an escape from it.

use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_query::strike::SWEET_SPOT;
use paperwick_query::world::{World, quarry};
use paperwick_state::fighter::Facing;

/// For its last ticks it keeps to its side of the foe, so that a parry can face it and a dash can cross it.
const COMMITS: Ticks = Ticks(12);
/// It arrives this far above the foe's feet, and so comes down on the same surface.
const CLEARANCE: f32 = 14.0;

/// The velocity of a fighter that is in such a flight.
pub fn fly(world: &mut World, index: usize) -> Option<Vec2> {
    let fighter = &world.fight.fighters[index];
    let age = fighter.active_move()?.age;
    let action =
        Some(&world.content.moves[fighter.active_move()?.of]).filter(|it| it.motion.pursues > 0.0)?;
    let (crouch, left) = (action.windup.scaled(1.0 / 3.0), action.windup - age);
    let foe = quarry(world.fight, fighter).filter(|_| age >= crouch && !left.is_zero())?;
    let facing =
        Facing::of(foe.position.x - fighter.position.x).filter(|_| left > COMMITS).unwrap_or(fighter.facing);
    let stand_off = action.hit.as_ref().map_or(0.0, |hit| hit.area.reach() * SWEET_SPOT);
    let gap = foe.position - vec2(facing.sign() * stand_off, CLEARANCE) - fighter.position;
    let share = (age - crouch).fraction_of(action.windup - crouch);
    // A steady climb of this is undone by the closing, which makes an arch.
    let lift = 4.0 * action.motion.arch * (1.0 - share) / (action.windup - crouch).seconds();
    let wanted = gap / left.seconds() + vec2(foe.velocity.x, -lift);
    let velocity = vec2((wanted.x * facing.sign()).max(0.0) * facing.sign(), wanted.y);
    world.fight.fighters[index].facing = facing;
    Some(velocity.clamp_length_max(action.motion.pursues))
}
