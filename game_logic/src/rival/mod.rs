//! The AI that plays one of the five, as an opponent or a teammate.

use crate::world::World;
use paperwick_api::setup::Difficulty;
use paperwick_state::fighter::Driver;
use paperwick_state::rival::Rival;

pub fn driver(level: Difficulty) -> Driver {
    Driver::Rival(Rival { level })
}

pub fn think(_world: &mut World) {}
