//! Walking, running and climbing. It only ever holds a direction, so two steps are never a double tap.

use paperwick_api::Vec2;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_query::navigate;
use paperwick_state::ai::Intent;
use paperwick_state::fighter::{Facing, Fighter};

use super::Turn;
use super::view::{Foe, View};

/// How far the stick leans, out of 255, in a walk.
const STALK: u8 = 135;
/// It sprints when it has this much further to go.
pub const FAR: f32 = 330.0;
/// It leaves this much between itself and a wall.
pub const CORNER: f32 = 130.0;
/// It stays put when it is this near where it wants to be.
const SLACK: f32 = 45.0;
const STEP: Ticks = Ticks(10);

pub fn run(way: Facing) -> PlayerInput {
    let mut input = PlayerInput::default();
    input.hold(way.action());
    input
}

/// Enough of the stick to turn, and not to move.
pub fn lean(way: Facing) -> PlayerInput {
    PlayerInput { tilt: 1, ..run(way) }
}

pub fn face(view: &View, way: Facing) -> PlayerInput {
    if view.me.facing == way { PlayerInput::default() } else { lean(way) }
}

pub fn press(way: Facing, action: Action) -> PlayerInput {
    let mut input = run(way);
    input.press(action);
    input
}

/// With nothing pointing, a held jump would count as up, as it does on a keyboard.
pub fn point_ahead(input: &mut PlayerInput, me: &Fighter) {
    let is_wanted = |it: &Action| input.pressed.contains(*it) || !me.inputs.buffer[*it as usize].is_zero();
    if input.aim.is_none()
        && input.held.contains(Action::Jump)
        && [Action::Attack, Action::Heavy].iter().any(is_wanted)
    {
        input.aim_along(Vec2::X * me.facing.sign());
    }
}

pub fn dash(turn: &Turn, way: Facing) -> PlayerInput {
    if turn.ai.age.is_zero() { press(way, Action::Dash) } else { run(way) }
}

fn route(view: &View, goal: Vec2) -> Option<PlayerInput> {
    navigate::route(view.me, goal, view.arena, view.kind.movement.leap(&view.content.rules.physics))
}

fn hurry(way: Facing, sprint: bool) -> PlayerInput {
    let mut input = run(way);
    if sprint {
        input.hold(Action::Dash);
    }
    input
}

pub fn go_to(view: &View, goal: Vec2, sprint: bool) -> PlayerInput {
    let way = Facing::of(goal.x - view.me.position.x).unwrap_or(view.me.facing);
    route(view, goal).unwrap_or_else(|| hurry(way, sprint))
}

/// Whether it should make for where the fight wants it: it is not there, and has no foe at hand to answer.
pub fn is_free_to_go(view: &View, intent: Intent, goal: Vec2, near: f32) -> bool {
    const AT_HAND: f32 = 190.0;
    let is_away = (view.me.position - goal).abs().max_element() > near * 0.7;
    let is_busy = matches!(
        intent,
        Intent::Parry(_)
            | Intent::Dodge(_)
            | Intent::Vault(_)
            | Intent::Strike
            | Intent::Charge { .. }
            | Intent::Relight
    );
    is_away && !is_busy && view.target().is_none_or(|foe| foe.distance > AT_HAND)
}

/// It does not climb after a foe who may only be jumping, nor drop before it has to.
pub fn close_in(view: &View, foe: &Foe, sprint: bool) -> PlayerInput {
    let (me, leap) = (view.me, view.kind.movement.leap(&view.content.rules.physics));
    let rise = me.position.y - view.arena.surface_below(foe.at.x, foe.at.y).y;
    let keeps_level = if rise > 0.0 { !foe.seen.grounded && rise <= leap.height } else { foe.distance > FAR };
    if keeps_level && me.is_grounded() { hurry(foe.way, sprint) } else { go_to(view, foe.at, sprint) }
}

/// Once it has arrived it stands, so that it does not shuffle with every step of its foe.
pub fn keep_station(turn: &mut Turn, foe: &Foe, station: f32) -> PlayerInput {
    let (view, beyond) = (turn.view, foe.distance - station);
    let is_walking = !turn.ai.age.is_zero();
    let slack = if is_walking { SLACK / 4.0 } else { SLACK };
    let away = foe.way.opposite();
    // A step once begun is taken, however its foe moves meanwhile.
    if is_walking && turn.ai.age < STEP && view.me.inputs.input.lean() * away.sign() > 0.5 {
        return run(away);
    }
    if beyond > FAR / 2.0 {
        close_in(view, foe, beyond > FAR)
    } else if beyond > slack {
        PlayerInput { tilt: STALK, ..run(foe.way) }
    } else if beyond < -slack && view.room(away) > CORNER * if is_walking { 1.0 } else { 1.5 } {
        run(away)
    } else {
        turn.ai.intent = Intent::Watch;
        turn.ai.length = turn.ai.length.max(turn.ai.age + Ticks(10));
        face(view, foe.way)
    }
}

/// Runs to the edge of its foe's reach and skips back, to draw a swing.
pub fn feint(turn: &mut Turn, foe: &Foe) -> Option<PlayerInput> {
    let view = turn.view;
    if foe.distance + turn.misjudgement() > foe.reach(view) + SLACK {
        return foe.is_level(view).then(|| run(foe.way));
    }
    turn.intend(Intent::Retreat(foe.way.opposite()), Ticks(15));
    retreat(turn, foe.way.opposite())
}

/// It ends by turning to face its foe, and not by turning straight back.
pub fn retreat(turn: &mut Turn, way: Facing) -> Option<PlayerInput> {
    if turn.view.room(way) < CORNER / 2.0 || turn.ai.age + Ticks(1) >= turn.ai.length {
        turn.intend(Intent::Watch, Ticks(10));
    }
    Some(run(way))
}

pub fn climb(view: &View, goal: Vec2) -> Option<PlayerInput> {
    route(view, goal).filter(|_| !view.me.is_grounded() || view.me.position.y != goal.y)
}

pub fn vault(turn: &mut Turn, way: Facing) -> Option<PlayerInput> {
    let mut input = run(way);
    input.hold(Action::Jump);
    (turn.ai.age.0 < 4 || !turn.view.me.is_grounded()).then_some(input)
}

/// With nobody to see, it stands its ground. If a foe has gone dark, it looks about, guards and swings blind.
pub fn search(turn: &mut Turn) -> PlayerInput {
    let (view, slip) = (turn.view, turn.ai.slip);
    if !view.stalked {
        return PlayerInput::default();
    }
    let turns = turn.ai.age.is_zero() && slip.abs() > 1.2;
    let mut input = lean(if turns { view.me.facing.opposite() } else { view.me.facing });
    if slip > 0.5 - view.level.craft {
        input.hold(Action::Parry);
    } else if turn.ai.age == Ticks(8) {
        input.press(Action::Attack);
    }
    input
}
