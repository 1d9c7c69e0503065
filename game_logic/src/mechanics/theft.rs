//! The other half of Magpie's mechanic: what he parries, he keeps for his next strike.

use paperwick_query::cues;
use paperwick_query::strike::Strike;
use paperwick_query::world::World;

use super::hook;

pub fn steal(world: &mut World, index: usize, parried: &Strike) {
    let thief = &mut world.fight.fighters[index];
    if let Some(rules) = hook::rules(thief, world.content) {
        thief.mechanic_state.stolen =
            (thief.mechanic_state.stolen + parried.blow.damage).min(rules.most_stolen);
        super::announce(world, index, "steal");
        world.cue(cues::STEAL, index);
    }
}

/// Adds what a fighter has stolen to a blow of its own that is about to land.
pub fn spend(world: &mut World, index: usize, strike: &mut Strike) {
    let stolen = std::mem::take(&mut world.fight.fighters[index].mechanic_state.stolen);
    if stolen > 0.0 {
        strike.blow.damage += stolen;
        strike.blow.cue = cues::HIT_STOLEN;
        super::announce(world, index, "spend_stolen");
    }
}
