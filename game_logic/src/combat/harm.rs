//! A blow that lands: damage, the whole stack of impact, and death.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_content::schema::{Advantage, Phase, Trait, Trigger};
use paperwick_query::boxes::current_move;
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_query::{cues, open};
use paperwick_state::contest::Contest;
use paperwick_state::fighter::{Act, Driver, Fighter, Footing, Stun, Team};
use paperwick_state::mind::EnemyIntent;

use super::{guard, versus};
use crate::flow::Prize;
use crate::{director, finisher, flow, open_rules, tally};

pub fn land(world: &mut World, index: usize, strike: &Strike) {
    try_land(world, index, strike);
}

/// Says whether it did: an open rule may turn it aside.
pub fn try_land(world: &mut World, index: usize, strike: &Strike) -> bool {
    let is_hit = strike.means != Means::Sap;
    let mut strike = *strike;
    if is_hit && !open_rules::lets_through(world, index, &mut strike, (Some(Trigger::BeforeHit), None)) {
        return false;
    }
    let (rules, victim) = (&world.content.rules, &world.fight.fighters[index]);
    let outmatched = is_outmatched(victim, &strike, world.content);
    let is_versus = versus::is_between_the_five(world.fight, victim, &strike);
    let holds = if is_versus { rules.versus.advantage } else { 1.0 };
    let advantage = |gain: f32| if outmatched { gain * holds + (1.0 - holds) } else { 1.0 };
    let (is_player, was_flung, to) = (victim.role == Role::Player, victim.is_flung(), victim.id);
    let attacker = world.fight.fighter(strike.by).filter(|it| it.id != victim.id);
    strike.blow.damage = strike.blow.damage
        * (damage_share(victim, &strike, world.content) * advantage(rules.advantage.damage))
        * open::modifier(victim, world.content, |status| status.takes)
        * attacker.map_or(1.0, |it| open::modifier(it, world.content, |status| status.deals))
        * if is_versus { versus::damage_share(&strike, world.content) } else { 1.0 };
    if is_versus {
        strike.blow.damage *= versus::freshness(&mut world.fight.fighters[index], &strike, world.content);
    }
    if is_hit && !open_rules::lets_through(world, index, &mut strike, (None, Some(Trigger::BeforeHurt))) {
        return false;
    }

    let (strike, amount) = (&strike, strike.blow.damage);
    world.emit(Event::Damage { from: strike.by, to, source: strike.source, amount });
    let moment = strike.cue(world, strike.blow.cue, index);
    (moment.damage, moment.shake) = (amount, strike.blow.shake);
    let is_spared = world.spares(index);
    let victim = &mut world.fight.fighters[index];
    victim.flash = is_hit;
    if !is_spared {
        victim.health.add(-amount);
    }
    if is_hit {
        let dies = victim.health.now <= 0.0;
        if is_versus && versus::is_news_to_a_person(world.fight, &world.fight.fighters[index], strike) {
            strike.cue(world, cues::HURT, index);
        }
        stop(world, index, strike, dies);
        let flinched = flinch(world, index, strike, outmatched, is_versus);
        settle_flow(world, index, strike, is_versus);
        if flinched {
            open_rules::of_fighter(world, index, Trigger::Stunned(Stun::Hurt));
        }
        open_rules::after_blow(world, index, strike, (Some(Trigger::Hit), Trigger::Hurt));
    }

    let victim = &world.fight.fighters[index];
    let flies_first = victim.is_flung() && !was_flung && !is_player;
    if victim.health.now <= 0.0 && !flies_first {
        kill(world, index, strike);
    } else if is_hit && victim.health.now > 0.0 && (is_versus || !is_player) {
        let share = if is_versus { versus::posture_share(victim, world.content) } else { 1.0 };
        guard::press(world, index, strike.blow.posture * share * advantage(rules.advantage.posture));
        if is_versus {
            versus::end_long_run(&mut world.fight.fighters[index], strike, world.content);
        }
    }
    true
}

fn settle_flow(world: &mut World, index: usize, strike: &Strike, is_versus: bool) {
    // In a trade, Flow won before a hurt and Flow won after it would not come to the same.
    let is_traded = matches!(strike.means, Means::Move { traded: true, .. });
    if let Some(attacker) = world.fight.index_of(strike.by).filter(|&it| !is_traded && it != index) {
        flow::reward_hit(world, attacker, Prize::for_striking(world, index, strike));
    }
    if world.fight.fighters[index].role == Role::Player {
        hurt_player(world, index, strike, is_versus);
    }
}

