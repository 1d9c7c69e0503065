//! Inkroad: the float does what is written on it.
//!
//! The fighters, moves, arts and finishers are the fight's own. Only who strikes when, and how hard, is decided here.

mod battle;
mod blows;
mod ideas;
pub mod legs;
mod offers;
pub mod pace;
pub mod slate;
mod stall;
mod steering;
pub mod story;
mod tableau;
mod words;

pub use blows::{meet, strike};
use paperwick_api::setup::MatchSetup;
use paperwick_api::typing::{Journey, PACES};
use paperwick_content::Content;
pub use paperwick_query::modes::inkroad::{cue, kit, road};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::Contest;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::inkroad::{Leg, Road};
pub use steering::steer;

/// The hero must be in the fight already.
pub(super) fn begin(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    let fresh = || Journey {
        stretch: setup.wave.clamp(1, content.inkroad.road.len() as u32) - 1,
        pace: setup.typing.pace as f32,
        assisted: setup.wave > 1,
        ..Journey::default()
    };
    let mut journey = setup.typing.resume.as_deref().cloned().unwrap_or_else(fresh);
    legs::keep_on_the_road(&mut journey, content);
    journey.pace = journey.pace.max(*PACES.start() as f32).min(*PACES.end() as f32);
    let health = &mut fight.fighters[0].health;
    health.now = (health.most * (1.0 - journey.wear)).min(health.most).max(1.0);
    (fight.score, fight.waves.wave, fight.waves.stage) = (journey.score, 1, WaveStage::Staged);
    let mut road = Road { journey, adapts: setup.typing.adapts, ..Road::default() };
    legs::set_out(fight, combat, &mut road, content);
    (fight.contest, fight.is_typed) = (Contest::Inkroad(Box::new(road)), true);
}

/// Lends out the road, so that it can be changed beside the rest of the fight.
fn with_road<T>(world: &mut World, work: impl FnOnce(&mut World, &mut Road) -> T) -> Option<T> {
    road(world.fight)?;
    let Contest::Inkroad(mut road) = std::mem::take(&mut world.fight.contest) else { return None };
    let result = work(world, &mut road);
    world.fight.contest = Contest::Inkroad(road);
    Some(result)
}

/// Runs in hit-stop too, so that no key is lost to it.
pub(super) fn step(world: &mut World) {
    with_road(world, |world, road| {
        if !world.fight.hero().is_standing() {
            road.slate = Default::default();
            return tableau::step(world, road);
        }
        road.age.advance();
        road.journey.time.advance();
        road.journey.assisted |= world.input.invincible;
        slate::age(&mut road.slate);
        // A whole tick is spent between legs, in which the menus can put the run by.
        let was_between_legs = road.leg == Leg::Setting;
        for key in world.input.typed.chars().flat_map(char::to_lowercase) {
            if let Some(offer) = slate::press(world, road, key) {
                words::obey(world, road, &offer);
            } else if matches!(road.leg, Leg::Scene(_)) {
                story::press(world, road, key);
            }
        }
        match road.leg {
            Leg::Setting if was_between_legs => legs::open(world, road),
            Leg::Scene(_) => story::step(world, road),
            Leg::Battle(_) => battle::step(world, road),
            Leg::Stall => stall::offer(road, world.content),
            Leg::Setting | Leg::Done => {}
        }
        tableau::step(world, road);
        (road.journey.wear, road.journey.score) =
            (1.0 - world.fight.hero().health.share(), world.fight.score);
    });
}

fn name(text: &str) -> paperwick_api::Name {
    paperwick_api::Name::from(text).unwrap_or_default()
}
