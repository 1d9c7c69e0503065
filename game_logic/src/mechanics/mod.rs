//! What the mechanic button does for each of the five, and what follows from it.

pub mod bow;
pub mod charging;
pub mod douse;
pub mod heave;
pub mod hook;
mod stances;
pub mod theft;

pub use charging::charge;
pub use hook::hook_target;
use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_content::schema::Mechanic;
pub use paperwick_query::mechanics::{is_ready, of};
use paperwick_query::world::World;

use crate::combat::{face_as_steered, moves};

/// Answers a press of the button, and says whether it did.
pub fn press(world: &mut World, index: usize) -> bool {
    let Some(mechanic) = &world.kind(index).mechanic else { return stances::switch(world, index) };
    let fighter = &mut world.fight.fighters[index];
    if !is_ready(fighter, world.content) {
        return false;
    }
    face_as_steered(fighter);
    moves::begin(world, index, mechanic.perform());
    match mechanic {
        Mechanic::Bow(_) => bow::take_aim(world, index),
        Mechanic::Hook(_) => hook::take_aim(world, index),
        Mechanic::Douse(_) | Mechanic::Heave(_) => {}
    }
    true
}

/// Begins a charge for a button that went down too soon and is still held.
pub fn resume(world: &mut World, index: usize) -> bool {
    let (fighter, content) = (&world.fight.fighters[index], world.content);
    fighter.inputs.input.held.contains(Action::Mechanic)
        && of(fighter, content).is_some_and(|mechanic| content.moves[mechanic.perform()].charge.is_some())
        && press(world, index)
}

pub fn run_timers(world: &mut World, index: usize) {
    let fighter = &mut world.fight.fighters[index];
    if fighter.is_grounded() {
        fighter.mechanic_state.recoils = 0;
    }
    fighter.mechanic_state.cooldown.count_down();
    douse::burn_down(world, index);
}

/// Moves what the mechanics have put in the air: hooks, and batted bodies.
pub fn advance(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        if !world.fight.fighters[index].held {
            hook::advance(world, index);
            heave::carry(world, index);
        }
    }
}

pub fn announce(world: &mut World, index: usize, name: &str) {
    let (id, name) = (world.fight.fighters[index].id, Name::from(name).unwrap_or_default());
    world.emit(Event::Mechanic { id, name });
}

fn begin_cooldown(world: &mut World, index: usize) {
    let cooldown = world.kind(index).mechanic.as_ref().map(Mechanic::cooldown);
    world.fight.fighters[index].mechanic_state.cooldown = cooldown.unwrap_or_default();
}

/// The cosine of an angle in degrees: two unit vectors are within it if their dot product is at least this.
fn alignment(degrees: f32) -> f32 {
    libm::cosf(degrees.to_radians())
}