/// Whether the attacker's stance beats this victim.
fn is_outmatched(victim: &Fighter, strike: &Strike, content: &Content) -> bool {
    let Means::Move { advantage: Some(advantage), .. } = strike.means else { return false };
    match advantage {
        Advantage::Guards => guard::defence(victim, content).is_some() && victim.facing != strike.way,
        Advantage::Polearms => content.kinds[victim.kind].has(Trait::Polearm),
        Advantage::Heavies => content.kinds[victim.kind].has(Trait::Heavy),
    }
}

/// Arts and finishers always deal exactly what their rules say.
fn damage_share(victim: &Fighter, strike: &Strike, content: &Content) -> f32 {
    let exposed = match (strike.means, current_move(victim, content)) {
        (Means::Move { .. }, Some((action, Phase::Recovery))) => action.exposed,
        (Means::Move { .. }, Some((action, _))) if action.armoured => content.rules.armour,
        _ => 1.0,
    };
    let to_weapons = content.kinds[victim.kind].modifiers.exposed.as_ref();
    let to_weapons = to_weapons.filter(|_| matches!(strike.means, Means::Move { .. } | Means::Shot));
    open::own(to_weapons, victim, content).map_or(1.0, |share| share.max(0.0)) * exposed
}

fn hurt_player(world: &mut World, index: usize, strike: &Strike, is_versus: bool) {
    if !is_versus {
        world.fight.fighters[index].timers.mercy = world.content.rules.mercy;
    }
    flow::punish_hurt(world, index);
    let (team, is_by_the_arena) =
        (world.fight.fighters[index].team, world.fight.fighters[index].id == strike.by);
    if let Some(tally) = tally::of(world.fight, team) {
        if is_by_the_arena {
            tally.hurt_this_wave = true;
        } else {
            tally::hurt(tally, strike.by_kind, strike.blow.damage);
        }
        if !strike.blow.unblockable {
            tally::missed_parry(tally);
        }
    }
}

fn stop(world: &mut World, index: usize, strike: &Strike, dies: bool) {
    let stops = &world.content.rules.hit_stop;
    let length = match strike.means {
        Means::Finisher(..) => stops.finisher,
        _ if dies => stops.finisher,
        _ if let Some(own) = strike.blow.hit_stop => own,
        _ if strike.blow.heavy => stops.heavy,
        _ => stops.light,
    };
    if strike.holds_victim {
        world.hold(index, length);
    } else {
        // Held by each of a team's blows, a boss would lose its rhythm and most of its turns.
        let keeps_time = world.boss(index).is_some() && !matches!(strike.means, Means::Finisher(..));
        let victim = (!keeps_time).then_some(index);
        world.hit_stop(length, strike.attacker_in_reach(world).into_iter().chain(victim));
    }
}

/// Says whether it did.
fn flinch(world: &mut World, index: usize, strike: &Strike, outmatched: bool, is_versus: bool) -> bool {
    let (content, kind) = (world.content, world.kind(index));
    let victim = &mut world.fight.fighters[index];
    let knockback = strike.blow.knockback * vec2(strike.way.sign(), 1.0) / kind.body.weight;
    let armoured = current_move(victim, content)
        .is_some_and(|(action, phase)| action.armoured && (phase < Phase::Recovery || action.then.is_some()));
    let steadfast = kind.has(Trait::Heavy) || is_committed(victim, content);
    // An enemy stays open to its finisher, or stays tied, however else it is hit.
    let finished = matches!(strike.means, Means::Finisher(..));
    let too_light = steadfast && !strike.blow.heavy && !outmatched && !finished;
    let is_pinned = matches!(victim.act, Act::Stun { why: Stun::Broken | Stun::Bound | Stun::Rekindle, .. });
    let stays_down = victim.role != Role::Player && !finished && is_pinned;
    let cracks_armour = (outmatched && strike.blow.heavy) || (is_versus && strike.blow.breaks_guard);
    let stands_firm = stays_down || (armoured && !cracks_armour) || too_light;
    if stands_firm || !finished && open_rules::resists(victim, Stun::Hurt, content) {
        // It still gives a little, or the hit would not be felt.
        let gives = if stays_down && strike.blow.bats { 1.0 } else { content.rules.physics.braced_knockback };
        victim.velocity.x += knockback.x * gives;
        return false;
    }
    let was_juggled = victim.is_stunned(Stun::Hurt) && !victim.is_grounded();
    guard::regain_footing(victim);
    victim.hits_in_a_row = victim.hits_in_a_row.saturating_add(1);
    let mut length = strike.blow.stun;
    // Nobody shakes off a blow with no ground to stand on.
    let is_aloft = was_juggled || knockback.y < -content.rules.physics.air_hit_lift * 2.0;
    if let (Some(nature), Driver::Mind(mind)) = (&kind.mind, &mut victim.driver)
        && (1..=victim.hits_in_a_row).contains(&nature.patience)
        && !is_aloft
    {
        length = length.min(content.rules.minds.shake_off);
        mind.intent = EnemyIntent::Guard { left: content.rules.minds.guard_for.0 };
    }
    victim.act = Act::Stun { why: Stun::Hurt, age: Ticks::ZERO, length };
    (victim.velocity, victim.locomotion.jumping) = (knockback, false);
    if knockback.y < 0.0 {
        victim.footing = Footing::Air;
    }
    victim.knock = strike.blow.knockback_curve.map(|curve| (knockback.x, curve));
    true
}

