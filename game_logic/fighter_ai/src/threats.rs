//! Which blows are coming, and when: those that it has seen, and those that it knows will follow them.

use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Effect, Move};
use paperwick_query::boxes::Rect;
use paperwick_state::ai::{Missile, Peril};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::Facing;

use super::view::{Foe, View};

/// What it allows for its guess at where a foe will be.
const MARGIN: f32 = 22.0;
/// It thinks no further ahead than this many ticks.
const HORIZON: f32 = 45.0;
/// How many ticks it expects a full draw or heave to be held.
const HESITATION: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Threat {
    pub blow: BlowId,
    /// Ticks from the coming one until it arrives.
    pub due: f32,
    pub from: Facing,
    pub peril: Peril,
    /// It does not go through armour.
    pub is_light: bool,
}

/// From its feet as it begins to the furthest that it surely hits.
pub fn reach(action: &Move) -> f32 {
    let carried =
        action.motion.drift * action.windup.seconds() + action.motion.lunge * action.active.seconds() * 0.6;
    action.hit.as_ref().map_or(0.0, |hit| hit.area.reach() + action.motion.seek + carried)
}

/// `chains` is whether it expects this foe to go on with a chain.
pub fn each_from(foe: &Foe, chains: bool, view: &View, mut found: impl FnMut(Threat)) {
    let Some((mut action, active_move)) = foe.doing else { return };
    let mut age = active_move.age.0 as f32 + view.stale;
    if !view.me.met.contains(&active_move.blow) {
        let feet = foe.place_in((action.windup.0 as f32 - age).max(0.0), view);
        let threat = cast(action, age, foe, view)
            .or_else(|| aimed(action, age, foe, view))
            .or_else(|| pounce(action, age, foe, view))
            .or_else(|| swing(action, age, feet, foe.seen.facing, view))
            .or_else(|| super::abilities::threat(action, age, foe, view));
        threat.into_iter().for_each(|threat| found(Threat { blow: active_move.blow, ..threat }));
    }
    let mut carried = 0.0;
    for depth in 1..=3_u32 {
        let (sequel, begins) = match (action.then, action.next) {
            (Some(sequel), _) => (sequel, action.length()),
            (None, Some(next)) if chains => (next, action.windup + action.active + action.cooldown),
            _ => return,
        };
        (action, age) = (&view.content.moves[sequel], age - begins.0 as f32);
        // One that it will see in time needs no guess.
        if action.windup.0 as f32 > view.stale + view.parry_window || -age > HORIZON {
            return;
        }
        carried += action.motion.seek;
        let feet =
            foe.place_in(-age.min(0.0), view) - vec2(foe.way.sign() * carried.min(foe.distance / 2.0), 0.0);
        if let Some(threat) = swing(action, age, feet, foe.way.opposite(), view) {
            found(Threat { blow: BlowId(active_move.blow.0 ^ depth << 28), ..threat });
        }
    }
}

/// `feet` are where they will be when it is first active, or where they are if it already is.
pub fn swing(action: &Move, age: f32, feet: Vec2, facing: Facing, view: &View) -> Option<Threat> {
    let (hit, me) = (action.hit.as_ref()?, view.body);
    let mut due = (action.windup.0 as f32 - age - 1.0).max(0.0);
    let mut active = (action.windup + action.active).0 as f32 - age - 1.0 - due;
    let mut swing = Rect::of_area(&hit.area, feet, facing);
    if let Some(landing) = action.landing.filter(|_| action.motion.dive > 0.0) {
        let drop = action.motion.dive * TICK;
        let is_over_me = swing.min.x < me.max.x && me.min.x < swing.max.x;
        let fall = if is_over_me { me.min.y - swing.max.y } else { view.me.position.y - feet.y };
        due = action.windup.0 as f32 - age - 1.0 + (fall / drop).max(0.0);
        let ground = view.arena.surface_below(feet.x, feet.y).y;
        let burst = view.content.moves[landing.soft].hit.as_ref().unwrap_or(hit);
        (swing, active) = (Rect::of_area(&burst.area, vec2(feet.x, ground), facing), due + 2.0);
    }
    // It cannot stop dead.
    let drift = view.me.velocity.x * TICK * due.min(6.0);
    let (ahead, behind) = match facing {
        Facing::Right => (me.min.x + drift - swing.max.x, swing.min.x - me.max.x),
        Facing::Left => (swing.min.x - me.max.x - drift, me.min.x - swing.max.x),
    };
    let speed = action.motion.lunge.max(0.0) * TICK;
    if active < 0.0 || ahead > speed * active + MARGIN || behind > MARGIN || !swing.is_level_with(me) {
        return None;
    }
    if speed > 0.0 {
        due += (ahead / speed).clamp(0.0, active);
    }
    let outwards = Facing::of(feet.x - view.me.position.x).filter(|_| hit.area.x < 0.0);
    Some(Threat {
        blow: BlowId::default(),
        due,
        from: outwards.unwrap_or(facing.opposite()),
        peril: if hit.blow.unblockable { Peril::Unblockable } else { Peril::Parryable },
        is_light: !hit.blow.heavy && !hit.blow.breaks_guard && !hit.blow.unblockable,
    })
}

