//! The five arts: who may cast what, and the clocks that they all share.

mod crease;
mod kitestring;
mod moth;
#[cfg(test)]
mod tests;
mod tide;

use paperwick_api::event::{Art, Event, Role};
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use paperwick_content::schema::{Blow, Trait};
use paperwick_query::cues;
pub use paperwick_query::ninjutsu::is_ready;
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::arts::Cast;
use paperwick_state::fighter::Fighter;
use strum::VariantArray;

use crate::combat::{face_as_steered, moves};
use crate::{flow, tally};

/// A press that comes too soon stays in the buffer, in case the cooldown is about to end.
pub fn try_cast(world: &mut World, index: usize, art: Art) -> bool {
    let casting = world.content.arts.casting(art);
    let fighter = &mut world.fight.fighters[index];
    if !is_ready(fighter, art, world.content) {
        return false;
    }
    fighter.timers.art_cooldowns[art as usize] = casting.cooldown.ticks();
    face_as_steered(fighter);
    let event = Event::Art { id: fighter.id, kind: art, flow: fighter.flow.level };
    let team = fighter.team;
    world.emit(event);
    if let Some(tally) = tally::of(world.fight, team) {
        tally.arts[art as usize] += 1;
    }
    if casting.spends_flow > 0.0 {
        flow::spend(world, index, casting.spends_flow);
    }
    moves::begin(world, index, casting.perform);
    true
}

/// Lets loose the art, on the first active tick of the move that casts it.
pub fn release(world: &mut World, index: usize, art: Art) {
    let &Fighter { id: caster, team, facing, position: from, .. } = &world.fight.fighters[index];
    let cast = Cast { caster, team, facing, from, age: Ticks::ZERO };
    match art {
        Art::Kitestring => {}
        Art::PowderMoth => moth::release(world, cast),
        Art::IndigoTide => tide::release(world, cast),
        Art::Crease if world.fight.arts.crease.is_some() => world.fight.arts.next_crease = Some(cast),
        Art::Crease => world.fight.arts.crease = Some(cast),
        // A shadow play is answered by another, which ends both.
        Art::Shadowplay if world.fight.arts.shadowplay.is_some_and(|playing| playing.team != team) => {
            world.fight.arts.shadowplay = None;
            world.cue(cues::SHADOWPLAY_END, index);
        }
        Art::Shadowplay => world.fight.arts.shadowplay = Some(cast),
    }
}

/// What goes by the clock, hit-stop or not.
pub fn run_clocks(world: &mut World) {
    cool_down(world);
    run_shadowplay(world);
    tide::soak(world);
    crease::advance(world);
}

/// What moves, and so is held by hit-stop.
pub fn advance(world: &mut World) {
    kitestring::advance(world);
    moth::advance(world);
    tide::advance(world);
}

/// Whether Shadowplay is on and this is a common enemy of its caster.
pub fn any_hit_kills(world: &World, victim: &Fighter) -> bool {
    let kind = &world.content.kinds[victim.kind];
    let is_common = kind.stances.is_empty() && !kind.has(Trait::Boss);
    is_common && world.fight.arts.shadowplay.is_some_and(|cast| cast.team != victim.team)
}

fn cool_down(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        if fighter.role != Role::Player || !fighter.is_standing() {
            continue;
        }
        let is_person = fighter.player().is_some();
        // Shadowplay's cooldown begins when it ends.
        let playing = world.fight.arts.shadowplay.is_some_and(|cast| cast.caster == fighter.id);
        for &art in Art::VARIANTS {
            let fighter = &mut world.fight.fighters[index];
            let waits = playing && art == Art::Shadowplay;
            let came_back = !waits && fighter.timers.art_cooldowns[art as usize].count_down();
            if is_person && came_back {
                world.cue(cues::ART_READY, index);
            } else if is_person
                && fighter.inputs.input.pressed.contains(art.action())
                && !is_ready(fighter, art, world.content)
            {
                world.cue(cues::ART_REFUSED, index);
            }
        }
    }
}

fn run_shadowplay(world: &mut World) {
    let Some(cast) = &mut world.fight.arts.shadowplay else { return };
    cast.age.advance();
    if cast.age >= world.content.arts.shadowplay.lasts.ticks() {
        let caster = cast.caster;
        world.fight.arts.shadowplay = None;
        world.cue(cues::SHADOWPLAY_END, world.fight.index_of(caster).unwrap_or(0));
    }
}

/// An art's blow, as it reaches one fighter.
fn strike_of(world: &World, art: Art, cast: &Cast, blow: Blow, at: Vec2) -> Strike {
    Strike {
        by: cast.caster,
        by_kind: world.fight.fighter(cast.caster).map(|caster| caster.kind).unwrap_or_default(),
        source: Name::from(art.into()).unwrap_or_default(),
        means: Means::Art(art),
        blow,
        id: None,
        way: cast.facing,
        at,
    }
}
