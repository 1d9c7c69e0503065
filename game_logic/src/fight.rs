//! One tick of a match.

use paperwick_api::event::Role;
use paperwick_content::schema::Trigger;
use paperwick_query::world::World;
use paperwick_query::{modes, open};

use crate::{camera, combat, director, enemies, enemy_ai, flow, ninjutsu, open_rules, tally};

pub fn step(world: &mut World) {
    let mode = world.modes;
    let rank_before = flow::rank(world.fight.hero(), world.content);
    (world.ai.think)(world);
    begin_tick(world);
    (mode.before_input)(world);
    combat::read_players(world);
    (mode.after_input)(world);

    // These clocks run through hit-stop, so that the times in the rules are times by the clock.
    director::step(world);
    flow::drain(world);
    ninjutsu::cool_down(world);
    open_rules::by_the_clock(world);

    if !world.fight.held {
        enemy_ai::think(world);
        (mode.restrain)(world);
        combat::act(world);
        open_rules::of_each(world, Trigger::BeforeBlows);
        enemies::boss::ease_gloom(world);
        if !(mode.strike)(world) {
            combat::keep_apart(world);
            combat::strike(world);
        }
        combat::fly_projectiles(world);
        combat::line::advance(world);
        open_rules::of_each(world, Trigger::AfterBlows);
        open_rules::after_moving(world);

        camera::follow(world);
    }

    open_rules::of_buttons(world);
    (mode.step)(world);
    director::reclaim_tokens(world);
    flow::announce_rank(world, rank_before);
    tally::sample(world.fight);
    end_tick(world);
}

/// Notes where everything was, for interpolation, and what hit-stop holds during this tick.
fn begin_tick(world: &mut World) {
    if world.fight.tick.is_zero() {
        (0..world.fight.fighters.len()).for_each(|index| director::announce(world, index));
    }
    world.report.agenda = Default::default();
    let fight = &mut *world.fight;
    fight.held = !fight.freeze.is_zero() || open::fold(fight, world.content).is_some();
    fight.freeze.count_down();
    (fight.camera.previous, fight.camera.previous_wide) = (fight.camera.centre, fight.camera.wide);
    for fighter in &mut fight.fighters {
        (fighter.previous, fighter.flash) = (fighter.position, false);
        fighter.held = fight.held || !fighter.freeze.is_zero();
        fighter.freeze.count_down();
        fighter.aiming.line.iter_mut().for_each(|line| line.previous = line.hook);
    }
    fight.projectiles.iter_mut().for_each(|shot| shot.previous = shot.position);
    fight.hazards.iter_mut().for_each(|placed| placed.previous = placed.at);
}

fn end_tick(world: &mut World) {
    let fight = &mut *world.fight;
    fight.fighters.retain(|fighter| fighter.is_standing() || fighter.role == Role::Player);
    fight.tick.advance();
    if !fight.over && modes::has_ended(fight, world.content) {
        fight.over = true;
        world.emit(modes::end_event(world.fight));
    }
}
