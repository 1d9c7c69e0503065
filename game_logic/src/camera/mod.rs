//! Where the camera points. It is part of the rules because attacks and Crease go by what is on screen.

mod group;

use group::Group;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::world::World;
use paperwick_state::fight::{Camera, Fight};

pub fn follow(world: &mut World) {
    if let Some(group) = Group::of(world.fight, world.content) {
        world.fight.camera = group.follow(world.fight.camera);
        return;
    }
    world.fight.camera.wide *= 1.0 - world.content.modes.group_camera.close_in;
    let wanted = wanted_centre(world.fight, world.content);
    if let Some(x) = paperwick_query::modes::inkroad::camera_aim(world.fight, world.content) {
        let x = x.max(VIEW.x / 2.0 - world.content.rules.camera.past_walls);
        let centre = &mut world.fight.camera.centre;
        return *centre = centre.lerp(vec2(x, VIEW.y / 2.0), world.content.rules.camera.follow);
    }
    let eased = world.fight.camera.centre.lerp(wanted, world.content.rules.camera.follow);
    world.fight.camera.centre = confine(eased, world.fight, world.content);
}

pub fn cut_to_hero(fight: &mut Fight, content: &Content) {
    let (centre, wide) = match Group::of(fight, content) {
        Some(group) => group.wanted(),
        None => (confine(wanted_centre(fight, content), fight, content), 0.0),
    };
    fight.camera = Camera { centre, previous: centre, wide, previous_wide: wide };
}

fn wanted_centre(fight: &Fight, content: &Content) -> Vec2 {
    let (rules, hero) = (&content.rules.camera, fight.hero());
    // Leading by speed, not by facing, keeps the picture still while the player turns to parry.
    let pace = (hero.velocity.x / content.kinds[hero.kind].movement.run).clamp(-1.5, 1.5);
    let pull = fight.boss().map_or(0.0, |boss| (boss.position.x - hero.position.x) * rules.boss_pull);
    vec2(
        hero.position.x + pace * rules.lead + pull,
        VIEW.y / 2.0 + (hero.position.y - rules.headroom).min(0.0),
    )
}

fn confine(centre: Vec2, fight: &Fight, content: &Content) -> Vec2 {
    let (rules, hero) = (&content.rules.camera, fight.hero().position);
    let slack = VIEW.x / 2.0 - rules.keep_inside;
    let inset = VIEW.x / 2.0 - rules.past_walls;
    let x = centre
        .x
        .clamp(hero.x - slack, hero.x + slack)
        .clamp(inset, content.arenas[fight.arena].width - inset);
    vec2(x, centre.y)
}
