//! Finishers: how each kill ends, chosen by its context.

mod choice;
mod perform;
#[cfg(test)]
mod tests;

use choice::Context;
use paperwick_api::event::Event;
use paperwick_api::id::FinisherId;
use paperwick_query::report::{Blade, Kill};
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::Fighter;
pub use perform::{approach, deliver, target, try_perform};

use crate::tally;

/// Ends a fighter that `strike` has killed.
pub fn finish(world: &mut World, index: usize, strike: &Strike) {
    let kind = match strike.means {
        Means::Finisher(kind, _) => kind,
        _ => {
            let attacker = strike.attacker_in_reach(world).map(|attacker| &world.fight.fighters[attacker]);
            let context = Context {
                style: Some(strike.blow.style),
                heavy: strike.blow.heavy,
                airborne: attacker.is_some_and(|attacker| !attacker.is_grounded()),
                near_wall: choice::is_near_wall(world, index, strike.way),
                killer: world.fight.index_of(strike.by),
                victim: index,
            };
            choice::choose(world, &context).unwrap_or_default()
        }
    };
    let (name, ending) = world.content.finishers.get(kind);
    let kind = FinisherId::named(name);
    choice::remember(world, kind);
    tally::finished(&mut world.fight.tally, kind);
    world.emit(Event::Finisher { id: world.fight.fighters[index].id, kind: *name });
    strike.cue(world, ending.cue, index);
    let victim = &world.fight.fighters[index];
    let blade = strike.attacker_in_reach(world).and_then(|attacker| {
        let (Means::Move { of, .. } | Means::Finisher(_, of)) = strike.means else { return None };
        let Fighter { tier, position, facing, .. } = world.fight.fighters[attacker];
        Some(Blade { rig: world.kind(attacker).look(tier).rig, action: of, feet: position, facing })
    });
    world.report.kills.push(Kill {
        id: victim.id,
        kind: victim.kind,
        tier: victim.tier,
        elite: victim.elite,
        feet: victim.position,
        finisher: kind,
        way: strike.way,
        means: strike.means,
        blade,
    });
}
