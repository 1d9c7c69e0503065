//! Keeps up each fighter's animation: blends, stride, footholds, squash, springs and afterimages.

use paperwick_api::event::Role;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::Attitude;
use paperwick_content::schema::Phase;
use paperwick_query::cues;
use paperwick_query::report::{Moment, Report};
use paperwick_query::world::{foes, rig_of, seen_foes};
use paperwick_state::animation::{Animation, Animations, Echo, Foothold};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Act;

use super::placement;
use super::playing::{Actor, Playing};

/// May add moments of its own to `report`, such as footfalls.
pub fn step(animations: &mut Animations, fight: &Fight, content: &Content, report: &mut Report) {
    animations.clock.advance();
    animations.each.retain(|animation| fight.index_of(animation.id).is_some());
    for (index, fighter) in fight.fighters.iter().enumerate() {
        if animations.each.get(index).is_none_or(|animation| animation.id != fighter.id) {
            let side = [fighter.facing.sign(); 2];
            animations.each.insert(index, Animation { id: fighter.id, side, ..Animation::default() });
        }
        if !fighter.held {
            carry(&mut animations.each[index], &Actor::new(content, fighter), fight, report);
        }
    }
}

fn carry(animation: &mut Animation, actor: &Actor, fight: &Fight, report: &mut Report) {
    let fighter = actor.fighter;
    animation.age.advance();
    animation.searching = fighter.role != Role::Player
        && foes(fight, fighter.team).next().is_some_and(|(_, foe)| foe.is_hidden())
        && seen_foes(fight, fighter.team).next().is_none();
    turn(animation, actor);
    stand_back(animation, actor, fight);
    bounce(animation, actor);
    stride(animation, actor, report);

    let playing = actor.playing(Some(animation), 1.0);
    let blow_lands = playing.clip == animation.clip && animation.time < 1.0 && playing.time >= 1.0;
    note_clip(animation, actor, playing);
    let attitude = actor.blended(playing, Some(animation), 1.0);
    // The stamp that goes with a blow is all over by the time that hit-stop holds it.
    let before = Attitude::read(&animation.shown).filter(|_| !blow_lands).unwrap_or(attitude);
    animation.shown.clear();
    animation.shown.extend_from_slice(&attitude.0);
    hold_feet(animation, actor, &attitude);
    lift_feet(animation, actor, &before, &attitude);

    sway(animation, actor, fight, &attitude);
    leave_echoes(animation, actor, &attitude);
}

/// Cloth is most of a tick's cost, so far off screen it hangs at rest.
fn sway(animation: &mut Animation, actor: &Actor, fight: &Fight, attitude: &Attitude) {
    const BEYOND_THE_EDGE: f32 = 120.0;
    let fighter = actor.fighter;
    if fighter.role == Role::Wave && !fight.camera.shows(fighter.position.x, -BEYOND_THE_EDGE) {
        return animation.knots.clear();
    }
    let pose = actor.rig.pose(&attitude.stretched(1.0 + animation.stretch[1]));
    let floor = match fighter.act {
        Act::Arrive { .. } => f32::MAX,
        _ => actor.content.arenas[fight.arena].surface_below(fighter.position.x, fighter.position.y).y,
    };
    let placement =
        super::in_lane(placement(fighter.position, animation.side[1]), animation.lane[1], actor.content);
    actor.rig.sway(&pose, placement, floor, animation.age.seconds(), &mut animation.knots);
}

fn stand_back(animation: &mut Animation, actor: &Actor, fight: &Fight) {
    let Some(lane) = actor.content.figures.manner.lane else { return animation.lane = [0.0; 2] };
    let step =
        if crate::crowd::is_waiting(actor.fighter, fight, lane.near, actor.content) { 1.0 } else { -3.0 };
    animation.lane = [animation.lane[1], (animation.lane[1] + step / lane.takes.0 as f32).clamp(0.0, 1.0)];
}

fn turn(animation: &mut Animation, actor: &Actor) {
    let (side, wanted) = (animation.side[1], actor.fighter.facing.sign());
    let rate = 2.0 / actor.content.figures.manner.motion.turn.0 as f32;
    // Whoever acts must be seen to face the way that the act goes, at once.
    let is_free = actor.fighter.act == Act::Free;
    animation.side = if is_free { [side, side + (wanted - side).clamp(-rate, rate)] } else { [wanted; 2] };
}

/// Stretches on leaving the ground, squashes on meeting it, and springs back.
fn bounce(animation: &mut Animation, actor: &Actor) {
    const KEPT: f32 = 0.55;
    const PULL: f32 = 0.22;
    let (fighter, motion) = (actor.fighter, &actor.content.figures.manner.motion);
    let [before, latest] = animation.stretch;
    animation.stretch = [latest, latest + (latest - before) * KEPT - latest * PULL];
    animation.landing.count_down();
    match (animation.airborne, fighter.is_grounded()) {
        (true, true) => (animation.stretch, animation.landing) = ([-motion.land_squash; 2], motion.land),
        (false, false) if fighter.velocity.y < 0.0 => animation.stretch = [motion.jump_stretch; 2],
        _ if fighter.flash => animation.stretch = [-motion.hit_squash; 2],
        _ => {}
    }
    if fighter.act != Act::Free {
        animation.landing = Ticks::ZERO;
    }
    animation.airborne = !fighter.is_grounded();
}