/// A flight after its foe ends beside it, wherever that has gone.
fn pounce(action: &Move, age: f32, foe: &Foe, view: &View) -> Option<Threat> {
    let flight =
        Some(action.motion.pursues * action.windup.seconds()).filter(|&flight| flight > foe.distance)?;
    let beside = view.me.position + Vec2::X * foe.way.sign() * foe.nearest(view).min(flight);
    swing(action, age, beside, foe.way.opposite(), view).filter(|_| foe.seen.facing != foe.way)
}

/// An art is known by its cast, before there is anything of it to see.
fn cast(action: &Move, age: f32, foe: &Foe, view: &View) -> Option<Threat> {
    let sent = |effect: &Effect| {
        let Effect::Place(id, at) = *effect else { return None };
        let hazard = Some(&view.content.hazards[id]).filter(|it| it.speed != 0.0)?;
        Some((hazard.speed, at.x.max(hazard.area.width / 2.0), super::observation::peril_of(hazard)))
    };
    let carried =
        action.carries().then_some((action.motion.lunge, foe.kind.body.width / 2.0, Peril::Unblockable));
    let (speed, extent, peril) = carried.or_else(|| action.find_timed(sent))?;
    let from = foe.doing?.1.from;
    let (velocity, flown) =
        (vec2(foe.seen.facing.sign() * speed, 0.0), age - view.stale - action.windup.0 as f32);
    let position = from + vec2(0.0, -foe.kind.body.height / 2.0) + velocity * flown * TICK;
    let threat = missile(
        &Missile { position, velocity, extent: vec2(extent, 30.0), peril, ..Missile::default() },
        view,
    );
    let is_ahead = (view.me.position.x - from.x) * foe.seen.facing.sign() > 0.0;
    let falls_short = action.carries()
        && (view.me.position.x - from.x).abs() > speed * action.active.seconds() + view.kind.body.width;
    threat.filter(|_| is_ahead && !falls_short)
}

/// A hook is known by its throw. A draw or a heave it expects to be let go soon after it is full.
fn aimed(action: &Move, age: f32, foe: &Foe, view: &View) -> Option<Threat> {
    let flight = |speed: f32, range: f32| {
        let distance = foe.at.distance(view.me.position) - view.kind.body.width;
        (distance < range && foe.seen.facing != foe.way).then(|| distance / (speed * TICK))
    };
    let due = match (&foe.kind.line, action.charge) {
        (Some(line), _) if action.throws() => action.windup.0 as f32 - age + flight(line.speed, line.range)?,
        (_, Some(charge)) => {
            let age =
                age + foe.doing?.1.held.0 as f32 - (action.windup + action.active).0 as f32 - HESITATION;
            let full = &view.content.moves[charge.full];
            let (Some(aim), Some(projectile)) = (&foe.kind.aim, full.projectile()) else {
                return swing(full, age, foe.at, foe.way.opposite(), view);
            };
            flight(view.content.projectiles[projectile].speed, aim.range)? - age
        }
        _ => return None,
    };
    let threat =
        Threat { blow: BlowId::default(), due, from: foe.way, peril: Peril::Parryable, is_light: false };
    (due >= 0.0).then_some(threat)
}

pub fn missile(missile: &Missile, view: &View) -> Option<Threat> {
    let step = missile.velocity * TICK;
    let position = missile.position + step * (view.stale + 1.0);
    let (mut enters, mut leaves) = (0.0_f32, HORIZON);
    // When it is within the body along both axes at once.
    let (min, max) = (view.body.min - missile.extent - position, view.body.max + missile.extent - position);
    for (min, max, step) in [(min.x, max.x, step.x), (min.y, max.y, step.y)] {
        if step.abs() > 0.01 {
            let (one, other) = (min / step, max / step);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if min > 0.0 || max < 0.0 {
            return None;
        }
    }
    (enters <= leaves && !view.me.met.contains(&missile.blow)).then_some(Threat {
        blow: missile.blow,
        due: enters,
        from: Facing::of(-step.x).unwrap_or(view.me.facing),
        peril: missile.peril,
        is_light: false,
    })
}
