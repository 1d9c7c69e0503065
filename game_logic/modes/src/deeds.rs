//! Counts what each of the five has done, for the results.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::FighterId;
use paperwick_query::world::World;
use paperwick_state::contest::Deeds;
use paperwick_state::fight::Fight;

pub fn note(world: &mut World) {
    for event in &world.report.events {
        match *event {
            Event::Damage { from, amount, .. } => credit(world.fight, from, |deeds| deeds.damage += amount),
            Event::Parry { id, .. } => credit(world.fight, id, |deeds| deeds.parries += 1),
            _ => {}
        }
    }
}

pub fn credit(fight: &mut Fight, id: FighterId, change: impl FnOnce(&mut Deeds)) {
    if let Some(index) = fight.index_of(id).filter(|&index| fight.fighters[index].role == Role::Player) {
        change(&mut fight.fighters[index].deeds);
    }
}
