//! Tells a scene.

use super::legs;
use crate::world::World;
use paperwick_state::inkroad::Road;

pub(super) fn step(world: &mut World, road: &mut Road) {
    legs::go_on(world, road);
}

/// A key that finished no word.
pub(super) fn press(_world: &mut World, _road: &mut Road, _key: char) {}

pub(super) fn choose(_world: &mut World, _road: &mut Road, _choice: usize) {}

/// Whether the float walks on just now.
pub(super) fn is_walking(_road: &Road) -> bool {
    true
}
