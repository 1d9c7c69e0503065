//! Kitestring: a kite snatches the caster through a line of foes, and the string binds them.

use paperwick_api::event::Art;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Blow, MoveEffect, Phase};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::strike::{Outcome, Strike};
use paperwick_query::world::{World, foes};
use paperwick_state::arts::Cast;
use paperwick_state::fighter::{Act, Stun};

use super::strike_of;
use crate::combat::meet;

pub fn advance(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let caster = &world.fight.fighters[index];
        let flying = current_move(caster, world.content).is_some_and(|(action, phase)| {
            phase == Phase::Active && action.deed == Some(MoveEffect::Cast(Art::Kitestring))
        });
        if flying && !caster.held {
            snare_next(world, index);
        }
    }
}

/// One foe a tick, the nearest first, so that the damage falls in the order that they stand.
fn snare_next(world: &mut World, index: usize) {
    let (rules, caster) = (&world.content.arts.kitestring, &world.fight.fighters[index]);
    let Some(&flight) = caster.active_move() else { return };
    let mut swept = hurt_box(caster, world.content);
    (swept.min.x, swept.max.x) = (swept.min.x.min(flight.from.x), swept.max.x.max(flight.from.x));
    let cast = Cast { caster: caster.id, team: caster.team, facing: caster.facing, ..Cast::default() };
    // The string trails a little way behind, to catch a foe that shared a tick with another.
    let trail = (caster.position.x - cast.facing.sign() * rules.trail, cast.facing.sign());
    let caught = foes(world.fight, cast.team)
        .filter(|(_, foe)| !foe.met.contains(&flight.blow) && foe.is_in_play())
        .filter(|(_, foe)| {
            hurt_box(foe, world.content).overlaps(swept) && (foe.position.x - trail.0) * trail.1 > 0.0
        })
        .min_by(|(_, a), (_, b)| (a.position.x * trail.1).total_cmp(&(b.position.x * trail.1)));
    let Some((victim, foe)) = caught else { return };

    let later = (flight.struck as usize)
        .checked_sub(1)
        .and_then(|nth| rules.later_damage.get(nth).or(rules.later_damage.last()));
    let blow = Blow { damage: later.copied().unwrap_or(rules.blow.damage), ..rules.blow };
    let at = hurt_box(foe, world.content).centre();
    let strike = Strike { id: Some(flight.blow), ..strike_of(world, Art::Kitestring, &cast, blow, at) };
    if meet(world, victim, &strike) != Outcome::Landed {
        return;
    }
    if let Act::Move(flight) = &mut world.fight.fighters[index].act {
        flight.struck += 1;
    }
    let kind = world.kind(victim);
    let foe = &mut world.fight.fighters[victim];
    // Being broken is the better opening, so the string does not take it away.
    if foe.is_standing() && !foe.is_broken() && crate::enemies::boss::takes_a_bind(foe, kind) {
        foe.act = Act::Stun { why: Stun::Bound, age: Ticks::ZERO, length: rules.bind.ticks() };
    }
}
