//! Running, jumping, falling, and the walls and surfaces that stop them.

use paperwick_api::event::Role;
use paperwick_api::input::Action;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Kind, Lean, Move, Phase, Physics, Trigger};
use paperwick_query::boxes::current_move;
use paperwick_query::world::{World, quarry};
use paperwick_query::{abilities, cues, open};
use paperwick_state::fighter::{Act, Facing, Fighter, Footing, Locomotion, Sprint, Stun};

use super::{inputs, line, moves};
use crate::{finisher, flow, open_rules};

/// A wall this near can be jumped from without pressing into it.
const WALL_REACH: f32 = 14.0;

pub fn travel(world: &mut World, index: usize) {
    turn(world, index);
    let flight = super::pursuit::fly(world, index);
    let guided = flight.or_else(|| finisher::approach(world, index)).or_else(|| line::haul(world, index));
    let (content, arena) = (world.content, world.arena());
    let fighter = &mut world.fight.fighters[index];
    match guided {
        Some(velocity) => fighter.velocity = velocity,
        None => {
            drive(fighter, content);
            fall(fighter, content);
        }
    }
    let was_grounded = fighter.is_grounded();
    let has_struck_a_wall = collide(fighter, arena, content, flight.is_some());
    if fighter.is_grounded() {
        fighter.timers.coyote = content.rules.input.coyote + Ticks(1);
        fighter.locomotion = Locomotion {
            sprint: fighter.locomotion.sprint,
            turning: fighter.locomotion.turning,
            on_platform: fighter.position.y != arena.ground,
            ..Locomotion::default()
        };
        if !was_grounded {
            world.cue(cues::LAND, index);
            open_rules::of_fighter(world, index, Trigger::Land);
        }
        moves::land(world, index);
    } else {
        fighter.timers.coyote.count_down();
    }
    if has_struck_a_wall {
        open_rules::of_fighter(world, index, Trigger::Wall);
    }
}

pub fn jump(world: &mut World, index: usize) -> bool {
    let (kind, physics, arena) = (world.kind(index), &world.content.rules.physics, world.arena());
    let fighter = &mut world.fight.fighters[index];
    let cue = if fighter.is_grounded() || !fighter.timers.coyote.is_zero() {
        (fighter.velocity.y, fighter.timers.leapt) = (-kind.movement.jump, world.content.rules.input.lean);
        cues::JUMP
    } else if let Some(wall) = wall_beside(fighter, arena, kind.body.width, WALL_REACH)
        && fighter.locomotion.wall_jumps < physics.wall_jumps
    {
        fighter.facing = wall.opposite();
        fighter.velocity = physics.wall_jump * paperwick_api::vec2(fighter.facing.sign(), 1.0);
        fighter.timers.steering_lock = physics.wall_jump_lock;
        (fighter.locomotion.wall_jumps, fighter.locomotion.air_dashes) =
            (fighter.locomotion.wall_jumps + 1, 0);
        cues::WALL_JUMP
    } else {
        return false;
    };
    (fighter.act, fighter.footing) = (Act::Free, Footing::Air);
    (fighter.locomotion.jumping, fighter.timers.coyote) = (true, Ticks::ZERO);
    world.cue(cue, index);
    true
}

pub fn drop_through(world: &mut World, index: usize) -> bool {
    let ground = world.arena().ground;
    let fighter = &mut world.fight.fighters[index];
    let on_platform = fighter.is_grounded() && fighter.position.y < ground;
    if on_platform {
        fighter.position.y += 1.0;
        (fighter.act, fighter.footing, fighter.timers.coyote) = (Act::Free, Footing::Air, Ticks::ZERO);
    }
    on_platform
}

/// Where up is also jump, a press `with` up takes back the jump that it began.
pub fn settle(fighter: &mut Fighter, with: Option<Lean>, arena: &Arena) {
    if with == Some(Lean::Up) && abilities::is_reaching_up(fighter) {
        fighter.position.y = arena.surface_below(fighter.position.x, fighter.position.y).y;
        (fighter.velocity.y, fighter.footing) = (0.0, Footing::Ground);
    }
}

pub fn face_as_steered(fighter: &mut Fighter) {
    fighter.facing = inputs::steered(&fighter.inputs).unwrap_or(fighter.facing);
}

/// A player faces the way that it is steered. A mind keeps facing its foe, even while backing away.
fn turn(world: &mut World, index: usize) {
    let fighter = &world.fight.fighters[index];
    if !matches!(fighter.act, Act::Free | Act::Guard { .. }) || !fighter.timers.steering_lock.is_zero() {
        return;
    }
    let wanted = if fighter.role == Role::Player || fighter.player().is_some() {
        inputs::steered(&fighter.inputs)
    } else {
        quarry(world.fight, fighter).and_then(|foe| Facing::of(foe.position.x - fighter.position.x))
    };
    let delay = world.kind(index).movement.turn;
    let fighter = &mut world.fight.fighters[index];
    match wanted.filter(|&way| way != fighter.facing) {
        Some(_) if fighter.locomotion.turning < delay => fighter.locomotion.turning.advance(),
        Some(way) => {
            (fighter.facing, fighter.locomotion.turning) = (way, Ticks::ZERO);
            fighter.timers.turned = world.content.rules.input.lean;
        }
        None => fighter.locomotion.turning = Ticks::ZERO,
    }
}

