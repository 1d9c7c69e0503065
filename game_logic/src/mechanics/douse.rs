//! Minnow's mechanic: she puts her candle out and is lost, and the strike that relights her is critical.

use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Blow, Move, MoveEffect};
use paperwick_query::cues;
use paperwick_query::mechanics::douse::rules;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter};

pub fn put_out(world: &mut World, index: usize) {
    let fighter = &mut world.fight.fighters[index];
    if let Some(douse) = rules(fighter, world.content) {
        fighter.mechanic_state.doused = douse.lasts;
        super::announce(world, index, "douse");
    }
}

pub(super) fn burn_down(world: &mut World, index: usize) {
    let doused = &mut world.fight.fighters[index].mechanic_state.doused;
    if *doused == Ticks(1) {
        relight(world, index);
    } else {
        doused.count_down();
    }
}

/// Does nothing to a candle that is burning.
pub fn relight(world: &mut World, index: usize) {
    if !std::mem::take(&mut world.fight.fighters[index].mechanic_state.doused).is_zero() {
        super::begin_cooldown(world, index);
        world.cue(cues::DOUSE_END, index);
    }
}

/// A strike or an art that turns active gives her away. Only the strike is the better for it.
pub fn reveal(world: &mut World, index: usize, action: &Move) {
    let fighter = &mut world.fight.fighters[index];
    if fighter.is_hidden() && (action.is_attack() || matches!(action.deed, Some(MoveEffect::Cast(_)))) {
        if let Act::Move(active_move) = &mut fighter.act {
            active_move.critical = action.hit.is_some();
        }
        relight(world, index);
    }
}

/// The blow of the move that a fighter is in, made critical if that move relit it.
pub fn sharpened(blow: Blow, fighter: &Fighter, content: &Content) -> Blow {
    let is_critical = fighter.active_move().is_some_and(|active_move| active_move.critical);
    rules(fighter, content).filter(|_| is_critical).map_or(blow, |douse| Blow {
        damage: blow.damage * douse.critical,
        posture: blow.posture * douse.critical_posture,
        heavy: true,
        cue: cues::HIT_CRITICAL,
        ..blow
    })
}

/// Multiplies running.
pub fn pace(fighter: &Fighter, content: &Content) -> f32 {
    if fighter.is_hidden() { rules(fighter, content).map_or(1.0, |douse| douse.pace) } else { 1.0 }
}
