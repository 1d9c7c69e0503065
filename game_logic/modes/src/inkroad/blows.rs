//! Lands the blows. Each goes to the one that it was written for, whoever else its blade passes.

use paperwick_api::event::Role;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Blow, Phase};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::cues;
use paperwick_query::strike::{Defence, Means, Outcome, Strike};
use paperwick_query::world::{World, foes, nearest};
use paperwick_state::fighter::{Act, Stun};
use paperwick_state::inkroad::{Leg, Order, Road, Stance};

use super::{ideas, kit, road, with_road};

/// Stands in for the fight's own phase of strikes, and says whether it did.
pub fn strike(world: &mut World) -> bool {
    with_road(world, |world, road| {
        carry_out(world, road);
        let Leg::Battle(battle) = &road.leg else { return };
        for (place, foe) in battle.foes.clone().into_iter().enumerate().filter(|(_, foe)| foe.is_striking) {
            let (Some(index), Some(plan)) =
                (world.fight.index_of(foe.id), world.content.inkroad.foes.get(&foe.name))
            else {
                continue;
            };
            if let Some(strike) =
                blow_of(world, index, 0, plan.damage).filter(|_| world.fight.hero().is_standing())
            {
                if let Leg::Battle(battle) = &mut road.leg {
                    (battle.foes[place].is_striking, battle.foes[place].timer) = (false, Ticks::ZERO);
                }
                receive(world, road, &strike);
            }
        }
    })
    .is_some()
}

/// What a shot does to the float, if this is Inkroad.
pub fn meet(world: &mut World, index: usize, strike: &Strike) -> Option<Outcome> {
    // What a scene performs hurts nobody.
    let Leg::Battle(battle) = &road(world.fight)?.leg else { return Some(Outcome::Missed) };
    if index != 0 {
        return None;
    }
    let plan = battle
        .foes
        .iter()
        .find(|foe| foe.id == strike.by)
        .and_then(|foe| world.content.inkroad.foes.get(&foe.name));
    let blow = Blow { damage: plan.map_or(strike.blow.damage, |plan| plan.damage), ..strike.blow };
    if !world.fight.hero().is_standing() {
        return Some(Outcome::Missed);
    }
    with_road(world, |world, road| receive(world, road, &Strike { blow, ..*strike }))
}

/// The blow of the move that `attacker` is in, on the ticks when it would hit.
fn blow_of(world: &World, attacker: usize, victim: usize, damage: f32) -> Option<Strike> {
    let (content, fighter) = (world.content, &world.fight.fighters[attacker]);
    let (action, _) = current_move(fighter, content).filter(|&(_, phase)| phase == Phase::Active)?;
    let of = fighter.active_move()?.of;
    Some(Strike {
        by: fighter.id,
        by_kind: fighter.kind,
        source: content.moves.name(of),
        means: Means::Move { of, advantage: None, traded: false },
        blow: Blow {
            damage,
            posture: 0.0,
            bats: false,
            snares: Default::default(),
            ..action.hit.as_ref()?.blow
        },
        id: None,
        way: fighter.facing,
        at: hurt_box(&world.fight.fighters[victim], content).centre(),
        holds_victim: false,
    })
}

fn carry_out(world: &mut World, road: &mut Road) {
    let is_active =
        current_move(world.fight.hero(), world.content).is_some_and(|(_, phase)| phase == Phase::Active);
    if !(road.is_doing && is_active) {
        return;
    }
    road.is_doing = false;
    match road.orders.pop_front() {
        Some(Order::Cut { foe, damage, cleave, .. }) => {
            let place = world.fight.fighter(foe).map(|foe| foe.position).unwrap_or_default();
            cut(world, road, foe, damage);
            let others =
                foes(world.fight, world.fight.hero().team).map(|(_, it)| it).filter(|it| it.id != foe);
            if let Some(next) = nearest(others, place).map(|next| next.id).filter(|_| cleave > 0.0) {
                cut(world, road, next, damage * cleave);
            }
        }
        Some(Order::Riposte { foe }) => {
            (world.rules.deliver_finisher)(world, 0);
            if let Leg::Battle(battle) = &mut road.leg {
                battle.foes.iter_mut().filter(|it| it.id == foe).for_each(|it| it.open = Ticks::ZERO);
            }
        }
        Some(Order::Cast(_)) | None => {}
    }
}