/// Sets the level speed, from the move in progress or from the stick.
fn drive(fighter: &mut Fighter, content: &Content) {
    let steer = match current_move(fighter, content) {
        Some((action, phase)) => match carried_speed(fighter, action, phase) {
            Some(speed) => return fighter.velocity.x = speed * fighter.facing.sign(),
            None if phase == Phase::Recovery && !action.is_attack() && fighter.role == Role::Player => 1.0,
            None => action.motion.steer,
        },
        None if fighter.act == Act::Free => 1.0,
        None => {
            if let (Act::Stun { why: Stun::Hurt, age, length }, Some((speed, curve))) =
                (fighter.act, fighter.knock)
            {
                return fighter.velocity.x = speed * curve.at(age.fraction_of(length));
            }
            0.0
        }
    };
    if !fighter.timers.steering_lock.is_zero() {
        return;
    }
    let Kind { movement, modifiers, .. } = &content.kinds[fighter.kind];
    let top = if fighter.locomotion.sprint == Sprint::No { movement.run } else { movement.sprint };
    let pace = flow::perks(fighter, content).speed
        * open::own(modifiers.speed.as_ref(), fighter, content).map_or(1.0, |share| share.clamp(0.0, 100.0))
        * open::modifier(fighter, content, |status| status.speed);
    let wanted = fighter.inputs.input.lean() * steer * top * pace;
    let rate = match (steer > 0.0, fighter.is_grounded()) {
        (true, true) => movement.acceleration,
        (true, false) => movement.air_acceleration,
        (false, true) => content.rules.physics.friction,
        (false, false) => content.rules.physics.air_drag,
    };
    fighter.velocity.x += (wanted - fighter.velocity.x).clamp(-rate * TICK, rate * TICK);
}

/// The forward speed that a move imposes in this phase, if any.
fn carried_speed(fighter: &Fighter, action: &Move, phase: Phase) -> Option<f32> {
    let (motion, active_move) = (&action.motion, fighter.active_move()?);
    let (speed, curve, seek, age, length) = match phase {
        Phase::Windup => (motion.drift, motion.drift_curve, active_move.seek, active_move.age, action.windup),
        Phase::Active => {
            (motion.lunge, motion.lunge_curve, 0.0, active_move.age - action.windup, action.active)
        }
        Phase::Recovery => return None,
    };
    let shaped = curve.map_or(speed, |curve| speed * curve.at(age.fraction_of(length - Ticks(1))));
    (speed + seek != 0.0 || motion.hover).then_some(shaped + seek)
}

fn fall(fighter: &mut Fighter, content: &Content) {
    let physics = &content.rules.physics;
    match current_move(fighter, content) {
        Some((action, Phase::Active)) if action.motion.hover || action.motion.dive > 0.0 => {
            fighter.velocity.y = action.motion.dive;
        }
        Some((action, Phase::Windup)) if action.motion.hover => {}
        _ => {
            let slides = matches!(fighter.footing, Footing::Wall(_));
            let fastest = if slides { physics.wall_slide } else { physics.fastest_fall };
            let glide =
                content.kinds[fighter.kind].modifiers.glide.as_ref().filter(|_| !fighter.is_grounded());
            let fastest = open::own(glide, fighter, content).filter(|&glide| glide > 0.0).unwrap_or(fastest);
            fighter.velocity.y =
                (fighter.velocity.y + physics.gravity * gravity_share(fighter, physics) * TICK).min(fastest);
        }
    }
}

/// The height of a jump follows the button, and its top is lighter.
fn gravity_share(fighter: &Fighter, physics: &Physics) -> f32 {
    let (speed, held) = (fighter.velocity.y, fighter.inputs.input.held.contains(Action::Jump));
    if fighter.locomotion.jumping && held && speed.abs() < physics.apex_speed {
        physics.apex_gravity
    } else if fighter.locomotion.jumping && !held && speed < 0.0 {
        physics.released_gravity
    } else if speed > 0.0 {
        physics.falling_gravity
    } else {
        1.0
    }
}

/// Says whether it has just come up against a wall.
fn collide(fighter: &mut Fighter, arena: &Arena, content: &Content, is_flying: bool) -> bool {
    let from_x = fighter.position.x;
    let (from_y, width) = (fighter.position.y, content.kinds[fighter.kind].body.width);
    fighter.position += fighter.velocity * TICK;
    let inside = inside_walls(fighter.position.x, arena, width);
    let is_stopped = inside != fighter.position.x;
    if is_stopped {
        (fighter.position.x, fighter.velocity.x) = (inside, 0.0);
    }
    if fighter.position.y < arena.ceiling {
        (fighter.position.y, fighter.velocity.y) = (arena.ceiling, 0.0);
    }
    let free = fighter.act == Act::Free;
    let hauled_down = (is_flying || fighter.aiming.line.is_some()) && fighter.velocity.y > 0.0;
    let dropping =
        hauled_down || free && !fighter.is_grounded() && fighter.inputs.input.held.contains(Action::Down);
    let surface = if dropping { arena.floor() } else { arena.surface_below(fighter.position.x, from_y) };
    fighter.footing = if fighter.velocity.y >= 0.0 && fighter.position.y >= surface.y {
        (fighter.position.y, fighter.velocity.y) = (surface.y, 0.0);
        Footing::Ground
    } else {
        let clings = |wall: &Facing| free && fighter.inputs.input.lean() * wall.sign() > 0.0;
        wall_beside(fighter, arena, width, 0.0).filter(clings).map_or(Footing::Air, Footing::Wall)
    };
    is_stopped && from_x != inside
}

pub fn inside_walls(x: f32, arena: &Arena, width: f32) -> f32 {
    x.clamp(width / 2.0, arena.width - width / 2.0)
}

fn wall_beside(fighter: &Fighter, arena: &Arena, width: f32, reach: f32) -> Option<Facing> {
    let nearest = width / 2.0 + reach;
    let x = fighter.position.x;
    (x <= nearest).then_some(Facing::Left).or((x >= arena.width - nearest).then_some(Facing::Right))
}
