//! Runs a move from its data: its phases, what it sets off, and what follows it.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::MoveId;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Move, MoveEffect, Phase, Trigger};
use paperwick_query::boxes::{Rect, current_move, hurt_box};
use paperwick_query::cues;
use paperwick_query::strike::SWEET_SPOT;
use paperwick_query::world::{World, nearest, quarry, seen_foes};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, ActiveMove, Facing, Footing};

use super::{charging, projectiles, versus};
use crate::{flow, open_rules};

pub fn begin(world: &mut World, index: usize, id: MoveId) {
    let blow = world.next_blow();
    begin_as(world, index, id, blow);
}

/// Any rule may have ended a move, or begun another.
pub fn is_still_in(world: &World, index: usize, blow: BlowId) -> bool {
    world.fight.fighters[index].active_move().is_some_and(|it| it.blow == blow)
}

fn begin_as(world: &mut World, index: usize, id: MoveId, blow: BlowId) {
    let action = &world.content.moves[id];
    let seek = seek_speed(world, index, action);
    let fighter = &mut world.fight.fighters[index];
    fighter.act =
        Act::Move(ActiveMove { of: id, blow, seek, from: fighter.position, ..ActiveMove::default() });
    (fighter.hits_in_a_row, fighter.locomotion.jumping) =
        (0, fighter.locomotion.jumping && action.motion.steer > 0.0);
    if action.hit.is_some() {
        (fighter.inputs.chain, fighter.timers.chain) = (None, Ticks::ZERO);
    }
    fighter.inputs.fork = (!action.branches.is_empty()).then_some((id, None));
    if action.motion.hop > 0.0 {
        (fighter.velocity.y, fighter.footing) = (-action.motion.hop, Footing::Air);
    } else if action.motion.hover {
        fighter.velocity.y = 0.0;
    }
    let (event, is_enemy) =
        (Event::Move { id: fighter.id, name: world.content.moves.name(id) }, fighter.role != Role::Player);
    world.emit(event);
    if let Some(cue) = action.opening_cue {
        world.cue(cue, index);
    }
    let is_announced = if is_enemy {
        action.is_attack()
    } else {
        versus::is_announced(world.fight, world.content, &world.fight.fighters[index], action)
    };
    if is_announced {
        world.cue(if action.is_unblockable() { cues::TELL_UNBLOCKABLE } else { cues::TELL_PARRY }, index);
    }
    open_rules::drop_stale_marks(world, index);
    if is_still_in(world, index, blow) {
        open_rules::of_move(world, index, Trigger::Start);
    }
    if action.windup.is_zero() && is_still_in(world, index, blow) {
        activate(world, index, action);
    }
}

fn seek_speed(world: &World, index: usize, action: &Move) -> f32 {
    let Some(hit) = action.hit.as_ref().filter(|_| action.motion.seek > 0.0 && !action.windup.is_zero())
    else {
        return 0.0;
    };
    let fighter = &world.fight.fighters[index];
    let swing = Rect::of_area(&hit.area, fighter.position, fighter.facing);
    let ahead = seen_foes(world.fight, fighter.team)
        .map(|(_, foe)| foe)
        .filter(|foe| fighter.faces(foe.position.x) && swing.is_level_with(hurt_box(foe, world.content)));
    let Some(foe) = nearest(ahead, fighter.position) else { return 0.0 };
    let gap = (foe.position.x - fighter.position.x).abs() - hit.area.reach() * SWEET_SPOT;
    // A foe far beyond its help is not what the swing was meant for.
    let worthwhile = gap < action.motion.seek + hit.area.reach();
    if worthwhile { gap.clamp(0.0, action.motion.seek) / action.windup.seconds() } else { 0.0 }
}

pub fn advance(world: &mut World, index: usize) {
    let Some((action, _)) = current_move(&world.fight.fighters[index], world.content) else { return };
    if action.charge.is_some_and(|charge| charging::hold(world, index, action, &charge)) {
        return;
    }
    let Act::Move(active_move) = &mut world.fight.fighters[index].act else { return };
    let recovery_begins = action.windup + action.active;
    if action.landing.is_some() && active_move.age + Ticks(1) >= recovery_begins {
        return;
    }
    active_move.age.advance();
    let ActiveMove { age, blow, .. } = *active_move;
    if age == action.windup {
        activate(world, index, action);
    }
    if is_still_in(world, index, blow) {
        open_rules::of_move(world, index, Trigger::Tick(age));
    }
    if age == recovery_begins && is_still_in(world, index, blow) {
        recover(world, index, action);
    }
    if age >= action.length() && is_still_in(world, index, blow) {
        open_rules::of_move(world, index, Trigger::End);
    }
    if age >= action.length() && is_still_in(world, index, blow) {
        match action.then {
            Some(sequel) => {
                face_nearest_foe(world, index);
                begin(world, index, sequel);
            }
            None => world.fight.fighters[index].act = Act::Free,
        }
    }
}

