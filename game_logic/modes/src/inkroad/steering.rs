//! Works the fighters as a player or a mind would: starts the moves that are written, and walks them back.

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Phase;
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::strike::SWEET_SPOT;
use paperwick_query::world::{World, nearest_foe};
use paperwick_state::fighter::{Act, ActiveMove, Facing, Fighter, Stun};
use paperwick_state::inkroad::{Leg, Order, Road, Stance};

use super::{cue, legs, with_road};

/// Nearer its place than this, a fighter stands still.
const AT_EASE: f32 = 14.0;
/// A cut from further than this leaves a trail of ink.
const FAR: f32 = 150.0;

pub fn steer(world: &mut World) {
    with_road(world, |world, road| {
        if world.fight.hero().is_standing() {
            take_the_next_order(world, road);
            steer_the_float(world, road);
        }
        let Leg::Battle(battle) = &road.leg else { return };
        if battle.won.is_some() {
            // Any that still stand have given way.
            let end = world.arena().width;
            world.fight.fighters[1..].iter_mut().for_each(|foe| foe.inputs.input = walk(foe, end));
        }
        for foe in &battle.foes {
            let Some(index) = world.fight.index_of(foe.id) else { continue };
            let station =
                world.content.inkroad.rules.field.stations.get(foe.station).copied().unwrap_or_default();
            let fighter = &mut world.fight.fighters[index];
            fighter.inputs.input = walk(fighter, road.home + station);
            // A timer is one blow, so a move that would run on into another stops short of it.
            let is_ending = |it: &ActiveMove| it.age + Ticks(1) >= world.content.moves[it.of].length();
            if !foe.is_striking && fighter.active_move().is_some_and(is_ending) {
                fighter.act = Act::Free;
            }
            if foe.is_striking {
                close_on(world, index, FighterId(0));
            }
        }
    });
}

/// Eases off as it arrives, so that it does not overshoot.
fn walk(fighter: &Fighter, to: f32) -> PlayerInput {
    let (gap, mut input) = (to - fighter.position.x, PlayerInput::default());
    if let Some(way) = Facing::of(gap).filter(|_| gap.abs() > AT_EASE) {
        input.hold(way.action());
        input.tilt = (gap.abs() * 3.0).min(255.0) as u8;
    }
    input
}

fn steer_the_float(world: &mut World, road: &mut Road) {
    let (content, field) = (world.content, &world.content.inkroad.rules.field);
    match road.orders.front().filter(|_| road.is_doing) {
        Some(&Order::Cut { foe, .. }) => close_on(world, 0, foe),
        Some(&Order::Cast(art))
            if content.arts.on(art).is_some_and(|it| content.moves[it.perform].carries()) =>
        {
            let nearest = nearest_foe(world.fight, world.fight.hero()).map(|foe| foe.position.x - FAR / 2.0);
            carry_to(world, 0, nearest.unwrap_or(road.home).min(road.home + field.stations[0] - FAR / 2.0));
        }
        // A spell sets out from home, so that it has every foe ahead of it.
        Some(Order::Cast(_)) => carry_to(world, 0, road.home),
        _ => {}
    }
    road.idle = if road.orders.is_empty() { road.idle + Ticks(1) } else { Ticks::ZERO };
    let (furthest, hero) = (legs::furthest(world.fight, content), &mut world.fight.fighters[0]);
    let mut input = match road.leg {
        Leg::Scene(telling) if !telling.is_stopped => {
            PlayerInput { tilt: (field.stroll * 255.0) as u8, ..walk(hero, furthest.max(hero.position.x)) }
        }
        Leg::Battle(_) if road.idle > field.linger => walk(hero, road.home),
        _ => PlayerInput::default(),
    };
    if input.held.is_empty() && matches!(road.leg, Leg::Battle(_)) && road.idle > field.linger {
        hero.facing = Facing::Right;
        if road.stance == Stance::Defence && road.guards > 0 {
            input.hold(Action::Parry);
        }
    }
    (hero.inputs.input, hero.inputs.buffer) = (input, Default::default());
    hero.stance = (road.stance as usize).min(content.kinds[hero.kind].stances.len() - 1);
}

