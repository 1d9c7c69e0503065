//! Powder Moth: a folded moth with a lit fuse flutters forward and bursts.

use paperwick_api::event::Art;
use paperwick_api::vec2;
use paperwick_content::schema::Blow;
use paperwick_query::boxes::hurt_box;
use paperwick_query::cues;
use paperwick_query::strike::Strike;
use paperwick_query::world::{World, foes};
use paperwick_state::arts::{Cast, Moth};
use paperwick_state::fighter::Facing;

use super::strike_of;
use crate::combat::meet;

pub fn release(world: &mut World, cast: Cast) {
    let from = cast.from + world.content.arts.powder_moth.from * vec2(cast.facing.sign(), 1.0);
    world.fight.arts.moths.push(Moth { cast: Cast { from, ..cast }, position: from, previous: from });
}

pub fn advance(world: &mut World) {
    let mut moths = std::mem::take(&mut world.fight.arts.moths);
    moths.retain_mut(|moth| {
        let bursts = flutter(world, moth);
        if bursts {
            burst(world, moth);
        }
        !bursts
    });
    world.fight.arts.moths = moths;
}

/// Says whether its time has come.
fn flutter(world: &World, moth: &mut Moth) -> bool {
    let rules = &world.content.arts.powder_moth;
    moth.cast.age.advance();
    let time = moth.cast.age.seconds();
    let flown = vec2(
        moth.cast.facing.sign() * rules.speed * time,
        rules.flutter * libm::sinf(rules.flutter_rate * time),
    );
    moth.position = moth.cast.from + flown;
    let mut near = foes(world.fight, moth.cast.team).filter(|(_, foe)| foe.is_in_play());
    moth.cast.age >= rules.fuse.ticks()
        || !(0.0..=world.arena().width).contains(&moth.position.x)
        || near.any(|(_, foe)| hurt_box(foe, world.content).distance_to(moth.position) <= rules.size)
}

/// The distance to a foe is to the nearest part of its body.
fn burst(world: &mut World, moth: &Moth) {
    let rules = &world.content.arts.powder_moth;
    world.cue_at(cues::POWDER_MOTH_BURST, moth.position, vec2(moth.cast.facing.sign(), 0.0)).by =
        Some(moth.cast.caster);
    for index in 0..world.fight.fighters.len() {
        let foe = &world.fight.fighters[index];
        let body = hurt_box(foe, world.content);
        let distance = body.distance_to(moth.position);
        if foe.team == moth.cast.team || distance > rules.radius {
            continue;
        }
        let damage = rules.blow.damage * (1.0 - distance / (rules.falloff * rules.radius)).max(0.0);
        let way = Facing::of(foe.position.x - moth.position.x).unwrap_or(moth.cast.facing);
        let strike =
            strike_of(world, Art::PowderMoth, &moth.cast, Blow { damage, ..rules.blow }, body.centre());
        meet(world, index, &Strike { way, ..strike });
    }
}