/// The ground covered in the latest tick, in a clip's units, forwards.
fn travelled(actor: &Actor) -> f32 {
    let fighter = actor.fighter;
    (fighter.position.x - fighter.previous.x) * fighter.facing.sign() / actor.rig.scale()
}

/// A gait goes by distance and not by time, so that its feet do not slide.
fn stride(animation: &mut Animation, actor: &Actor, report: &mut Report) {
    let (fighter, before) = (actor.fighter, animation.stride[1].rem_euclid(1.0));
    let Some(gait) = actor.gait(actor.playing(Some(animation), 1.0).clip) else {
        // It sets off with the near foot ahead and taking its weight, as it stands at rest.
        animation.stride = [0.05; 2];
        return;
    };
    let after = before + travelled(actor) / gait.stride;
    animation.stride = [before, after];
    if fighter.role == Role::Player && (before * 2.0).floor() != (after * 2.0).floor() {
        let ahead = (gait.centre + gait.stride * gait.contact / 2.0) * actor.rig.scale();
        let direction = vec2(fighter.facing.sign(), 0.0);
        report.moments.push(Moment {
            cue: cues::STEP,
            at: fighter.position + direction * ahead,
            direction,
            subject: Some(fighter.id),
            rig: Some(rig_of(fighter, actor.content)),
            by: None,
            damage: 0.0,
            shake: None,
        });
    }
}

fn note_clip(animation: &mut Animation, actor: &Actor, playing: Playing) {
    let restarted = actor.fighter.act != Act::Free && playing.time < animation.time;
    if playing.clip != animation.clip || restarted {
        animation.from.clone_from(&animation.shown);
        animation.since = Ticks::ZERO;
    } else {
        animation.since.advance();
    }
    (animation.clip, animation.time) = (playing.clip, playing.time);
}

/// Outside a gait, a standing foot stays put as the body moves, and steps when it is left too far behind.
fn hold_feet(animation: &mut Animation, actor: &Actor, attitude: &Attitude) {
    let motion = &actor.content.figures.manner.motion;
    let (moved, has_gait) = (travelled(actor), actor.gait(animation.clip).is_some());
    let skids = moved.abs() > motion.foothold / 2.0;
    let can_stand = actor.fighter.is_grounded() && !has_gait && !skids;
    for (foot, place) in attitude.feet().into_iter().enumerate() {
        let other_steps = animation.footholds[1 - foot].stepping;
        let Foothold { offset: [_, offset], stepping } = animation.footholds[foot];
        let (next, stepping) = if !can_stand || place.y < -1.0 {
            (offset * 0.6, false)
        } else if stepping {
            let left = offset.x * 0.55;
            (vec2(left, -(left.abs() * 0.9).min(motion.foothold / 3.0)), left.abs() > 0.5)
        } else {
            let behind = (offset.x - moved).clamp(-motion.foothold, motion.foothold);
            let strained = behind.abs() > if moved == 0.0 { 2.0 } else { motion.foothold * 0.7 };
            (vec2(behind, 0.0), strained && !other_steps)
        };
        // Flushed, so that a decaying offset never lingers as a slow subnormal number.
        let next = if next.length_squared() < 1e-4 { Vec2::ZERO } else { next };
        animation.footholds[foot] = Foothold { offset: [offset, next], stepping };
    }
}

/// In a move, a foot that cannot stay put is lifted, so that a lunge is a bound. Only a slide is meant to skid.
fn lift_feet(animation: &mut Animation, actor: &Actor, before: &Attitude, attitude: &Attitude) {
    /// Of the front foot and the back one, as shares of the foothold.
    const HIGHEST: [f32; 2] = [0.8, 0.5];
    let (fighter, content) = (actor.fighter, actor.content);
    let strides = fighter.active_move().is_some_and(|active_move| !content.moves[active_move.of].motion.low);
    if !strides || !fighter.is_grounded() || content.figures.clips[animation.clip].gait.is_some() {
        return;
    }
    for (foot, Foothold { offset: [from, to], .. }) in animation.footholds.iter_mut().enumerate() {
        let (was, place) = (before.feet()[foot], attitude.feet()[foot]);
        let slid = travelled(actor) + (place.x + to.x) - (was.x + from.x);
        let height = (slid.abs() * 1.5).min(content.figures.manner.motion.foothold * HIGHEST[foot]);
        to.y = to.y.min(-height - place.y);
    }
}

fn leave_echoes(animation: &mut Animation, actor: &Actor, attitude: &Attitude) {
    let (fighter, content) = (actor.fighter, actor.content);
    let echoes = &content.figures.manner.echoes;
    animation.echoes.retain_mut(|echo| {
        echo.age.advance();
        echo.age < echoes.last
    });
    let dashes = fighter.active_move().is_some_and(|active_move| {
        let action = &content.moves[active_move.of];
        let is_evasive =
            !action.invulnerable.is_zero() && action.motion.lunge.abs() > actor.kind.movement.sprint;
        is_evasive && action.phase(active_move.age) == Phase::Active
    });
    let blazes = fighter.role == Role::Player && content.rules.rank(fighter.flow.level) >= echoes.from_rank;
    let moves = fighter.position != fighter.previous || fighter.active_move().is_some();
    if (dashes || blazes && moves)
        && !fighter.is_hidden()
        && animation.echoes.last().is_none_or(|echo| echo.age >= echoes.every)
    {
        let (attitude, side) = (attitude.0.into(), animation.side[1]);
        animation.echoes.push(Echo { attitude, at: fighter.previous, side, age: Ticks::ZERO });
    }
}
