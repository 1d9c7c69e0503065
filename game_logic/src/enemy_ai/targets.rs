//! Whom each of the Guttered goes for, and how it keeps off the fallen.

use paperwick_api::input::PlayerInput;
use paperwick_content::Content;
use paperwick_query::world::{World, boss_of, seen_foes, target_of};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Facing, Fighter};

/// It keeps to its foe through an attack, and otherwise looks round now and then.
pub fn choose(world: &mut World, index: usize) {
    let (fight, me) = (&*world.fight, &world.fight.fighters[index]);
    let Driver::Mind(mind) = &me.driver else { return };
    let has_foe =
        mind.target.and_then(|id| fight.fighter(id)).is_some_and(|foe| foe.is_standing() && !foe.is_hidden());
    let its_turn = (fight.tick.0 + me.id.0).is_multiple_of(world.content.rules.guttered.look_round.0.max(1));
    if has_foe && (mind.token.is_some() || !its_turn) {
        return;
    }
    let costs = seen_foes(fight, me.team).map(|(_, foe)| (foe.id, cost(fight, world.content, me, foe)));
    let best = costs.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(id, _)| id);
    if let Driver::Mind(mind) = &mut world.fight.fighters[index].driver {
        mind.target = best;
    }
}

/// How far away a foe seems, in pixels.
fn cost(fight: &Fight, content: &Content, me: &Fighter, foe: &Fighter) -> f32 {
    let (rules, kind) = (&content.rules.guttered, &content.kinds[me.kind]);
    let is_after = |fighter: &Fighter| target_of(fighter) == Some(foe.id);
    let rivals = fight.fighters.iter().filter(|other| other.id != me.id && is_after(other)).count();
    let had_its_turn = matches!(&me.driver, Driver::Mind(mind) if mind.last_struck == Some(foe.id));
    let leaning = match boss_of(me, content) {
        _ if kind.seeks_flow => -foe.flow.level * rules.flame_pull,
        // A boss shares its attention round a team.
        Some(_) if had_its_turn => rules.crowded * 2.0,
        _ => rivals as f32 * rules.crowded,
    };
    me.position.distance(foe.position) + leaning - if is_after(me) { rules.loyalty } else { 0.0 }
}

pub fn is_over_the_fallen(fight: &Fight, content: &Content, me: &Fighter) -> bool {
    let room = content.rules.guttered.respect;
    fight.fighters.iter().any(|other| !other.is_standing() && other.position.distance(me.position) < room)
}

/// With no foe left, it draws well back from whoever it is standing over.
pub fn off_the_fallen(fight: &Fight, content: &Content, me: &Fighter) -> Option<PlayerInput> {
    let room = content.rules.guttered.respect * 2.5 + content.kinds[me.kind].body.width / 2.0;
    let fallen = || fight.fighters.iter().filter(|other| !other.is_standing()).map(|body| body.position);
    fallen().find(|body| body.distance(me.position) < room)?;
    // From all of them at once, or it would shuttle between two.
    let (left, right) =
        fallen().fold((f32::MAX, f32::MIN), |(left, right), body| (left.min(body.x), right.max(body.x)));
    let floor = content.arenas[fight.arena].floor();
    let way = match (floor.spans(left - room * 1.5), floor.spans(right + room * 1.5)) {
        (true, false) => Facing::Left,
        (false, true) => Facing::Right,
        _ => Facing::of(me.position.x - left.midpoint(right)).unwrap_or(me.facing.opposite()),
    };
    let mut input = PlayerInput::default();
    input.hold(way.action());
    Some(input)
}

/// The nearest distance from `foe`, no less than `station`, at which `me` would wait clear of the fallen.
pub fn clear_station(fight: &Fight, content: &Content, me: &Fighter, foe: &Fighter, station: f32) -> f32 {
    let rules = &content.rules.guttered;
    let room = rules.respect + content.rules.minds.station_slack + content.kinds[me.kind].body.width / 2.0;
    let side = (me.position.x - foe.position.x).signum();
    let fallen =
        fight.fighters.iter().filter(|other| !other.is_standing() && other.position.y == me.position.y);
    fallen
        .map(|body| (body.position.x - foe.position.x) * side)
        .fold(station, |station, body| if (station - body).abs() < room { body + room } else { station })
}
