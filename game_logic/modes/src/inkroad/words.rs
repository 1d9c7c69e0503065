//! What a finished word does.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_content::inkroad::{LegPlan, Reward, Use, Variation};
use paperwick_query::flow;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Stun};
use paperwick_state::inkroad::{Leg, Offer, Order, Purpose, Road};

use super::{cue, ideas, kit, legs, name, slate, stall, story};

pub fn obey(world: &mut World, road: &mut Road, offer: &Offer) {
    let (rules, perks) = (&world.content.inkroad.rules, kit::perks(&road.journey, world.content));
    world.emit(Event::Word { word: slate::latest_word(offer), purpose: name(purpose_name(offer.purpose)) });
    world.cue(cue::WORD, 0);
    let cooldown = match offer.purpose {
        Purpose::Attack(foe) => attack(world, road, offer, foe),
        Purpose::Riposte(foe) => {
            road.orders.push_back(Order::Riposte { foe });
            rules.attack.riposte_lasts
        }
        Purpose::Defend => {
            (road.guards, road.guard_age) = ((road.guards + 1).min(perks.guards), Ticks::ZERO);
            world.cue(cue::GUARD, 0);
            rules.defence.cooldown
        }
        Purpose::Gather => {
            // A word that an upgrade has shortened is worth what it was.
            gather(world, road, (offer.letters() + perks.shorter) as f32);
            world.cue(cue::GATHER, 0);
            rules.magic.cooldown.scaled(perks.magic_cooldown)
        }
        Purpose::Cast => {
            let tier = (road.meter as usize).clamp(1, rules.magic.spells.len());
            road.orders.push_back(Order::Cast(rules.magic.spells[tier - 1]));
            road.meter *= perks.embers;
            mend(world, perks.warmth * tier as f32);
            rules.magic.cast_cooldown.scaled(perks.magic_cooldown)
        }
        Purpose::Item(word) => use_item(world, road, word).scaled(perks.item_cooldown),
        Purpose::Secret(_) => return find(world, road),
        Purpose::Upgrade(word) => return stall::buy(world, road, word),
        Purpose::Equip(word) => return stall::equip(world, road, word),
        Purpose::Onward => return legs::go_on(world, road),
        Purpose::Choice(choice) => return story::choose(world, road, choice),
    };
    if !offer.is_between_words() {
        slate::wait(&mut road.slate, offer.purpose, cooldown);
    }
}

fn purpose_name(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Attack(_) => "attack",
        Purpose::Riposte(_) => "riposte",
        Purpose::Defend => "defend",
        Purpose::Gather => "gather",
        Purpose::Cast => "cast",
        Purpose::Item(_) => "item",
        Purpose::Secret(_) => "secret",
        Purpose::Upgrade(_) => "upgrade",
        Purpose::Equip(_) => "equip",
        Purpose::Onward => "onward",
        Purpose::Choice(_) => "choice",
    }
}

/// Gives the cooldown.
fn attack(world: &mut World, road: &mut Road, offer: &Offer, foe: FighterId) -> Ticks {
    let (content, letters) = (world.content, slate::latest_word(offer).chars().count());
    let (rules, perks, blade) = (
        &content.inkroad.rules.attack,
        kit::perks(&road.journey, content),
        kit::in_hand(&road.journey, content),
    );
    let care = if offer.slips == 0 { perks.flawless } else { 1.0 };
    let flourish = rules.flourish.filter(|_| offer.is_line() && offer.wanted().is_none() && offer.kept == 0);
    if let Some(flourish) = flourish {
        world.cue(flourish.cue, world.fight.index_of(foe).unwrap_or(0));
    }
    let gain = flourish.map_or(1.0, |it| it.damage) * ideas::answer(world, road, offer, foe);
    let damage = (letters as f32 + rules.per_word) * blade.damage * perks.damage * care * gain;
    road.orders.push_back(Order::Cut {
        foe,
        damage,
        heavy: letters >= rules.heavy_from || flourish.is_some(),
        cleave: perks.cleave,
    });
    let variation = ideas::variation(&road.journey, content);
    let dye = if let Some(Variation::Dye(share)) = variation { share } else { 0.0 };
    gather(world, road, letters as f32 * (perks.sparks + dye));
    if matches!(variation, Some(Variation::Scraps(_))) {
        return Ticks::ZERO;
    }
    blade
        .cooldown
        .scaled(perks.attack_cooldown * (1.0 - flow::perks(world.fight.hero(), content).cooldown_cut))
}

fn gather(world: &mut World, road: &mut Road, letters: f32) {
    let (perks, before) = (kit::perks(&road.journey, world.content), road.meter);
    road.meter = (before + letters * world.content.inkroad.rules.magic.per_letter * perks.meter)
        .min(perks.tiers as f32);
    if road.meter as u32 > before as u32 {
        world.cue(cue::TIER, 0);
    }
}

pub fn mend(world: &mut World, share: f32) {
    let health = &mut world.fight.fighters[0].health;
    if share > 0.0 && !health.is_full() {
        health.add(health.most * share);
        world.cue(cue::MEND, 0);
    }
}

/// Gives the cooldown.
fn use_item(world: &mut World, road: &mut Road, word: Name) -> Ticks {
    let Some(item) = world.content.inkroad.kit.item(word) else { return Ticks::ZERO };
    match item.does {
        Use::Mend(share) => mend(world, share),
        Use::Shelter(length) => {
            road.shelter = length;
            world.cue(cue::SHELTER, 0);
        }
        Use::Bind(length) => (1..world.fight.fighters.len()).for_each(|index| bind(world, index, length)),
        Use::Cast(art) => road.orders.push_back(Order::Cast(art)),
    }
    item.cooldown
}

pub fn bind(world: &mut World, index: usize, length: Ticks) {
    let foe = &mut world.fight.fighters[index];
    if foe.is_in_play() && !foe.is_broken() {
        (foe.act, foe.velocity.x) = (Act::Stun { why: Stun::Bound, age: Ticks::ZERO, length }, 0.0);
        world.cue(cue::BIND, index);
    }
}

fn find(world: &mut World, road: &mut Road) {
    let Some(LegPlan::Battle { secret: Some(secret), .. }) = legs::plan(&road.journey, world.content) else {
        return;
    };
    road.journey.secrets.insert(secret.word);
    if let Leg::Battle(battle) = &mut road.leg {
        battle.found = Some(Ticks::ZERO);
    }
    world.emit(Event::Gain { kind: name("secret"), name: secret.word });
    let at = paperwick_api::vec2(road.home, world.arena().ground) + secret.at;
    world.cue(cue::SECRET, 0).at = at;
    match secret.gives {
        Reward::Equipment(word) => {
            kit::take_up(&mut road.journey, word);
            world.emit(Event::Gain { kind: name("equipment"), name: word });
        }
        Reward::Experience(amount) => {
            road.journey.experience = road.journey.experience.saturating_add(amount)
        }
        Reward::Mending(share) => mend(world, share),
    }
}
