//! Being caught in a net, and tearing free of it.

use paperwick_api::time::Ticks;
use paperwick_query::strike::Strike;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Stun};

use super::note;

pub(super) fn catch(world: &mut World, index: usize, strike: &Strike) {
    if strike.blow.snares.is_zero() {
        return;
    }
    world.fight.fighters[index].act =
        Act::Stun { why: Stun::Snared, age: Ticks::ZERO, length: strike.blow.snares };
    note(world, index, "snare");
}

/// Any fresh press tears at the net. It also falls away by itself, so nobody has to mash.
pub(super) fn struggle(world: &mut World, index: usize) {
    let (rules, fighter) = (&world.content.rules.guttered, &mut world.fight.fighters[index]);
    let Act::Stun { why: Stun::Snared, age, length } = &mut fighter.act else { return };
    let tears = !fighter.inputs.input.pressed.is_empty();
    if tears {
        *age += rules.struggle;
    }
    let cue = if *age + Ticks(1) >= *length {
        // The presses that tore the net must not go on to swing the sword.
        (fighter.act, fighter.inputs.buffer) = (Act::Free, Default::default());
        note(world, index, "escape");
        rules.escape_cue
    } else {
        rules.struggle_cue.filter(|_| tears)
    };
    if let Some(cue) = cue {
        world.cue(cue, index);
    }
}
