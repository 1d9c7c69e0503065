//! Crease: the whole picture folds through every foe, and opens cut. The world is held meanwhile.

use paperwick_api::event::Art;
use paperwick_api::vec2;
use paperwick_query::boxes::hurt_box;
use paperwick_query::cues;
use paperwick_query::strike::Strike;
use paperwick_query::world::World;
use paperwick_state::arts::Cast;
use paperwick_state::fighter::Facing;

use super::strike_of;
use crate::combat::harm;

pub fn advance(world: &mut World) {
    let rules = &world.content.arts.crease;
    let Some(cast) = &mut world.fight.arts.crease else { return };
    cast.age.advance();
    let cast = *cast;
    if cast.age == rules.fold {
        cut(world, &cast);
    }
    if cast.age >= rules.fold + rules.unfold {
        world.fight.arts.crease = world.fight.arts.next_crease.take();
    }
}

/// Nothing on screen escapes a fold in the screen itself: no guard, dodge or arrival.
fn cut(world: &mut World, cast: &Cast) {
    world.cue_at(cues::CREASE_CUT, cast.from, vec2(cast.facing.sign(), 0.0)).by = Some(cast.caster);
    for index in 0..world.fight.fighters.len() {
        let foe = &world.fight.fighters[index];
        let body = hurt_box(foe, world.content);
        let on_screen = world.fight.camera.shows(foe.position.x, (body.min.x - body.max.x) / 2.0);
        if foe.team != cast.team && foe.is_standing() && on_screen {
            let way = Facing::of(foe.position.x - cast.from.x).unwrap_or(cast.facing);
            let strike = strike_of(world, Art::Crease, cast, world.content.arts.crease.blow, body.centre());
            harm::land(world, index, &Strike { way, ..strike });
        }
    }
}