fn cut(world: &mut World, road: &Road, foe: FighterId, damage: f32) {
    let Some(index) = world.fight.index_of(foe).filter(|&index| world.fight.fighters[index].is_standing())
    else {
        return;
    };
    let share = if world.fight.fighters[index].is_broken() {
        world.content.inkroad.rules.attack.on_broken
    } else {
        1.0
    };
    if let Some(strike) = blow_of(world, 0, index, damage * share) {
        land_unflinching(world, index, &strike);
        for (neighbour, damage) in ideas::toppled_on(world, road, foe) {
            cut(world, road, neighbour, damage);
        }
    }
}

/// A cut cannot stop an attack whose timer has run out, nor a hurt one that has been written.
fn land_unflinching(world: &mut World, index: usize, strike: &Strike) {
    let before = world.fight.fighters[index].clone();
    let is_committed = current_move(&before, world.content)
        .is_some_and(|(action, phase)| phase < Phase::Recovery || action.then.is_some());
    // The move is set aside while the blow lands, so that its armour does not make the damage other than what is shown.
    if before.active_move().is_some() {
        world.fight.fighters[index].act = Act::Free;
    }
    (world.rules.land)(world, index, strike);
    let victim = &mut world.fight.fighters[index];
    if victim.is_standing()
        && !victim.is_broken()
        && (is_committed || matches!(before.act, Act::Arrive { .. }))
    {
        (victim.act, victim.velocity, victim.footing) = (before.act, before.velocity, before.footing);
    }
}

fn receive(world: &mut World, road: &mut Road, strike: &Strike) -> Outcome {
    let (rules, perks) = (&world.content.inkroad.rules.defence, kit::perks(&road.journey, world.content));
    let hero = &mut world.fight.fighters[0];
    let strike = Strike { blow: Blow { posture: 0.0, ..strike.blow }, ..*strike };
    let (is_guarded, can_stop) = (road.guards > 0, !strike.blow.unblockable);
    if !road.shelter.is_zero() {
        strike.cue(world, cues::SHIELD, 0);
        return Outcome::Blocked;
    }
    if is_guarded && can_stop && hero.active_move().is_none() {
        (hero.act, hero.facing) = (Act::Guard { age: Ticks::ZERO, window: Ticks(12) }, strike.way.opposite());
    }
    if is_guarded && can_stop && perks.parries && road.guard_age <= rules.parry_window {
        parry(world, road, &strike, perks.ripostes);
        return Outcome::Parried;
    }
    road.guards -= u32::from(is_guarded);
    if is_guarded && can_stop {
        (world.rules.blocked)(world, 0, &strike, Defence::Block);
        return Outcome::Blocked;
    }
    let share = match road.stance {
        _ if is_guarded => rules.unblockable,
        Stance::Defence => rules.in_stance,
        Stance::Attack | Stance::Magic => 1.0,
    };
    land_unflinching(
        world,
        0,
        &Strike { blow: Blow { damage: strike.blow.damage * share, ..strike.blow }, ..strike },
    );
    Outcome::Landed
}

fn parry(world: &mut World, road: &mut Road, strike: &Strike, ripostes: bool) {
    let rules = &world.content.inkroad.rules;
    (world.rules.parried)(world, 0, strike, road.guard_age);
    let Some(index) = strike.attacker_in_reach(world) else { return };
    let attacker = &mut world.fight.fighters[index];
    if attacker.active_move().is_some() {
        attacker.act =
            Act::Stun { why: Stun::Deflected, age: Ticks::ZERO, length: world.content.rules.parry.recoil };
    }
    let is_boss = attacker.role == Role::Boss;
    let amount = attacker.posture.most * rules.defence.parry_posture / if is_boss { 3.0 } else { 1.0 };
    (world.rules.press_posture)(world, index, amount);
    // A boss is open only once its posture has gone.
    let is_open = ripostes && (!is_boss || world.fight.fighters[index].is_broken());
    if let (Leg::Battle(battle), true) = (&mut road.leg, is_open) {
        battle
            .foes
            .iter_mut()
            .filter(|foe| foe.id == strike.by)
            .for_each(|foe| foe.open = rules.attack.riposte_lasts);
    }
}