/// Late in an enemy's wind-up a light cut is no answer: it must be parried or dodged.
fn is_committed(victim: &Fighter, content: &Content) -> bool {
    victim.role != Role::Player
        && victim.active_move().is_some_and(|active_move| {
            let action = &content.moves[active_move.of];
            let late = active_move.age + content.rules.commitment >= action.windup;
            action.is_attack() && late && action.phase(active_move.age) < Phase::Recovery
        })
}

pub fn kill(world: &mut World, index: usize, strike: &Strike) {
    let victim = &mut world.fight.fighters[index];
    // A rule may have got there first.
    if !victim.is_standing() {
        return;
    }
    (victim.act, victim.health.now) = (Act::Fallen { age: Ticks::ZERO }, 0.0);
    open_rules::after_blow(world, index, strike, (Some(Trigger::Kill), Trigger::Fall));
    open_rules::referee_kill(world, index, strike);
    let prize = Prize::for_striking(world, index, strike);
    let victim = &mut world.fight.fighters[index];
    if victim.is_standing() {
        return;
    }
    victim.marks.statuses.clear();
    let (role, tier, elite) = (victim.role, victim.tier, victim.elite);
    if role == Role::Player {
        if index == 0 {
            world.fight.tally.felled_by = Some(strike.by_kind).filter(|_| strike.by != world.fight.hero().id);
        }
        return fall(world, index, strike.by);
    }
    director::take_token_back(world, index);
    finisher::finish(world, index, strike);
    // A helper that was summoned is no prize.
    if world.fight.fighters[index].team == Team::Warm {
        return;
    }
    world.fight.tally.kills += 1;
    if let Some(boss) = world.boss(index) {
        let beaten = &mut world.fight.tally.best_boss_tier;
        *beaten = boss.tiers.map_or(*beaten, |_| tier.max(*beaten));
        world.cue(boss.fall_cue, index);
    }
    if let Some(killer) = world.fight.index_of(strike.by) {
        let worth = tier as f32 * if elite { world.content.director.elite.score } else { 1.0 };
        flow::reward_kill(world, killer, (world.kind(index).score as f32 * worth) as u32, prize);
    }
}

/// Puts out one of the five, who stays where it fell.
pub fn fall(world: &mut World, index: usize, by: FighterId) {
    let fighter = &mut world.fight.fighters[index];
    (fighter.act, fighter.health.now) = (Act::Fallen { age: Ticks::ZERO }, 0.0);
    fighter.marks.statuses.clear();
    fighter.deeds.falls += 1;
    let (id, team) = (fighter.id, fighter.team);
    world.emit(Event::Fall { id, by });
    let cue = match world.fight.contest {
        _ if world.fight.leader(team).is_some() => cues::CANDLE_OUT,
        Contest::Rounds(_) => cues::ROUND_WON,
        Contest::Practice { .. } | Contest::Tutorial(_) => cues::CANDLE_OUT,
        _ if team == Team::Warm => cues::PLAYER_FALL,
        _ => cues::CANDLE_OUT,
    };
    world.cue(cue, index);
    if world.fight.leader(team).is_none() {
        open_rules::referee(world, Trigger::SideOut, f32::from(team as u8));
    }
}
