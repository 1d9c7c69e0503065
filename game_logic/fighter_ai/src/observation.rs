//! Looks at the screen, and holds back each look until a person could have taken it in.

use arrayvec::ArrayVec;
use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Effect, Hazard, Phase, Target, Trigger};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::open;
use paperwick_query::world::seen_foes;
use paperwick_state::ai::{FighterAi, Missile, Observation, Peril, Sighting};
use paperwick_state::fight::{BlowId, Fight, Projectile};
use paperwick_state::fighter::Fighter;
use paperwick_state::open::Placed;

use super::{habits, team};

/// One who is attacking draws the eye as if it were this much nearer.
const DRAWS_THE_EYE: f32 = 260.0;

/// Says whether the oldest glance is old enough to act on.
pub fn take_in(ai: &mut FighterAi, fight: &Fight, me: &Fighter, content: &Content) -> bool {
    if ai.observations.back().is_none_or(|latest| fight.tick - latest.tick >= content.rivals.glance_every) {
        let observation = observation(ai, fight, me, content);
        ai.observations.push_back(observation);
    }
    let late = content.level(ai.level).sees_late.ticks();
    let is_ripe = |observation: Option<&Observation>| {
        observation.is_some_and(|observation| fight.tick - observation.tick >= late)
    };
    while is_ripe(ai.observations.get(1)) {
        let before = ai.observations.pop_front();
        if let Some(before) = &before {
            crate::ambush::learn(ai, before, content);
            crate::rhythm::watch(ai, before, content);
        }
        habits::learn(ai, content);
    }
    is_ripe(ai.observations.front())
}

fn observation(ai: &FighterAi, fight: &Fight, me: &Fighter, content: &Content) -> Observation {
    let fallen = team::nearest_fallen(fight, me, content);
    let target = team::pick_target(ai.target(), fallen, fight, me, content);
    let others = seen_foes(fight, me.team).map(|(_, foe)| {
        let attacks = current_move(foe, content)
            .is_some_and(|(action, phase)| phase < Phase::Recovery && action.is_attack());
        let distance = foe.position.distance(me.position) - if attacks { DRAWS_THE_EYE } else { 0.0 };
        (if Some(foe.id) == target.map(|it| it.id) { f32::MIN } else { distance }, foe)
    });
    Observation {
        tick: fight.tick,
        clock: ai.clock,
        x: me.position.x,
        foes: least::<_, 4>(others)
            .map(|foe| Sighting { shielded: open::is_shielded(foe, content), ..Sighting::of(foe) })
            .collect(),
        missiles: least::<_, 3>(
            missiles(fight, me, content).map(|it| (it.position.distance(me.position), it)),
        )
        .collect(),
        fallen: fallen
            .filter(|fallen| team::is_mine_to_relight(fallen, fight, me, content))
            .map(|it| it.position),
        crowded: target.is_some_and(|target| team::is_crowded(target, fight, me)),
        way_clear: team::way_clear(fight, me, content),
        stalked: fight.players().any(|other| other.team != me.team && other.is_hidden()),
    }
}

/// The `N` with the least keys, in order.
fn least<T, const N: usize>(keyed: impl Iterator<Item = (f32, T)>) -> impl Iterator<Item = T> {
    let mut kept: ArrayVec<(f32, T), N> = ArrayVec::new();
    for (key, item) in keyed {
        let place = kept.iter().take_while(|(other, _)| *other <= key).count();
        if place < N {
            kept.truncate(N - 1);
            kept.insert(place, (key, item));
        }
    }
    kept.into_iter().map(|(_, item)| item)
}

/// Shots that hang in a row leave on a beat, so each is as good as already on its way from further off.
fn as_if_flying(shot: Projectile, content: &Content) -> Projectile {
    if shot.waits.is_zero() {
        return shot;
    }
    let velocity = shot.velocity.normalize_or_zero() * content.projectiles[shot.kind].speed;
    Projectile { position: shot.position - velocity * shot.waits.seconds(), velocity, ..shot }
}

/// Those that are coming its way.
fn missiles<'a>(
    fight: &'a Fight,
    me: &'a Fighter,
    content: &'a Content,
) -> impl Iterator<Item = Missile> + 'a {
    let is_hostile = move |team| team != me.team;
    let shots = fight.projectiles.iter().filter(move |shot| is_hostile(shot.team)).map(|&shot| {
        let (shot, kind) = (as_if_flying(shot, content), &content.projectiles[shot.kind]);
        let blow = if shot.returned_to.is_some() { &kind.returned_blow } else { &kind.blow };
        Missile {
            blow: shot.blow,
            position: shot.position,
            velocity: shot.velocity,
            extent: Vec2::splat(kind.radius),
            peril: if blow.unblockable { Peril::Unblockable } else { Peril::Parryable },
        }
    });
    let hazards = open::hazards(fight, content)
        .zip(0..)
        .filter(move |((it, _), _)| it.maker.is_none_or(|by| is_hostile(by.team)));
    let hazards = hazards.filter_map(|((placed, _), place)| {
        let hazard = &content.hazards[placed.hazard];
        if hazard.speed == 0.0 {
            eruption(&placed, hazard, place, me, content)
        } else {
            Some(travelling(&placed, hazard))
        }
    });
    let middle = me.position - vec2(0.0, content.kinds[me.kind].body.height / 2.0);
    shots.chain(hazards).filter(move |it| (middle - it.position).dot(it.velocity) > 0.0)
}

pub fn peril_of(hazard: &Hazard) -> Peril {
    if hazard.pours { Peril::Flood } else { Peril::Unblockable }
}

fn travelling(placed: &Placed, hazard: &Hazard) -> Missile {
    let (area, sign) = (hazard.area, placed.facing.sign());
    let extent = vec2(area.width, area.height) / 2.0;
    Missile {
        blow: BlowId(placed.number),
        position: placed.at + vec2((area.x + extent.x) * sign, area.y + extent.y),
        velocity: vec2(sign * hazard.speed, 0.0),
        extent,
        peril: peril_of(hazard),
    }
}

/// A hazard that it stands in, and that strikes on a beat, is met like a shot that will arrive on the next one.
fn eruption(
    placed: &Placed,
    hazard: &Hazard,
    place: u32,
    me: &Fighter,
    content: &Content,
) -> Option<Missile> {
    const SPEED: f32 = 1200.0;
    let body = hurt_box(me, content);
    let mut rules = hazard
        .rules
        .iter()
        .filter(|_| hazard.area.width > 0.0 && open::area_of(placed, hazard).overlaps(body));
    let (due, is_unblockable) = rules.find_map(|rule| {
        let due = match rule.on {
            Trigger::Every(period) => period.0 - placed.age.0 % period.0,
            Trigger::Tick(age) => age.0.checked_sub(placed.age.0)?,
            _ => return None,
        };
        rule.find(&|it| {
            if let Effect::Strike(Target::Inside, blow, _) = it {
                Some((due, blow.unblockable))
            } else {
                None
            }
        })
    })?;
    let velocity = vec2(SPEED.copysign(me.position.x - placed.at.x), 0.0);
    let edge = if velocity.x > 0.0 { body.min.x } else { body.max.x };
    Some(Missile {
        blow: BlowId(!placed.age.0.wrapping_add(due).wrapping_mul(128).wrapping_add(place)),
        position: body.centre().with_x(edge) - velocity * due as f32 * TICK,
        velocity,
        extent: Vec2::ONE,
        peril: if is_unblockable { Peril::Unblockable } else { Peril::Parryable },
    })
}
