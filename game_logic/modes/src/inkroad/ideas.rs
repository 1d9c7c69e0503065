//! Plays a battle's idea.

use paperwick_api::id::FighterId;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::inkroad::Variation;
pub use paperwick_query::modes::inkroad::ideas::{
    allows_guards, briefing, favoured, has_come, idea, progress, variation,
};
use paperwick_query::world::World;
use paperwick_state::fighter::Act;
use paperwick_state::inkroad::{Battle, Leg, Offer, Purpose, Road, Veil};

use super::pace;

/// At the fighter with this index.
fn cue(world: &mut World, road: &Road, index: usize) {
    if let Some(cue) = idea(&road.journey, world.content).and_then(|idea| idea.cue) {
        world.cue(cue, index);
    }
}

/// What the idea does by itself, each tick while there are foes.
pub(super) fn step(world: &mut World, road: &mut Road, battle: &mut Battle) {
    match variation(&road.journey, world.content) {
        Some(Variation::Mending(share)) if !world.fight.held => {
            let share = share * TICK / pace::scales(road, world.fight.difficulty, world.content).1;
            let left_alone = battle.foes.iter().filter(|foe| Some(foe.id) != battle.marked);
            for foe in left_alone {
                let Some(index) = world.fight.index_of(foe.id) else { continue };
                let health = &mut world.fight.fighters[index].health;
                health.add(health.most * share);
            }
        }
        Some(Variation::Curtain(length)) => {
            for offer in road.slate.offers.iter_mut().filter(|it| matches!(it.purpose, Purpose::Attack(_))) {
                let is_covered = has_come(road.age, length) == offer.station.is_multiple_of(2);
                if matches!(offer.veil, Veil::None | Veil::Covered) {
                    offer.veil = if is_covered && offer.written == 0 { Veil::Covered } else { Veil::None };
                }
            }
            cue_each(world, road, length);
        }
        Some(Variation::Tide(length)) => cue_each(world, road, length),
        Some(Variation::Mark(_)) if battle.foes.iter().all(|foe| Some(foe.id) != battle.marked) => {
            battle.marked = battle.foes.first().map(|foe| foe.id);
        }
        _ => {}
    }
}

fn cue_each(world: &mut World, road: &Road, length: Ticks) {
    if road.age.0.is_multiple_of(length.0) {
        cue(world, road, 0);
    }
}

/// How far a waiting foe's timer runs in this tick.
pub(super) fn timer_speed(world: &World, road: &Road) -> Ticks {
    match variation(&road.journey, world.content) {
        Some(Variation::Tide(length)) => Ticks(if has_come(road.age, length) { 2 } else { 0 }),
        _ => Ticks(1),
    }
}

/// Answers a word that was written against `foe`, and gives what multiplies its cut.
pub(super) fn answer(world: &mut World, road: &mut Road, offer: &Offer, foe: FighterId) -> f32 {
    let (Some(variation), Leg::Battle(battle)) = (variation(&road.journey, world.content), &mut road.leg)
    else {
        return 1.0;
    };
    let is_favoured = favoured(Some(variation), battle) == Some(foe);
    let place = battle.foes.iter().position(|it| it.id == foe);
    let (gain, takes_effect) = match (variation, place) {
        (Variation::Clean(gain), _) if offer.slips == 0 => (gain, true),
        (Variation::Dye(_) | Variation::Washed, _) => (1.0, true),
        (Variation::Queue(share), Some(_)) if !is_favoured => (share, true),
        (Variation::Mending(_), _) => (1.0, battle.marked.replace(foe) != Some(foe)),
        (Variation::Mark(gain), Some(place)) if is_favoured => {
            battle.marked = Some(battle.foes[(place + 1) % battle.foes.len()].id);
            (gain, true)
        }
        (Variation::Rewind(share), Some(place)) if !battle.foes[place].is_striking => {
            let foe = &mut battle.foes[place];
            foe.timer = (foe.timer + foe.timer_length.scaled(share)).min(foe.timer_length);
            (1.0, true)
        }
        _ => (1.0, false),
    };
    if takes_effect {
        cue(world, road, world.fight.index_of(foe).unwrap_or(0));
    }
    gain
}

/// Those on whom `foe` comes down if a cut has just felled it, and the damage to each.
pub(super) fn toppled_on(world: &mut World, road: &Road, foe: FighterId) -> Vec<(FighterId, f32)> {
    let (Some(Variation::Topple(share)), Leg::Battle(battle)) =
        (variation(&road.journey, world.content), &road.leg)
    else {
        return Vec::new();
    };
    let fallen = world.fight.index_of(foe).filter(|&index| !world.fight.fighters[index].is_standing());
    let Some((index, fallen)) = fallen.zip(battle.foes.iter().find(|it| it.id == foe)) else {
        return Vec::new();
    };
    cue(world, road, index);
    let damage = world.fight.fighters[index].health.most * share;
    battle
        .foes
        .iter()
        .filter(|it| it.station.abs_diff(fallen.station) == 1)
        .map(|it| (it.id, damage))
        .collect()
}

/// The float has written its way through, and those that still stand give way.
pub(super) fn give_way(world: &mut World, road: &Road, battle: &mut Battle) {
    for foe in battle.foes.drain(..) {
        let Some(index) = world.fight.index_of(foe.id) else { continue };
        if world.fight.fighters[index].active_move().is_some() {
            world.fight.fighters[index].act = Act::Free;
        }
    }
    cue(world, road, 0);
}
