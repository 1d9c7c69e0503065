//! A battle: foes come to their stations, their timers run, and each stance is kept in words.

use paperwick_api::event::{Event, Role};
use paperwick_api::time::Ticks;
use paperwick_api::{Name, vec2};
use paperwick_content::inkroad::{FoePlan, LegPlan, Letters, Secret, lead_of};
use paperwick_query::cues;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Driver, Facing, Stun};
use paperwick_state::inkroad::{Battle, Foe, Leg, Offer, Purpose, Road};

use super::kit::Perks;
use super::{ideas, kit, legs, offers, pace, slate, words};

pub fn step(world: &mut World, road: &mut Road) {
    let content = world.content;
    let (Leg::Battle(mut battle), Some(LegPlan::Battle { foes, at_once, gap, secret, .. })) =
        (std::mem::take(&mut road.leg), legs::plan(&road.journey, content))
    else {
        // The content was edited under it, and the leg begins again as what it now is.
        return legs::set_out(world.fight, world.rules, road, content);
    };
    clear_the_fallen(world, &mut battle, foes.len());
    // A battle that is won by writing goes round its list until it is.
    let progress = ideas::progress(road, &battle, content);
    let listed = match progress {
        Some(1.0..) => 0,
        Some(_) => usize::MAX,
        None => foes.len(),
    };
    if listed == 0 && battle.won.is_none() {
        ideas::give_way(world, road, &mut battle);
    }
    battle.next_in.count_down();
    battle.found.iter_mut().for_each(Ticks::advance);
    if battle.sent < listed && battle.next_in.is_zero() && battle.foes.len() < *at_once {
        let name = foes[battle.sent % foes.len()];
        let has_boss = content.inkroad.foes[&foes[0]].is_boss(content);
        if send(world, road, &mut battle, name, has_boss) {
            (battle.sent, battle.next_in) = (battle.sent + 1, *gap);
        }
    }
    if battle.foes.is_empty() && battle.sent > 0 {
        // A fast typist is not kept waiting.
        battle.next_in = battle.next_in.min(content.inkroad.rules.field.opening.scaled(0.2));
    }
    if battle.foes.is_empty() && battle.sent >= listed {
        return rest(world, road, battle);
    }
    if !world.fight.held {
        road.guard_age.advance();
        road.shelter.count_down();
        battle.foes.iter_mut().for_each(|foe| run_timer(world, road, foe));
    }
    keep_in_words(world, road, &mut battle, secret.as_ref());
    ideas::step(world, road, &mut battle);
    count_time(world, road);
    road.leg = Leg::Battle(battle);
}

fn clear_the_fallen(world: &mut World, battle: &mut Battle, listed: usize) {
    let content = world.content;
    battle.foes.retain(|foe| {
        let (Some(plan), fighter) = (content.inkroad.foes.get(&foe.name), world.fight.fighter(foe.id)) else {
            return false;
        };
        let stands = fighter.is_some_and(|fighter| fighter.is_standing());
        if !stands {
            battle.experience += plan.experience;
            // No more come once their boss is down.
            battle.sent = if plan.is_boss(content) { listed } else { battle.sent };
        }
        stands
    });
}

/// Says whether a station was free for it.
fn send(world: &mut World, road: &Road, battle: &mut Battle, name: Name, has_boss: bool) -> bool {
    let (content, field) = (world.content, &world.content.inkroad.rules.field);
    let stations: Vec<usize> =
        if has_boss { field.boss_stations.clone() } else { (0..field.stations.len()).collect() };
    let is_orphaned = |it| matches!(road.slate.in_hand(), Some(&Offer { purpose: Purpose::Attack(_), station, .. }) if station == it);
    let Some(station) =
        stations.into_iter().find(|&it| battle.foes.iter().all(|foe| foe.station != it) && !is_orphaned(it))
    else {
        return false;
    };
    let (plan, at) =
        (&content.inkroad.foes[&name], vec2(road.home + field.stations[station], world.arena().ground));
    let health = plan.health * pace::scales(road, world.fight.difficulty, content).0;
    let fighter = (world.rules.enlist)(world.fight, content, plan.kind, at);
    (fighter.tier, fighter.elite, fighter.facing, fighter.driver) =
        (plan.tier.max(1), plan.elite, Facing::Left, Driver::Dummy);
    fighter.role = if plan.is_boss(content) { Role::Boss } else { Role::Wave };
    fighter.extra_health = health / (world.rules.full_strength)(fighter, content).0 - 1.0;
    (world.rules.restore)(fighter, content);
    let (mut foe, index) =
        (Foe { id: fighter.id, name, station, ..Foe::default() }, world.fight.fighters.len() - 1);
    (world.rules.enter)(world, index);
    wind(world, road, &mut foe, plan);
    battle.foes.push(foe);
    true
}

/// Sets a foe's timer going again, for an attack that is chosen now so that it can be shown.
fn wind(world: &mut World, road: &Road, foe: &mut Foe, plan: &FoePlan) {
    let phase = world.fight.fighter(foe.id).map_or(0, |fighter| fighter.phase.clamp(1, 3) as usize - 1);
    let haste = plan.twist.as_ref().map_or(1.0, |twist| twist.timer[phase]);
    let pace = pace::scales(road, world.fight.difficulty, world.content).1;
    foe.timer_length = plan.timer.scaled(pace * haste * world.fight.random.between(0.9, 1.1)).max(Ticks(60));
    (foe.timer, foe.attack) = (foe.timer_length, world.fight.random.bits() as usize % plan.attacks.len());
    foe.is_striking = false;
}

