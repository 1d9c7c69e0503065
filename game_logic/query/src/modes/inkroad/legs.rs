//! The legs of the road, and what a run that stops keeps.

use paperwick_api::typing::Journey;
use paperwick_content::Content;
use paperwick_content::inkroad::LegPlan;
use paperwick_state::inkroad::{Leg, Road};

pub fn plan<'a>(journey: &Journey, content: &'a Content) -> Option<&'a LegPlan> {
    content.inkroad.leg(journey.stretch, journey.leg)
}

/// How many battles lie behind it, and how many the road has.
pub fn battles(journey: &Journey, content: &Content) -> (u32, u32) {
    let stretches = content.inkroad.road.iter().zip(0..);
    let legs = stretches
        .flat_map(|(it, stretch)| it.legs.iter().zip(0..).map(move |(plan, leg)| (plan, (stretch, leg))));
    let places = legs.filter(|(plan, _)| matches!(plan, LegPlan::Battle { .. })).map(|(_, place)| place);
    places
        .fold((0, 0), |(won, all), place| (won + u32::from(place < (journey.stretch, journey.leg)), all + 1))
}

/// What a run that stops now goes on from. A leg that must be played again keeps its hurts and none of its gains.
pub fn to_keep(road: &Road) -> Journey {
    let Journey { leg, wear, ref keys, assisted, time, .. } = road.journey;
    match &road.leg {
        Leg::Battle(battle) if battle.won.is_some() => Journey { leg: leg + 1, ..road.journey.clone() },
        Leg::Battle(_) | Leg::Scene(_) => Journey {
            wear: wear.max(road.opened.wear),
            keys: keys.clone(),
            assisted,
            time,
            ..road.opened.clone()
        },
        Leg::Setting | Leg::Stall | Leg::Done => road.journey.clone(),
    }
}

/// A run that was put by beyond the end of a road that has since been shortened goes on from its last leg.
pub fn keep_on_the_road(journey: &mut Journey, content: &Content) {
    let mut stretches = content.inkroad.road.iter().enumerate();
    if let Some((index, last)) = stretches.rfind(|(_, stretch)| !stretch.legs.is_empty()) {
        let end = (index as u32, last.legs.len() as u32 - 1);
        (journey.stretch, journey.leg) = end.min((journey.stretch, journey.leg));
    }
}

/// Whether this tick cut to another place.
pub fn has_cut(road: &Road, content: &Content) -> bool {
    road.leg == Leg::Setting && matches!(plan(&road.journey, content), Some(LegPlan::Scene(_)))
}
