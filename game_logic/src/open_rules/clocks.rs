//! The triggers that come of time passing, and of things coming to touch. Hit-stop holds them all.

use paperwick_api::Vec2;
use paperwick_api::input::Action;
use paperwick_content::schema::Trigger;
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::fighter::Act;
use paperwick_state::open::Placed;

use super::marks;
use super::raise::{of_fighter, of_mark, of_projectile, own, plain, queue};

/// Bodies are kept apart, so they touch when they are within this of their elbow room.
const NEAR: f32 = 4.0;

pub fn run_clocks(world: &mut World) {
    if !open::are_on(world.fight, world.content) {
        return;
    }
    for index in 0..world.fight.fighters.len() {
        // A press counts in hit-stop too, as it would be gone afterwards.
        if world.fight.fighters[index].is_standing() {
            let pressed = world.fight.fighters[index].inputs.input.pressed;
            pressed
                .iter()
                .filter(|&it| it != Action::Pause)
                .for_each(|it| of_fighter(world, index, Trigger::Press(it)));
            // One that is still climbing in could not be touched by its own Start.
            let fighter = &world.fight.fighters[index];
            if !fighter.held && !matches!(fighter.act, Act::Arrive { .. }) {
                age_fighter(world, index);
            }
        }
    }
    if !world.fight.held {
        age_shots(world);
        age_hazards(world);
    }
}

fn age_fighter(world: &mut World, index: usize) {
    for host in [Host::Everyone, Host::Kind(world.fight.fighters[index].kind)] {
        let fighter = &world.fight.fighters[index];
        let occasion = own(fighter, host, fighter.marks.age);
        if occasion.age.is_zero() {
            queue(world, occasion, Trigger::Start);
        }
        age_on_body(world, index, occasion);
    }
    world.fight.fighters[index].marks.age.advance();
    let fighter = &world.fight.fighters[index];
    if let Some(doing) = fighter.active_move() {
        touch_from_body(world, index, own(fighter, Host::Move(doing.of), doing.age));
    }
    for mark in world.fight.fighters[index].marks.statuses.clone() {
        age_on_body(world, index, of_mark(&world.fight.fighters[index], &mark));
    }
    marks::age(world, index);
}

fn age_on_body(world: &mut World, index: usize, mut occasion: Occasion) {
    touch_from_body(world, index, occasion);
    occasion.age.advance();
    queue(world, occasion, Trigger::Tick(occasion.age));
}

fn touch_from_body(world: &mut World, index: usize, occasion: Occasion) {
    let me = &world.fight.fighters[index];
    let (body, gap) =
        (hurt_box(me, world.content), Vec2::X * (world.content.rules.physics.elbow_room + NEAR));
    touch(
        world,
        occasion,
        Rect { min: body.min - gap, max: body.max + gap },
        me.position - me.previous,
        Some(index),
    );
}

/// Raises `Touch` for each fighter that `area` has come to overlap, by its own `step` or by theirs.
fn touch(world: &mut World, occasion: Occasion, area: Rect, step: Vec2, bearer: Option<usize>) {
    if !occasion.host.rules(world.content).iter().any(|rule| rule.on == Trigger::Touch) {
        return;
    }
    for index in (0..world.fight.fighters.len()).filter(|&index| Some(index) != bearer) {
        let other = &world.fight.fighters[index];
        let (body, closed) = (hurt_box(other, world.content), step - (other.position - other.previous));
        let was_touching =
            !occasion.age.is_zero() && Rect { min: area.min - closed, max: area.max - closed }.overlaps(body);
        if other.is_in_play() && area.overlaps(body) && !was_touching {
            queue(world, Occasion { other: Some(other.id), ..occasion }, Trigger::Touch);
        }
    }
}

fn age_shots(world: &mut World) {
    for index in 0..world.fight.projectiles.len() {
        let shot = world.fight.projectiles[index];
        if shot.waits.is_zero() && !shot.age.is_zero() {
            let (occasion, radius) = (of_projectile(&shot), world.content.projectiles[shot.kind].radius);
            touch(
                world,
                occasion,
                Rect { min: shot.position - radius, max: shot.position + radius },
                shot.position - shot.previous,
                None,
            );
            queue(world, occasion, Trigger::Tick(shot.age));
        }
    }
}

pub(super) fn of_hazard(placed: &Placed, number: Option<u32>) -> Occasion {
    plain(Host::Hazard(placed.hazard, number), placed.maker, placed.at, placed.facing, placed.age)
}

fn age_hazards(world: &mut World) {
    for place in 0..world.arena().hazards.len() + world.fight.hazards.len() {
        let Some((placed, number)) = open::hazards(world.fight, world.content).nth(place) else { break };
        let (hazard, mut occasion) = (&world.content.hazards[placed.hazard], of_hazard(&placed, number));
        if number.map_or(world.fight.hazard_clock, |_| placed.age).is_zero() {
            queue(world, occasion, Trigger::Start);
        }
        touch(world, occasion, Rect::of_area(&hazard.area, placed.at, placed.facing), Vec2::ZERO, None);
        occasion.age.advance();
        queue(world, occasion, Trigger::Tick(occasion.age));
        if number.is_some() && occasion.age >= hazard.lasts {
            queue(world, occasion, Trigger::End);
        }
    }
    world.fight.hazard_clock.advance();
    world.fight.hazards.retain_mut(|placed| {
        placed.age.advance();
        placed.age < world.content.hazards[placed.hazard].lasts
    });
}
