//! The mechanics that set some of the Guttered apart. Each is turned on by a field in content.

pub mod boss;
pub mod lure;
pub mod lurk;
pub mod snare;
pub mod volley;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_content::schema::Sign;
use paperwick_query::strike::Strike;
use paperwick_query::world::World;

/// Runs after the fighters have acted, and before their blows fall.
pub fn step(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        if !world.fight.fighters[index].held {
            boss::recover_poise(&mut world.fight.fighters[index]);
            lure::follow_flame(world, index);
            lurk::dive_or_surface(world, index);
            snare::struggle(world, index);
        }
    }
    boss::ease_gloom(world);
}

/// What a blow goes on to do to a fighter that it has hit and left standing.
pub fn after_hit(world: &mut World, index: usize, strike: &Strike) {
    lurk::flush(world, index);
    snare::catch(world, index, strike);
}

fn note(world: &mut World, index: usize, name: &str) {
    let id = world.fight.fighters[index].id;
    world.emit(Event::Mechanic { id, name: Name::from(name).unwrap_or_default() });
}

/// Call on every tick that the sign holds.
fn keep_showing(world: &mut World, index: usize, sign: Sign) {
    let left = &mut world.fight.fighters[index].enemy_state.sign;
    left.count_down();
    if left.is_zero() {
        *left = sign.every;
        world.cue(sign.cue, index);
    }
}
