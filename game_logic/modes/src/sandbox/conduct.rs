//! Turns what a dummy has been told into the input that any fighter takes.

use paperwick_api::id::MoveId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::staging::{Conduct, Reversal};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Kind, Move, Phase};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::world::{World, foes};
use paperwick_query::{abilities, navigate};
use paperwick_state::aiming::Anchor;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Driver, Facing, Fighter, Stun};

use super::tape;

/// It attacks from this share of the furthest that it could, so that a player who stands still is hit.
const WELL_IN_RANGE: f32 = 0.85;
/// A swing that falls short by more than this is not worth a parry.
const LONGEST_LUNGE: f32 = 260.0;

/// Any that is not the fight's own dummy is one of a crowd, and only stands.
pub fn drive(world: &mut World) {
    let told = world.fight.staged.dummy.as_ref().map(|dummy| (dummy.id, dummy.conduct));
    if let Some((_, Conduct::Record)) = told {
        tape::take_over(world);
    }
    for index in 0..world.fight.fighters.len() {
        let me = &world.fight.fighters[index];
        if me.driver != Driver::Dummy || me.held || !me.is_in_play() {
            continue;
        }
        let conduct = told.filter(|&(id, _)| id == me.id).map_or(Conduct::Stand, |(_, conduct)| conduct);
        let is_told = told.is_some_and(|(id, _)| id == me.id);
        let input = match conduct {
            _ if is_told
                && conduct != Conduct::Record
                && let Some(input) = reverse(world, index) =>
            {
                input
            }
            Conduct::Record => tape::record(world, index),
            Conduct::Playback => tape::play(world, index),
            Conduct::Repeat(name) => repeat(world, index, MoveId::named(&name)),
            Conduct::Block => {
                let mut input = stand(world, index);
                if input.held.is_empty() {
                    input.hold(Action::Parry);
                }
                input
            }
            Conduct::Parry => {
                parry_what_comes(world, index);
                stand(world, index)
            }
            Conduct::Stand | Conduct::Fight => stand(world, index),
        };
        let content = world.content;
        (world.rules.read_input)(&mut world.fight.fighters[index], input, &content.rules.input);
        tape::ask_for_technique(&mut world.fight.fighters[index], content);
    }
}

/// Its answer to a blow, which is asked for on the stun's last tick so as to come on the first after it.
fn reverse(world: &mut World, index: usize) -> Option<PlayerInput> {
    let (dummy, content) = (world.fight.staged.dummy.as_ref()?, world.content);
    let is_due = matches!(world.fight.fighters[index].act,
        Act::Stun { why: Stun::Hurt | Stun::Blocked, age, length } if age + Ticks(1) >= length);
    match dummy.reversal? {
        Reversal::Attack(name) if is_due && content.moves.contains(MoveId::named(&name)) => {
            let kind = world.kind(index);
            world.fight.fighters[index].facing = towards_player(world.fight, &world.fight.fighters[index]);
            Some(ask_for(&mut world.fight.fighters[index], kind, MoveId::named(&name), content))
        }
        Reversal::Tape if is_due || !dummy.tape.played.is_zero() => {
            if is_due {
                tape::wind_back(world, index);
            }
            Some(tape::go_on(world))
        }
        _ => None,
    }
}

fn towards_player(fight: &Fight, me: &Fighter) -> Facing {
    Facing::of(fight.hero().position.x - me.position.x).unwrap_or(me.facing)
}

/// The Guttered turn by themselves, and take their time about it. One of the five faces as it is steered.
pub fn face_player(world: &mut World, index: usize) {
    let (towards, steers) =
        (towards_player(world.fight, &world.fight.fighters[index]), !world.kind(index).stances.is_empty());
    let me = &mut world.fight.fighters[index];
    if steers && matches!(me.act, Act::Free | Act::Guard { .. }) {
        me.facing = towards;
    }
}

/// It moves only to come back into the picture.
fn stand(world: &mut World, index: usize) -> PlayerInput {
    face_player(world, index);
    let (me, mut input) = (&world.fight.fighters[index], PlayerInput::default());
    if !world.fight.camera.shows(me.position.x, world.kind(index).body.width * 1.5) {
        input.hold(towards_player(world.fight, me).action());
    }
    input
}

/// It is given the window, and does not press for it, as most kinds have none of their own.
fn parry_what_comes(world: &mut World, index: usize) {
    let (rules, me) = (&world.content.practice.dummy, &world.fight.fighters[index]);
    let can_parry = match me.act {
        Act::Free | Act::Stun { why: Stun::Blocked, .. } => true,
        Act::Guard { age, window } => age + Ticks(1) >= window,
        _ => false,
    };
    if can_parry && is_threatened(me, world.fight, world.content) {
        world.fight.fighters[index].act = Act::Guard { age: Ticks::ZERO, window: rules.parry_window };
    }
}

