//! Being drawn to whoever burns brightest: the more Flow, the bolder and the more open.

use paperwick_api::time::TICK;
use paperwick_content::schema::{Kind, Lure};
use paperwick_query::world::{World, quarry};
use paperwick_state::fighter::Fighter;

use super::{keep_showing, note};

pub(super) fn follow_flame(world: &mut World, index: usize) {
    let kind = world.kind(index);
    let Some(lure) = kind.lure else { return };
    let fighter = &world.fight.fighters[index];
    let flame =
        quarry(world.fight, fighter).map_or(0.0, |foe| foe.flow.level / world.content.rules.flow.most);
    let was_drawn = is_drawn(fighter, kind);
    let fighter = &mut world.fight.fighters[index];
    // It takes a second to go from cold to ardent, so that the change can be seen.
    fighter.enemy_state.ardour =
        flame.clamp(fighter.enemy_state.ardour - TICK, fighter.enemy_state.ardour + TICK);
    if is_drawn(fighter, kind) {
        keep_showing(world, index, lure.sign);
        if !was_drawn {
            note(world, index, "drawn");
        }
    }
}

pub fn is_drawn(fighter: &Fighter, kind: &Kind) -> bool {
    kind.lure.is_some_and(|lure| fighter.enemy_state.ardour >= lure.drawn_from)
}

/// How much of one of its lure's multipliers applies now. It is 1 for a kind with no lure.
pub fn sway(fighter: &Fighter, kind: &Kind, at_full_flow: impl Fn(&Lure) -> f32) -> f32 {
    kind.lure.as_ref().map_or(1.0, |lure| 1.0 + (at_full_flow(lure) - 1.0) * fighter.enemy_state.ardour)
}
