//! Aiming a charge, and firing along that aim.

use paperwick_api::event::Event;
use paperwick_api::id::ProjectileId;
use paperwick_api::input::Action;
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::Aim;
use paperwick_query::abilities;
use paperwick_query::boxes::hurt_box;
use paperwick_query::world::{World, nearest, seen_foes};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter};

use super::projectiles;

/// An aim that is nearer to upright than this leaves the archer facing as it was.
const UPRIGHT: f32 = 0.12;

/// Does nothing for a fighter that has no `aim`.
pub fn take(world: &mut World, index: usize) {
    let archer = &world.fight.fighters[index];
    let Some(rules) = &world.kind(index).aim else { return };
    let aim = aim(world.fight, world.content, archer, rules);
    let archer = &mut world.fight.fighters[index];
    archer.aiming.way = aim;
    archer.facing = Facing::of(aim.x).filter(|_| aim.x.abs() > UPRIGHT).unwrap_or(archer.facing);
}

/// A stick or a mouse is followed, with a little help. Keys get the nearest foe, by choice one ahead.
fn aim(fight: &Fight, content: &Content, archer: &Fighter, rules: &Aim) -> Vec2 {
    let (from, ahead) =
        (abilities::ahead(archer.position, archer.facing, rules.from), vec2(archer.facing.sign(), 0.0));
    let towards = |foe: &Fighter| (hurt_box(foe, content).centre() - from).normalize_or(ahead);
    let marks = || {
        let foes = seen_foes(fight, archer.team).map(|(_, foe)| foe);
        foes.filter(|foe| foe.is_in_play() && foe.position.distance(archer.position) <= rules.range)
    };
    match archer.inputs.input.aimed() {
        Some(aim) => marks()
            .map(towards)
            .filter(|way| way.dot(aim) >= alignment(rules.assist))
            .max_by(|a, b| a.dot(aim).total_cmp(&b.dot(aim)))
            .unwrap_or(aim),
        None if archer.inputs.input.held.contains(Action::Down) => Vec2::Y,
        None => nearest(marks().filter(|foe| archer.faces(foe.position.x)), archer.position)
            .or_else(|| nearest(marks(), archer.position))
            .map_or(ahead, towards),
    }
}

pub fn fire(world: &mut World, index: usize, kind: ProjectileId) {
    let Some(rules) = &world.kind(index).aim else { return };
    let archer = &world.fight.fighters[index];
    let (id, aim) = (archer.id, abilities::aim(archer));
    let mouth = abilities::ahead(archer.position, archer.facing, rules.from) + aim * rules.arm;
    projectiles::launch(world, index, kind, mouth, aim);
    let shot = &world.content.projectiles[kind];
    if let Some(cue) = shot.opening_cue {
        let moment = world.cue(cue, index);
        (moment.at, moment.direction) = (mouth, aim);
    }
    if shot.pierces {
        world.emit(Event::Mechanic { id, name: Name::from("pierce").unwrap_or_default() });
    }
}

/// The cosine of an angle in degrees: two unit vectors are within it if their dot product is at least this.
pub(super) fn alignment(degrees: f32) -> f32 {
    libm::cosf(degrees.to_radians())
}