fn is_threatened(me: &Fighter, fight: &Fight, content: &Content) -> bool {
    let (lead, body) = (content.practice.dummy.parry_lead, hurt_box(me, content));
    let is_swinging = |foe: &Fighter| {
        let (Some(swing), Some((Move { hit: Some(hit), windup, .. }, phase))) =
            (foe.active_move(), current_move(foe, content))
        else {
            return false;
        };
        let is_near = (foe.position.x - me.position.x).abs() < hit.area.reach() + LONGEST_LUNGE;
        is_near && swing.age + lead >= *windup && phase < Phase::Recovery && !me.met.contains(&swing.blow)
    };
    let is_hooking = |foe: &Fighter| foe.aiming.line.is_some_and(|line| line.anchor == Anchor::Foe(me.id));
    foes(fight, me.team).any(|(_, foe)| is_swinging(foe) || is_hooking(foe))
        || fight.projectiles.iter().filter(|shot| shot.team != me.team && shot.waits.is_zero()).any(|shot| {
            let soon = shot.velocity.length() * (lead + Ticks(1)).seconds();
            body.distance_to(shot.position) <= content.projectiles[shot.kind].radius + soon
        })
}

/// Walks into range, and attacks whenever it has rested.
fn repeat(world: &mut World, index: usize, id: MoveId) -> PlayerInput {
    face_player(world, index);
    let (content, kind, arena) = (world.content, world.kind(index), world.arena());
    let mut input = PlayerInput::default();
    let (me, hero) = (&world.fight.fighters[index], world.fight.hero());
    if abilities::charge(me, content).is_some_and(|charge| charge < 1.0) {
        input.hold(Action::Mechanic);
    }
    let Some(action) = content.moves.get(id).filter(|_| me.act == Act::Free && hero.is_standing()) else {
        return input;
    };
    let (towards, distance) = (towards_player(world.fight, me), (hero.position.x - me.position.x).abs());
    let is_in_range = distance <= range(kind, id, action, content) * WELL_IN_RANGE
        && world.fight.camera.shows(me.position.x, kind.body.width);
    let is_aerial = kind.stances.iter().any(|stance| stance.air == id || stance.plunge == id);
    let is_leaping = is_aerial && !me.is_grounded() && is_in_range;
    let route = navigate::route(me, hero.position, arena, kind.movement.leap(&content.rules.physics));
    let (is_poised, is_falling) = (me.facing == towards && me.is_grounded(), me.velocity.y > 0.0);
    let Some(dummy) = &mut world.fight.staged.dummy else { return input };
    dummy.rest.count_down();
    match route {
        Some(route) if !is_leaping => return route,
        _ if !is_in_range => input.hold(towards.action()),
        _ if !dummy.rest.is_zero() => {}
        _ if is_aerial && is_poised => input.press(Action::Jump),
        _ if if is_aerial { is_falling } else { is_poised } => {
            dummy.rest = content.practice.dummy.rest;
            input = ask_for(&mut world.fight.fighters[index], kind, id, content);
        }
        _ => {}
    }
    input
}

fn range(kind: &Kind, id: MoveId, action: &Move, content: &Content) -> f32 {
    let technique = kind.techniques.iter().find(|technique| technique.perform == id);
    let action = action.charge.map_or(action, |charge| &content.moves[charge.full]);
    let aimed = kind.line.map(|line| line.range).or(kind.aim.map(|aim| aim.range)).unwrap_or(f32::MAX);
    let reach = || action.hit.as_ref().map_or(aimed, |hit| hit.area.reach() + action.motion.seek);
    // Bodies cannot come nearer than about this, however short the reach.
    technique.map_or_else(reach, |technique| technique.range.1).max(kind.body.width + 60.0)
}

/// One of the five is put in the stance, and at the place in a chain, from which a press gives this move.
fn ask_for(me: &mut Fighter, kind: &Kind, id: MoveId, content: &Content) -> PlayerInput {
    let mut input = PlayerInput::default();
    if let Some(number) = kind.techniques.iter().position(|technique| technique.perform == id) {
        input.technique = Some(number as u8);
        return input;
    }
    if kind.mechanic().is_some_and(|mechanic| mechanic.perform == id) {
        input.press(Action::Mechanic);
        return input;
    }
    me.stance =
        kind.stances.iter().position(|stance| content.attacks_in(stance).any(|it| it == id)).unwrap_or(0);
    (me.inputs.chain, me.timers.chain, me.timers.attack_cooldown) =
        (Some(id), content.rules.input.chain, Ticks::ZERO);
    let is_plunge = kind.stances.get(me.stance).is_some_and(|stance| stance.plunge == id);
    input.press(if is_plunge { Action::Heavy } else { Action::Attack });
    input
}
