//! Cricket's mechanic: a bow that is aimed, drawn and loosed, and kicks hard enough to jump by.

use paperwick_api::id::ProjectileId;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::Bow;
use paperwick_query::boxes::hurt_box;
pub use paperwick_query::mechanics::bow::{pivot, rules};
use paperwick_query::world::{World, nearest, seen_foes};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter, Footing};

use crate::combat::projectiles;

/// An aim that is nearer to upright than this leaves the archer facing as it was.
const UPRIGHT: f32 = 0.12;

pub(super) fn take_aim(world: &mut World, index: usize) {
    let archer = &world.fight.fighters[index];
    let Some(bow) = rules(archer, world.content) else { return };
    let aim = aim(world.fight, world.content, archer, bow);
    let archer = &mut world.fight.fighters[index];
    archer.mechanic_state.aim = aim;
    archer.facing = Facing::of(aim.x).filter(|_| aim.x.abs() > UPRIGHT).unwrap_or(archer.facing);
}

/// A stick or a mouse is followed, with a little help. Keys get the nearest foe, by choice one ahead.
fn aim(fight: &Fight, content: &Content, archer: &Fighter, bow: &Bow) -> Vec2 {
    let (from, ahead) = (pivot(archer.position, archer.facing, bow), vec2(archer.facing.sign(), 0.0));
    let towards = |foe: &Fighter| (hurt_box(foe, content).centre() - from).normalize_or(ahead);
    let marks = || {
        let foes = seen_foes(fight, archer.team).map(|(_, foe)| foe);
        foes.filter(|foe| foe.is_in_play() && foe.position.distance(archer.position) <= bow.range)
    };
    match archer.inputs.input.aimed() {
        Some(aim) => marks()
            .map(towards)
            .filter(|way| way.dot(aim) >= super::alignment(bow.assist))
            .max_by(|a, b| a.dot(aim).total_cmp(&b.dot(aim)))
            .unwrap_or(aim),
        None if archer.inputs.input.held.contains(Action::Down) => Vec2::Y,
        None => nearest(marks().filter(|foe| archer.faces(foe.position.x)), archer.position)
            .or_else(|| nearest(marks(), archer.position))
            .map_or(ahead, towards),
    }
}

/// Shoots along the aim, and throws the archer the other way.
pub fn loose(world: &mut World, index: usize, kind: ProjectileId, recoil: f32) {
    let archer = &mut world.fight.fighters[index];
    let Some(bow) = rules(archer, world.content) else { return };
    let aim = archer.mechanic_state.aim.normalize_or(vec2(archer.facing.sign(), 0.0));
    let kick = -aim * bow.recoil * recoil - Vec2::Y * bow.lift;
    archer.velocity.x = kick.x;
    // Without a limit, a bow aimed downwards would be a way to fly.
    if archer.mechanic_state.recoils < bow.recoils && kick.y < 0.0 {
        (archer.velocity.y, archer.footing, archer.locomotion.jumping) = (kick.y, Footing::Air, false);
        (archer.mechanic_state.recoils, archer.timers.coyote) =
            (archer.mechanic_state.recoils + 1, Ticks::ZERO);
    }
    archer.timers.steering_lock = bow.recoil_lock.scaled(aim.x.abs());
    let mouth = pivot(archer.position, archer.facing, bow) + aim * bow.arm;
    projectiles::launch(world, index, kind, mouth, aim);
    let shot = &world.content.projectiles[kind];
    if let Some(cue) = shot.opening_cue {
        let moment = world.cue(cue, index);
        (moment.at, moment.direction) = (mouth, aim);
    }
    if shot.pierces {
        super::announce(world, index, "pierce");
    }
}

/// The fastest that a drawing archer falls.
pub fn glide(fighter: &Fighter, content: &Content) -> Option<f32> {
    let bow = rules(fighter, content).filter(|bow| fighter.mechanic_state.recoils < bow.recoils)?;
    super::charge(fighter, content).map(|_| bow.glide)
}
