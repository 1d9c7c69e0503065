//! Whom an effect is for.

use paperwick_content::schema::{Target, Who};
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::open::{Host, Occasion};
use paperwick_query::world::{World, nearest};
use paperwick_state::fighter::Fighter;
use smallvec::SmallVec;

use super::id_of;

/// The first so many, by id, so that a tick need not allocate.
const MOST_TARGETS: usize = 64;

/// Only those that stand. To a hazard of the arena's own, everyone is a foe.
pub fn find(world: &World, occasion: &Occasion, target: Target) -> SmallVec<[usize; MOST_TARGETS]> {
    let (fight, content, at) = (&*world.fight, world.content, occasion.at);
    let is_foe =
        |fighter: &Fighter| occasion.me.is_none_or(|me| me.team != fighter.team) && fighter.is_in_play();
    let only = match target {
        Target::Me => id_of(occasion, Who::Me),
        Target::Other => id_of(occasion, Who::Other),
        Target::Owner => id_of(occasion, Who::Owner),
        Target::NearestFoe => {
            nearest(fight.fighters.iter().filter(|it| is_foe(it) && !it.is_hidden()), at).map(|it| it.id)
        }
        _ => None,
    };
    let is_in = |fighter: &Fighter, area| {
        Rect::of_area(area, at, occasion.facing).overlaps(hurt_box(fighter, content))
    };
    let is_within = |fighter: &Fighter, reach| hurt_box(fighter, content).distance_to(at) <= reach;
    let fits = |fighter: &Fighter| match (&target, occasion.host) {
        (Target::FoesWithin(reach), _) => is_foe(fighter) && is_within(fighter, *reach),
        (Target::FriendsWithin(reach), _) => {
            occasion.me.is_some_and(|me| me.team == fighter.team && me.id != fighter.id)
                && is_within(fighter, *reach)
        }
        (Target::FoesIn(area), _) => is_foe(fighter) && is_in(fighter, area),
        (Target::FoesOnScreen, _) => is_foe(fighter) && fight.camera.shows(fighter.position.x, 0.0),
        (Target::Inside, Host::Hazard(id, _)) => {
            fighter.is_in_play() && is_in(fighter, &content.hazards[id].area)
        }
        _ => Some(fighter.id) == only,
    };
    let found =
        fight.fighters.iter().enumerate().filter(|(_, fighter)| fighter.is_standing() && fits(fighter));
    found.map(|(index, _)| index).take(MOST_TARGETS).collect()
}
