//! Hiding under the surface: in water where there is any, and else under the boards.

use paperwick_api::time::Ticks;
use paperwick_content::schema::{Phase, Style};
use paperwick_query::boxes::current_move;
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Stun};

use super::{keep_showing, note};

pub(super) fn dive_or_surface(world: &mut World, index: usize) {
    let Some(lurk) = world.kind(index).lurk else { return };
    let (ground, content) = (world.arena().ground, world.content);
    let fighter = &mut world.fight.fighters[index];
    if let Act::Stun { why: Stun::Deflected, length, .. } = &mut fighter.act {
        *length = lurk.stranded.max(*length);
    }
    let keeps_low = fighter.act == Act::Free
        || current_move(fighter, content)
            .is_some_and(|(action, phase)| action.motion.sunk && phase == Phase::Windup);
    let sunk = keeps_low && fighter.is_grounded() && fighter.position.y == ground;
    if sunk != std::mem::replace(&mut fighter.enemy_state.sunk, sunk) {
        fighter.enemy_state.sign = Ticks::ZERO;
        world.cue(lurk.splash, index);
        note(world, index, if sunk { "dive" } else { "surface" });
    }
    if sunk {
        keep_showing(world, index, lurk.wake);
    }
}

/// Whether a blow goes harmlessly over a fighter that is under the surface. It splashes if so.
pub fn passes_over(world: &mut World, index: usize, strike: &Strike) -> bool {
    let Some(lurk) = world.kind(index).lurk.filter(|_| world.fight.fighters[index].enemy_state.sunk) else {
        return false;
    };
    let goes_deep = strike.blow.heavy
        || matches!(strike.blow.style, Style::Sweep | Style::Plunge)
        || matches!(strike.means, Means::Art(_));
    if !goes_deep {
        world.cue(lurk.splash, index);
    }
    !goes_deep
}

/// One that is struck in hiding is thrown out of it, and lies stranded.
pub(super) fn flush(world: &mut World, index: usize) {
    let Some(lurk) = world.kind(index).lurk else { return };
    let fighter = &mut world.fight.fighters[index];
    if std::mem::take(&mut fighter.enemy_state.sunk) {
        fighter.act = Act::Stun { why: Stun::Deflected, age: Ticks::ZERO, length: lurk.stranded };
        world.cue(lurk.splash, index);
        note(world, index, "flushed");
    }
}
