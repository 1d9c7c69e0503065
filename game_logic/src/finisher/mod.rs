//! Finishers: how each kill ends, chosen by its context, and what is left on the deck.

mod choice;
mod cut;
mod perform;
mod picture;
mod remains;

pub use perform::{approach, deliver, target, try_perform};
pub use picture::draw_remains;
pub use remains::{begin_tick, can_show, settle};

use crate::combat::{Means, Strike};
use crate::world::World;
use choice::Context;
use paperwick_api::event::Event;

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
            };
            choice::choose(world, &context).unwrap_or_default()
        }
    };
    choice::remember(world, kind);
    world.fight.tally.finishers[kind as usize] += 1;
    world.emit(Event::Finisher { id: world.fight.fighters[index].id, kind });
    strike.cue(world, world.content.finishers.kinds[&kind].cue, index);
    let cut = cut::line(world, index, strike);
    remains::leave(world, index, kind, strike.way, cut);
}
