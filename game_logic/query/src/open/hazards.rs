//! The hazards that are in a fight.

use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_content::schema::{Fixture, Hazard};
use paperwick_state::fight::Fight;
use paperwick_state::open::Placed;

use crate::boxes::Rect;

/// The arena's own, and the night's. Inkroad's road leaves them behind.
pub fn fixtures<'a>(fight: &Fight, content: &'a Content) -> impl Iterator<Item = &'a Fixture> + use<'a> {
    let own = if fight.is_typed { &[][..] } else { &content.arenas[fight.arena].hazards };
    own.iter().chain(crate::modes::night::peril(fight, content).map_or(&[][..], |peril| &peril.hazards))
}

/// The fixtures and then those placed, each with whether it was.
pub fn hazards<'a>(fight: &'a Fight, content: &'a Content) -> impl Iterator<Item = (Placed, bool)> + 'a {
    let own = fixtures(fight, content).map(|fixture| {
        let (at, age) = (fixture.at, fight.hazard_clock + fixture.ahead);
        (Placed { hazard: fixture.hazard, from: at, at, previous: at, age, ..Placed::default() }, false)
    });
    own.chain(fight.hazards.iter().map(|&placed| (placed, true)))
}

pub fn area_of(placed: &Placed, hazard: &Hazard) -> Rect {
    let (flat, area) = (Rect::of_area(&hazard.area, placed.at, placed.facing), hazard.area);
    let swell = hazard.swell_at(placed.age.0 as f32);
    Rect {
        min: vec2(flat.min.x, placed.at.y + area.y * swell),
        max: vec2(flat.max.x, placed.at.y + (area.y + area.height) * swell),
    }
}

fn first<'a>(
    fight: &'a Fight,
    content: &'a Content,
    is_it: fn(&Hazard) -> bool,
) -> Option<(&'a Placed, &'a Hazard)> {
    fight.hazards.iter().map(|placed| (placed, &content.hazards[placed.hazard])).find(|(_, it)| is_it(it))
}

/// The one that is holding the world.
pub fn fold<'a>(fight: &'a Fight, content: &'a Content) -> Option<(&'a Placed, &'a Hazard)> {
    first(fight, content, |it| it.folds.is_some())
}

pub fn shadow_play<'a>(fight: &'a Fight, content: &'a Content) -> Option<(&'a Placed, &'a Hazard)> {
    first(fight, content, |it| it.shadows.is_some())
}
