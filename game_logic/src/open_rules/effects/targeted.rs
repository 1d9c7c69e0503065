//! The effects that are done to a fighter.

use paperwick_api::event::{Event, Role};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_content::schema::{Blow, Effect, Manner, Sort, Style, Trigger};
use paperwick_query::abilities::ahead;
use paperwick_query::boxes::hurt_box;
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::strike::Outcome;
use paperwick_query::world::World;
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Footing};

use super::{MOST_SHOTS, perform_all};
use crate::combat::{face_as_steered, guard, moves};
use crate::flow;
use crate::open_rules::marks::Dose;
use crate::open_rules::{Play, blows, marks, of_fighter, places};

/// No rule moves a fighter faster.
const FASTEST: f32 = 10_000.0;

pub fn affect(world: &mut World, play: &mut Play, effect: &Effect, index: usize, amount: Option<f32>) {
    let fighter = &world.fight.fighters[index];
    let (id, on) = (fighter.id, play.on);
    match *effect {
        Effect::For(_, ref effects) => {
            play.on.other = Some(id);
            perform_all(world, play, effects);
            play.on.other = on.other;
        }
        Effect::Cue(Some(cue), _) => _ = world.cue(cue, index),
        Effect::Announce(name, _) => world.emit(Event::Mechanic { id, name }),
        Effect::Relight(_)
            if !fighter.is_standing()
                && fighter.role == Role::Player
                && open::can_heal(world.fight, world.content) =>
        {
            (world.modes.relight)(world, index, on.me.map_or(id, |me| me.id));
        }
        _ if !fighter.is_standing() => play.outcome = Outcome::Missed,
        Effect::Strike(_, blow, ref manner) => {
            let blow = Blow { damage: amount.map_or(blow.damage, |it| it.max(0.0)), ..blow };
            play.outcome = blows::strike(world, &on, index, blow, manner);
        }
        Effect::Apply(_, status, _) => {
            let way = play.cause.strike.map_or(on.facing, |strike| strike.way);
            let lasts = amount.map(|it| Ticks(it as u32));
            marks::apply(world, index, status, Dose { owner: blows::doer(&on), way, lasts });
        }
        _ => {
            let amount = amount.unwrap_or(0.0);
            change_numbers(world, &on, effect, index, amount);
            change_act(world, effect, index, amount);
            change_motion(world, &on, effect, index, amount);
        }
    }
}

fn change_numbers(world: &mut World, on: &Occasion, effect: &Effect, index: usize, amount: f32) {
    let (can_harm, can_heal) = (open::can_harm(world.fight), open::can_heal(world.fight, world.content));
    let kit = &world.kind(index).kit;
    let is_spared = !can_harm || world.spares(index);
    let fighter = &mut world.fight.fighters[index];
    match *effect {
        Effect::Sap(_, _, cue) if fighter.is_in_play() && amount > 0.0 => {
            let blow = Blow { damage: amount, style: Style::Fire, cue, ..Blow::default() };
            blows::strike(world, on, index, blow, &Manner { sort: Sort::Sap, ..Manner::default() });
        }
        Effect::PutOut(_, blow) if !is_spared => blows::put_out(world, on, index, blow),
        Effect::Heal(..) if can_heal => fighter.health.add(amount.max(0.0)),
        Effect::Health(..) if if amount < fighter.health.now { !is_spared } else { can_heal } => {
            fighter.health.now = amount.clamp(0.0, fighter.health.most);
        }
        Effect::Posture(..) if amount < 0.0 => fighter.posture.add(amount),
        Effect::Posture(..) if fighter.is_in_play() => guard::press(world, index, amount),
        Effect::Flow(..) => flow::give(world, index, amount),
        Effect::Ready(_, Action::Dash) => fighter.locomotion.air_dashes = 0,
        Effect::Ready(_, button) => {
            kit.iter()
                .filter(|it| it.button == button)
                .for_each(|it| fighter.timers.cooldowns[it.slot] = Ticks::ZERO);
        }
        Effect::Cool(_, button) => {
            let doing = fighter.active_move().map(|it| it.of);
            let used = kit
                .iter()
                .filter(|it| it.button == button)
                .max_by_key(|it| (doing == Some(it.perform), it.with.is_none()));
            used.into_iter().for_each(|it| fighter.timers.cooldowns[it.slot] = it.cooldown);
        }
        Effect::Remove(_, status) => marks::remove(world, index, status),
        Effect::Set(_, variable, _) => marks::set(world, index, variable, amount),
        Effect::Add(_, variable, _) => {
            let sum = fighter.marks.variable(variable) + amount;
            marks::set(world, index, variable, sum);
        }
        _ => {}
    }
}

