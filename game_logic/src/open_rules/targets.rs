//! Whom an effect is for.

use paperwick_api::event::Role;
use paperwick_content::schema::{Target, Who};
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::open::Occasion;
use paperwick_query::world::{World, foes, nearest};
use paperwick_state::fighter::Fighter;
use smallvec::SmallVec;

use super::facts::id_of;
use super::places;

/// The first so many, by id, so that a tick need not allocate.
const MOST_TARGETS: usize = 64;

/// One that is named may have fallen, as may `Players`. To an arena's own hazard and to a game, everyone is a foe.
pub fn find(world: &World, on: &Occasion, target: Target) -> SmallVec<[u16; MOST_TARGETS]> {
    let (fight, content, at) = (&*world.fight, world.content, on.at);
    let is_against =
        |fighter: &Fighter| on.me.is_none_or(|me| me.team != fighter.team) && fighter.is_standing();
    let is_foe = |fighter: &Fighter| is_against(fighter) && fighter.is_in_play();
    let is_friend =
        |it: &Fighter| it.is_standing() && on.me.is_some_and(|me| me.team == it.team && me.id != it.id);
    let body = |fighter: &Fighter| hurt_box(fighter, content);
    let all = |fits: &dyn Fn(&Fighter) -> bool| {
        (0..=u16::MAX)
            .zip(&fight.fighters)
            .filter(|(_, it)| fits(it))
            .map(|(index, _)| index)
            .take(MOST_TARGETS)
            .collect()
    };
    let only = match target {
        Target::Me => id_of(world, on, Who::Me),
        Target::Other => id_of(world, on, Who::Other),
        Target::Owner => id_of(world, on, Who::Owner),
        Target::NearestFoe => {
            nearest(fight.fighters.iter().filter(|it| is_foe(it) && !it.is_hidden()), at).map(|it| it.id)
        }
        Target::FoePassed(trail) => passed(world, on, trail).map(|it| it.id),
        Target::Foes => return all(&is_against),
        Target::Players => return all(&|it| it.role == Role::Player),
        Target::FoesWithin(reach) => return all(&|it| is_foe(it) && body(it).distance_to(at) <= reach),
        Target::FriendsWithin(reach) => return all(&|it| is_friend(it) && body(it).distance_to(at) <= reach),
        Target::FoesIn(area) => {
            return all(&|it| is_foe(it) && Rect::of_area(&area, at, on.facing).overlaps(body(it)));
        }
        Target::FoesOnScreen => {
            return all(&|it| {
                is_against(it) && fight.camera.shows(it.position.x, (body(it).min.x - body(it).max.x) / 2.0)
            });
        }
        Target::FriendsTouching | Target::Inside => {
            let (outline, takes_all) = (places::outline(world, on), matches!(target, Target::Inside));
            return all(&|it| {
                (takes_all && it.is_in_play() || !takes_all && is_friend(it)) && outline.overlaps(body(it))
            });
        }
    };
    only.and_then(|id| fight.index_of(id)).map(|index| index as u16).into_iter().collect()
}

fn passed<'a>(world: &'a World, on: &Occasion, trail: f32) -> Option<&'a Fighter> {
    let me = world.fight.fighter(on.me?.id)?;
    let (flight, sign) = (me.active_move()?, me.facing.sign());
    let mut swept = hurt_box(me, world.content);
    (swept.min.x, swept.max.x) = (swept.min.x.min(flight.from.x), swept.max.x.max(flight.from.x));
    let tail = me.position.x - sign * trail;
    (foes(world.fight, me.team).map(|(_, foe)| foe))
        .filter(|foe| !foe.met.contains(&flight.blow) && foe.is_in_play())
        .filter(|foe| hurt_box(foe, world.content).overlaps(swept) && (foe.position.x - tail) * sign > 0.0)
        .min_by(|a, b| (a.position.x * sign).total_cmp(&(b.position.x * sign)))
}