/// Goes on from a move that lasts until its fighter lands.
pub fn land(world: &mut World, index: usize) {
    let fighter = &world.fight.fighters[index];
    if let Some((Move { landing: Some(landing), .. }, Phase::Active | Phase::Recovery)) =
        current_move(fighter, world.content)
        && let Some(active_move) = fighter.active_move()
    {
        let hard = fighter.position.y - active_move.from.y >= landing.hard_from;
        let (dive, blow) = (*active_move, world.next_blow());
        // What a dive has not used on anybody it keeps for its landing.
        let marks = world.fight.fighters[index].marks.statuses.iter_mut();
        marks.filter(|mark| mark.blow == dive.blow && dive.struck == 0).for_each(|mark| mark.blow = blow);
        begin_as(world, index, if hard { landing.hard } else { landing.soft }, blow);
    }
}

fn activate(world: &mut World, index: usize, action: &Move) {
    match action.deed {
        Some(MoveEffect::Shoot { projectile, from }) => projectiles::fire(world, index, projectile, from),
        Some(MoveEffect::Volley(volley)) => crate::enemies::volley::loose(world, index, &volley),
        Some(MoveEffect::Blink { behind }) => blink(world, index, behind, action),
        None => {}
    }
    open_rules::of_fighter(world, index, Trigger::Active);
    if let Some(cue) = action.cue {
        world.cue(cue, index);
    }
}

fn recover(world: &mut World, index: usize, action: &Move) {
    let fighter = &mut world.fight.fighters[index];
    if action.hit.is_some() {
        fighter.timers.attack_cooldown =
            action.cooldown.scaled(1.0 - flow::perks(fighter, world.content).cooldown_cut);
    }
    if action.hit.is_some() || action.next.is_some() || !action.branches.is_empty() {
        (fighter.inputs.chain, fighter.timers.chain) = (action.next, world.content.rules.input.chain);
    }
    // A lunge ends crisply, unless the fighter is running on out of it.
    if action.motion.steer == 0.0 {
        let movement = &world.content.kinds[fighter.kind].movement;
        let runs_on = !action.is_attack() && fighter.inputs.input.lean() * fighter.velocity.x > 0.0;
        let most = if runs_on { movement.sprint } else { movement.run / 2.0 };
        fighter.velocity.x = fighter.velocity.x.clamp(-most, most);
    }
}

fn blink(world: &mut World, index: usize, behind: f32, action: &Move) {
    let Some(foe) = quarry(world.fight, &world.fight.fighters[index]) else { return };
    let (arena, room) = (world.arena(), world.kind(index).body.width);
    let side = |sign: f32| foe.position.x + sign * behind;
    // With a wall at the foe's back there is no behind, and it comes from the front.
    let fits = |x: f32| (room..arena.width - room).contains(&x);
    let x = Some(side(-foe.facing.sign())).filter(|&x| fits(x)).unwrap_or(side(foe.facing.sign()));
    let ledge = arena.surface_below(foe.position.x, foe.position.y);
    if let Some(cue) = action.cue {
        world.cue(cue, index);
    }
    let fighter = &mut world.fight.fighters[index];
    fighter.position = paperwick_api::vec2(x.clamp(ledge.left, ledge.right), ledge.y);
    (fighter.previous, fighter.velocity, fighter.footing) =
        (fighter.position, Default::default(), Footing::Ground);
    fighter.locomotion.on_platform = ledge.y != arena.ground;
    face_nearest_foe(world, index);
}

fn face_nearest_foe(world: &mut World, index: usize) {
    let fighter = &world.fight.fighters[index];
    if let Some(way) =
        quarry(world.fight, fighter).and_then(|foe| Facing::of(foe.position.x - fighter.position.x))
    {
        world.fight.fighters[index].facing = way;
    }
}