fn change_act(world: &mut World, effect: &Effect, index: usize, amount: f32) {
    let (stances, has_room) = (&world.kind(index).stances, world.fight.projectiles.len() < MOST_SHOTS);
    let fighter = &mut world.fight.fighters[index];
    match *effect {
        Effect::Forget(_) => fighter.inputs.buffer = Default::default(),
        Effect::Stance(..) if !stances.is_empty() => fighter.stance = amount as usize % stances.len(),
        Effect::Prolong(..) if let Act::Stun { age, length, .. } = &mut fighter.act => {
            *if amount < 0.0 { age } else { length } += Ticks(amount.abs() as u32);
        }
        Effect::Stun(_, why, _)
            if !marks::resists(fighter, why, world.content) && (fighter.is_in_play() || fighter.flash) =>
        {
            (fighter.act, fighter.knock) =
                (Act::Stun { why, age: Ticks::ZERO, length: Ticks(amount as u32) }, None);
            of_fighter(world, index, Trigger::Stunned(why));
        }
        _ if !fighter.is_in_play() => {}
        Effect::Begin(_, action) if has_room => {
            guard::regain_footing(fighter);
            moves::begin(world, index, action);
        }
        Effect::Stop(_) => {
            guard::regain_footing(fighter);
            fighter.act = Act::Free;
        }
        Effect::Link(_) => {
            let links = fighter.inputs.chain.take().is_some()
                && fighter.inputs.links + 1 < stances.len()
                && fighter.is_grounded();
            if let Some(link) = stances.get(fighter.stance).and_then(|stance| stance.link).filter(|_| links) {
                fighter.inputs.links += 1;
                face_as_steered(fighter);
                moves::begin(world, index, link);
            }
        }
        _ => {}
    }
}

fn change_motion(world: &mut World, on: &Occasion, effect: &Effect, index: usize, amount: f32) {
    let me =
        on.me.and_then(|me| world.fight.index_of(me.id)).filter(|&me| world.fight.fighters[me].is_standing());
    let (fighter, speed) = (&mut world.fight.fighters[index], amount.clamp(-FASTEST, FASTEST));
    match *effect {
        Effect::Push(_, speed) => {
            let weight = world.content.kinds[fighter.kind].body.weight;
            fighter.velocity = speed * vec2(places::way(on, fighter.position).sign(), 1.0) / weight;
            if speed.y < 0.0 {
                (fighter.footing, fighter.locomotion.jumping) = (Footing::Air, false);
            }
        }
        Effect::SpeedX(..) => fighter.velocity.x = speed,
        Effect::SpeedY(..) => {
            fighter.velocity.y = speed;
            fighter.footing = if speed < 0.0 { Footing::Air } else { fighter.footing };
        }
        Effect::Leap(..) => {
            (fighter.velocity.y, fighter.footing) = (-speed, Footing::Air);
            (fighter.locomotion.jumping, fighter.timers.coyote) = (false, Ticks::ZERO);
        }
        Effect::Lock(..) => fighter.timers.steering_lock = Ticks(amount as u32),
        Effect::Bring(_, to) => places::put(world, index, ahead(on.at, on.facing, to)),
        Effect::Swap(_) if let Some(me) = me => places::swap(world, me, index),
        Effect::Steer(_) => steer(world, on, index),
        _ => {}
    }
}

fn steer(world: &mut World, on: &Occasion, index: usize) {
    let Host::Projectile(kind) = on.host else { return };
    let goal = hurt_box(&world.fight.fighters[index], world.content).centre();
    let Some(shot) = world.fight.projectiles.iter_mut().find(|shot| shot.blow == on.blow) else { return };
    let before = shot.velocity;
    shot.velocity = (goal - shot.position)
        .try_normalize()
        .map_or(before, |aim| aim * world.content.projectiles[kind].speed);
    // Only on turning back, or one that is steered on each tick would hit on each.
    if shot.velocity.dot(before) < 0.0 {
        let met = world.fight.fighters.iter_mut().flat_map(|fighter| &mut fighter.met);
        met.filter(|met| **met == on.blow).for_each(|met| *met = BlowId::default());
    }
}