fn run_timer(world: &mut World, road: &Road, foe: &mut Foe) {
    let (content, Some(index)) = (world.content, world.fight.index_of(foe.id)) else { return };
    let (plan, act) = (&content.inkroad.foes[&foe.name], world.fight.fighters[index].act);
    foe.open.count_down();
    let is_stopped = matches!(
        act,
        Act::Arrive { .. } | Act::Stun { why: Stun::Broken | Stun::Bound | Stun::Rekindle, .. }
    );
    let ambush = kit::perks(&road.journey, content).ambush;
    if matches!(act, Act::Arrive { age, length } if age + Ticks(1) >= length) && !ambush.is_zero() {
        world.fight.fighters[index].act = Act::Free;
        words::bind(world, index, ambush);
    }
    // A blow that has fallen, and one that was knocked out of its hands, both start the timer again.
    if foe.is_striking && !matches!(act, Act::Move(_)) || foe.timer.is_zero() && !foe.is_striking {
        return wind(world, road, foe, plan);
    }
    if is_stopped {
        return;
    }
    let attack = plan.attacks[foe.attack % plan.attacks.len()];
    let due = lead_of(attack, content).unwrap_or_default() + Ticks(1);
    if !foe.is_striking && foe.timer <= due {
        (foe.is_striking, world.fight.fighters[index].inputs) = (true, Default::default());
        (world.rules.begin_move)(world, index, attack);
    }
    foe.timer = if foe.is_striking {
        foe.timer - Ticks(1)
    } else {
        (foe.timer - ideas::timer_speed(world, road)).max(due)
    };
}

fn keep_in_words(world: &mut World, road: &mut Road, battle: &mut Battle, secret: Option<&Secret>) {
    let (content, perks) = (world.content, kit::perks(&road.journey, world.content));
    let wanted = wanted_words(world, road, battle, &perks);
    // A word that is begun can be finished though its foe has fallen: the cut goes to another.
    let is_kept = |offer: &Offer| match offer.purpose {
        Purpose::Item(_) | Purpose::Secret(_) => true,
        purpose => offer.is_in_hand() || wanted.iter().any(|(it, _)| *it == purpose),
    };
    road.slate.offers.retain(is_kept);
    let items =
        kit::items(&road.journey, content).into_iter().map(|item| (Purpose::Item(item.word), item.word));
    let secret =
        secret.filter(|it| (perks.sees || !it.needs_sight) && !road.journey.secrets.contains(&it.word));
    for (purpose, word) in items.chain(secret.map(|it| (Purpose::Secret(it.word), it.word))) {
        if road.slate.wait(purpose).is_none() {
            slate::offer_fixed(&mut road.slate, purpose, word);
        }
    }
    for (purpose, letters) in wanted {
        if road.slate.offer(purpose).is_none() && road.slate.wait(purpose).is_none() {
            offers::offer(world, road, battle, purpose, letters);
        }
    }
}

fn wanted_words(world: &World, road: &Road, battle: &Battle, perks: &Perks) -> Vec<(Purpose, Letters)> {
    let (inkroad, mut wanted) = (&world.content.inkroad, Vec::new());
    for foe in &battle.foes {
        let (fewest, most) = inkroad.foes[&foe.name].letters;
        wanted.push((Purpose::Attack(foe.id), (fewest + perks.longer, most + perks.longer)));
        wanted.extend(
            (!foe.open.is_zero()).then_some((Purpose::Riposte(foe.id), inkroad.rules.attack.riposte)),
        );
    }
    let (rules, shortened) = (&inkroad.rules, |letters: usize| letters.saturating_sub(perks.shorter).max(3));
    let quick = |(fewest, most): Letters| (shortened(fewest), shortened(most));
    if battle.sent > 0 {
        // A parry needs a fresh guard, so with that upgrade there is always another to write.
        let can_guard = (road.guards < perks.guards || perks.parries)
            && ideas::allows_guards(&road.journey, world.content);
        wanted.extend(can_guard.then_some((Purpose::Defend, rules.defence.letters)));
        wanted.extend(
            (road.meter < perks.tiers as f32).then_some((Purpose::Gather, quick(rules.magic.letters))),
        );
        wanted.extend((road.meter >= 1.0).then_some((Purpose::Cast, quick(rules.magic.cast_letters))));
    }
    wanted
}

/// Items and secrets are always there, and are not what the player is being timed on.
fn count_time(world: &World, road: &mut Road) {
    let is_timed = |offer: &Offer| offer.written > 0 || slate::stance_of(offer.purpose).is_some();
    let keys = &mut road.journey.keys;
    if road.slate.offers.iter().any(is_timed) {
        keys.offered.advance();
        if keys.offered.0.is_multiple_of(world.content.inkroad.rules.trace_every.0) {
            keys.trace.push((keys.characters, keys.offered));
        }
    }
}

fn rest(world: &mut World, road: &mut Road, mut battle: Battle) {
    let rules = &world.content.inkroad.rules;
    let since = battle.won.map_or(Ticks::ZERO, |since| since + Ticks(1));
    if since.is_zero() {
        road.slate.offers.retain(|offer| matches!(offer.purpose, Purpose::Secret(_)));
        world.fight.projectiles.clear();
        world.cue(cues::WAVE_CLEAR, 0);
        words::mend(world, rules.rest_heal);
        pace::adapt(road, &battle, world.content);
        let journey = &mut road.journey;
        journey.experience = journey.experience.saturating_add(battle.experience);
        world.emit(Event::Typing {
            wpm: journey.keys.words_a_minute(),
            accuracy: journey.keys.accuracy(),
            pace: journey.pace,
        });
    }
    if since < rules.field.victory {
        battle.won = Some(since);
        return road.leg = Leg::Battle(battle);
    }
    if ideas::progress(road, &battle, world.content).is_some() {
        world.fight.fighters.truncate(1);
    }
    legs::go_on(world, road);
}