/// Sets a wind-up's speed so that it ends with the foe where the blow looks solid.
fn close_on(world: &mut World, index: usize, foe: FighterId) {
    let (content, fighter) = (world.content, &world.fight.fighters[index]);
    let (Some((action, Phase::Windup)), Some(foe)) =
        (current_move(fighter, content), world.fight.fighter(foe))
    else {
        return;
    };
    let way = Facing::of(foe.position.x - fighter.position.x).unwrap_or(fighter.facing);
    let body = hurt_box(foe, content);
    let mark = action.hit.as_ref().map(|hit| {
        let lunge = action.motion.lunge * action.active.seconds() / 2.0;
        foe.position.x
            - way.sign() * ((body.max.x - body.min.x) / 2.0 + hit.area.reach() * SWEET_SPOT + lunge.min(60.0))
    });
    world.fight.fighters[index].facing = way;
    mark.into_iter().for_each(|mark| carry_to(world, index, mark));
}

fn carry_to(world: &mut World, index: usize, x: f32) {
    let fighter = &mut world.fight.fighters[index];
    let gap = (x - fighter.position.x) * fighter.facing.sign();
    if let Act::Move(active_move) = &mut fighter.act {
        let action = &world.content.moves[active_move.of];
        // The tick on which the wind-up ends is not spent in it.
        let left = (action.windup - active_move.age - Ticks(1)).max(Ticks(1));
        active_move.seek = gap / left.seconds() - action.motion.drift;
    }
}

/// A written word is never lost: it waits for the blow before it, and shakes off anything else.
fn take_the_next_order(world: &mut World, road: &mut Road) {
    let (content, hero) = (world.content, world.fight.hero());
    let is_mid_blow = current_move(hero, content).is_some_and(|(_, phase)| phase < Phase::Recovery);
    let Some(order) = road.orders.front_mut().filter(|_| !is_mid_blow) else { return };
    if let Order::Cut { foe, .. } | Order::Riposte { foe } = order {
        let target = world
            .fight
            .fighter(*foe)
            .filter(|it| it.is_standing())
            .or_else(|| nearest_foe(world.fight, hero));
        match target {
            Some(target) => *foe = target.id,
            None if matches!(&road.leg, Leg::Battle(battle) if battle.won.is_none()) => {
                return road.is_doing = false;
            }
            None => return (road.orders, road.is_doing) = Default::default(),
        }
    }
    road.is_doing = true;
    match *order {
        Order::Cut { foe, heavy, .. } => {
            let stance = &content.kinds[hero.kind].stances[0];
            let action = if heavy { stance.heavy } else { hero.inputs.chain.unwrap_or(stance.attack) };
            leave_a_trail(world, foe);
            (world.rules.begin_move)(world, 0, action);
        }
        Order::Riposte { foe } => {
            if !begin_a_finisher(world, foe) {
                (road.orders, road.is_doing) = (road.orders.split_off(1), false);
            }
        }
        Order::Cast(art) => {
            world.emit(Event::Art { id: hero.id, kind: art, flow: hero.flow.level });
            world.fight.tally.arts[art as usize] += 1;
            world.fight.fighters[0].facing = Facing::Right;
            let action = content.arts.on(art).map(|it| it.perform);
            action.into_iter().for_each(|action| (world.rules.begin_move)(world, 0, action));
            // One with no wind-up has been let loose already.
            if action.is_none_or(|action| content.moves[action].windup.is_zero()) {
                (road.orders, road.is_doing) = (road.orders.split_off(1), false);
            }
        }
    }
}

fn leave_a_trail(world: &mut World, foe: FighterId) {
    let hero = world.fight.hero().position.x;
    if let Some(gap) = world.fight.fighter(foe).map(|foe| foe.position.x - hero).filter(|gap| gap.abs() > FAR)
    {
        world.fight.fighters[0].facing = Facing::of(gap).unwrap_or_default();
        world.cue(cue::DASH, 0);
    }
}

fn begin_a_finisher(world: &mut World, foe: FighterId) -> bool {
    let Some(index) = world.fight.index_of(foe) else { return false };
    leave_a_trail(world, foe);
    let (reach, victim) = (world.content.finishers.reach, &mut world.fight.fighters[index]);
    victim.act = Act::Stun { why: Stun::Broken, age: Ticks::ZERO, length: Ticks(1) };
    let beside = victim.position.x - reach * 0.4;
    let hero = &mut world.fight.fighters[0];
    (hero.position.x, hero.inputs.input) = (beside, PlayerInput::default());
    (world.rules.try_finisher)(world, 0, false)
}
