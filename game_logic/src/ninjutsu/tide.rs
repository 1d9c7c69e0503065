//! Indigo Tide: a growing wave of dye crosses the screen, and soaked paper keeps weakening.

use paperwick_api::Name;
use paperwick_api::event::Art;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::schema::Blow;
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::cues;
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::World;
use paperwick_state::arts::{Cast, Drenching, Tide};
use paperwick_state::fighter::Soak;

use super::strike_of;
use crate::combat::{harm, meet};

pub fn release(world: &mut World, cast: Cast) {
    world.fight.arts.tides.push(Tide { cast, position: cast.from, previous: cast.from, ..Tide::default() });
}

pub fn advance(world: &mut World) {
    let (rules, arena) = (&world.content.arts.indigo_tide, world.arena());
    let mut tides = std::mem::take(&mut world.fight.arts.tides);
    tides.retain_mut(|tide| {
        tide.cast.age.advance();
        let step = rules.speed * TICK;
        tide.position.x = (tide.position.x + tide.cast.facing.sign() * step).clamp(0.0, arena.width);
        // Cast from a platform or from the air, it pours down to whatever is below.
        tide.position.y =
            (tide.position.y + step).min(arena.surface_below(tide.position.x, tide.position.y).y);
        (0..world.fight.fighters.len()).for_each(|index| wash_over(world, tide, index));
        tide.cast.age < rules.life.ticks()
    });
    world.fight.arts.tides = tides;
}

fn wash_over(world: &mut World, tide: &mut Tide, index: usize) {
    let (rules, foe, age) = (&world.content.arts.indigo_tide, &world.fight.fighters[index], tide.cast.age);
    let (wave, body) = (
        Rect::standing(tide.position, rules.width, rules.height_at(age.0 as f32)),
        hurt_box(foe, world.content),
    );
    let earlier = tide.struck.iter().position(|drenching| drenching.who == foe.id);
    let is_due = match earlier.map(|place| tide.struck[place]) {
        Some(drenching) => drenching.hits < rules.hits && age - drenching.latest >= rules.apart.ticks(),
        None => rules.hits > 0,
    };
    if foe.team == tide.cast.team || !is_due || !wave.overlaps(body) {
        return;
    }
    let who = foe.id;
    let strike = strike_of(world, Art::IndigoTide, &tide.cast, rules.blow, wave.intersection(body).centre());
    if meet(world, index, &strike) != Outcome::Landed {
        return;
    }
    match earlier.map(|place| &mut tide.struck[place]) {
        Some(drenching) => (drenching.hits, drenching.latest) = (drenching.hits + 1, age),
        None => tide.struck.push(Drenching { who, hits: 1, latest: age }),
    }
    // A second hit lengthens the soaking and keeps its rhythm.
    let foe = &mut world.fight.fighters[index];
    let age = foe.soak.map_or(Ticks::ZERO, |soak| soak.age);
    foe.soak =
        foe.is_standing().then_some(Soak { by: tide.cast.caster, age, left: rules.soak_lasts.ticks() });
}

pub fn soak(world: &mut World) {
    let rules = &world.content.arts.indigo_tide;
    for index in 0..world.fight.fighters.len() {
        let fighter = &mut world.fight.fighters[index];
        let Some(soak) = &mut fighter.soak else { continue };
        soak.age.advance();
        soak.left.count_down();
        let Soak { by, age, left } = *soak;
        if left.is_zero() {
            fighter.soak = None;
        }
        if age.0.is_multiple_of(rules.soak_every.ticks().0) {
            let cast = Cast { caster: by, facing: fighter.facing.opposite(), ..Cast::default() };
            let blow = Blow { damage: rules.soak_damage, cue: cues::SOAK, ..rules.blow };
            let at = hurt_box(fighter, world.content).centre();
            let source = Name::from("soak").unwrap_or_default();
            let strike =
                Strike { source, means: Means::Soak, ..strike_of(world, Art::IndigoTide, &cast, blow, at) };
            harm::land(world, index, &strike);
        }
    }
}
