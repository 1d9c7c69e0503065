//! Places hazards, moves them, and ends them.

use paperwick_api::id::HazardId;
use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Arena, Hazard, Trigger};
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::fight::BlowId;
use paperwick_state::open::Placed;
use smallvec::SmallVec;

use super::raise::{of_host, plain};
use super::{clocks, is_there, places};

/// With this many placed, an effect makes no more.
const MOST_HAZARDS: usize = 48;

fn occasion(placed: &Placed, was_placed: bool) -> Occasion {
    let on =
        plain(Host::Hazard(placed.hazard, was_placed), placed.maker, placed.at, placed.facing, placed.age);
    Occasion { blow: BlowId(placed.number), ..on }
}

pub fn place(world: &mut World, by: &Occasion, hazard: HazardId, at: Vec2) {
    if world.fight.hazards.len() < MOST_HAZARDS {
        let kind = &world.content.hazards[hazard];
        let stands = kind.speed == 0.0 && kind.area.height > 0.0;
        let at = if stands { places::on_a_surface(world, at, 0.0) } else { at };
        let (number, maker, facing) = (world.next_blow().0, by.me, by.facing);
        let placed =
            Placed { hazard, number, maker, from: at, at, previous: at, facing, ..Placed::default() };
        world.fight.hazards.push(placed);
        of_host(world, occasion(&placed, true), Trigger::Start);
    }
}

pub fn end(world: &mut World, number: u32) {
    if let Some(place) = world.fight.hazards.iter().position(|it| it.number == number) {
        let placed = world.fight.hazards.remove(place);
        of_host(world, occasion(&placed, true), Trigger::End);
        world.fight.visits.retain(|visit| visit.number != number);
    }
}

fn numbers(world: &World, is_wanted: impl Fn(&Placed) -> bool) -> SmallVec<[u32; MOST_HAZARDS]> {
    world.fight.hazards.iter().filter(|it| is_wanted(it)).map(|it| it.number).collect()
}

pub fn dispel(world: &mut World, hazard: HazardId) {
    numbers(world, |it| it.hazard == hazard).into_iter().for_each(|number| end(world, number));
}

pub fn age_fixtures(world: &mut World) {
    let is_new = world.fight.hazard_clock.is_zero();
    world.fight.hazard_clock.advance();
    for place in 0..open::fixtures(world.fight, world.content).count() {
        let Some((placed, false)) = open::hazards(world.fight, world.content).nth(place) else { break };
        if is_new {
            of_host(world, occasion(&placed, false), Trigger::Start);
        }
        pass_a_tick(world, &placed, false);
    }
}

/// Those that go by the clock, or else the others.
pub fn age_placed(world: &mut World, by_the_clock: bool) {
    if world.fight.hazards.is_empty() {
        return;
    }
    let (content, arena) = (world.content, world.arena());
    let folding = open::fold(world.fight, content).map(|(placed, _)| placed.number);
    let is_due = |placed: &Placed| {
        let hazard = &content.hazards[placed.hazard];
        hazard.goes_by_the_clock() == by_the_clock
            && (hazard.folds.is_none() || folding == Some(placed.number))
    };
    for number in numbers(world, is_due) {
        let Some(placed) = world.fight.hazards.iter_mut().find(|it| it.number == number) else { continue };
        let hazard = &content.hazards[placed.hazard];
        placed.age.advance();
        placed.at = travelled(placed, hazard, arena);
        let placed = *placed;
        pass_a_tick(world, &placed, true);
        if placed.age >= hazard.lasts {
            end(world, number);
        }
    }
}

fn travelled(placed: &Placed, hazard: &Hazard, arena: &Arena) -> Vec2 {
    let sign = placed.facing.sign();
    if !hazard.pours {
        return placed.from + vec2(sign * hazard.speed * placed.age.seconds(), hazard.bob_at(placed.age));
    }
    let step = hazard.speed * TICK;
    let x = (placed.at.x + sign * step).clamp(0.0, arena.width);
    vec2(x, (placed.at.y + step.abs()).min(arena.surface_below(x, placed.at.y).y))
}

fn pass_a_tick(world: &mut World, placed: &Placed, was_placed: bool) {
    let (hazard, on) = (&world.content.hazards[placed.hazard], occasion(placed, was_placed));
    if hazard.rules.may_have(Trigger::Touch) {
        clocks::touch(world, on, open::area_of(placed, hazard), placed.at - placed.previous, None);
    }
    if is_there(world, &on) {
        of_host(world, on, Trigger::Tick(placed.age));
    }
}
