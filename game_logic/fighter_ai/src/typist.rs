//! The `typist` bot: it types at a set speed, slips now and then, and plays Inkroad sensibly.
//!
//! A word of n letters takes it the time of n + 1 keys, as words a minute are counted. The extra one is its look round.

use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::typing::{BACKSPACE, Typed};
use paperwick_content::Content;
use paperwick_content::inkroad::{Beat, Equipment, Use, Variation, letters};
use paperwick_query::modes::inkroad;
use paperwick_query::modes::inkroad::{ideas, kit, story};
use paperwick_state::bot::Bot;
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::{Battle, Foe, Leg, Offer, Purpose, Road, Typist, Veil};

pub fn play(bot: &mut Bot, fight: &Fight, content: &Content) -> Typed {
    let (rules, mut typed) = (&content.inkroad.rules.typist, Typed::new());
    let (Some(road), Bot { typist, random, .. }) = (inkroad::road(fight), bot) else { return typed };
    if let Leg::Scene(telling) = &road.leg
        && let Some(Beat::Say { text, .. }) =
            story::steps(telling, content).get(telling.step).map(|it| &it.beat)
    {
        let has_read = telling.age.seconds() >= 60.0 * text.split(' ').count() as f32 / rules.reads;
        typed.push_str(if has_read { "\n" } else { "" });
        return typed;
    }
    typist.due -= 1.0;
    if typist.due > 0.0 {
        return typed;
    }
    let key_time = key_time(typist) * random.between(1.0 - rules.unevenness, 1.0 + rules.unevenness);
    if let Some(line) = road.slate.in_hand().filter(|it| it.is_between_words() && typist.word.is_none()) {
        let cannot_wait = |offer: &&Offer| !matches!(offer.purpose, Purpose::Attack(_) | Purpose::Gather);
        let urgent = choose(typist, road, fight, content).filter(cannot_wait);
        typist.word = Some(urgent.unwrap_or(line).word);
        if urgent.is_some() {
            typed.push(BACKSPACE);
            typist.due += 2.0 * key_time;
            return typed;
        }
    }
    let watched = road.slate.offers.iter().find(|offer| Some(offer.word) == typist.word);
    let Some(offer) = road.slate.in_hand().or(watched) else {
        let chosen = choose(typist, road, fight, content);
        typist.word = chosen.map(|offer| offer.word);
        let pause = if matches!(road.leg, Leg::Battle(_)) { key_time } else { rules.ponders.0 as f32 };
        typist.due = if chosen.is_some() { typist.due + pause } else { 0.0 };
        return typed;
    };
    let is_veiled = match offer.veil {
        Veil::Turned(turned) => turned >> offer.written & 1 == 1,
        veil => !matches!(veil, Veil::None | Veil::Eaten(0)),
    };
    let slips = random.chance(rules.slips);
    // A mark begins no word and is in none, so a slip is only ever a slip.
    typed.push(offer.wanted().filter(|_| !slips).unwrap_or(';'));
    let after = offer.text().chars().skip(offer.written + 1).find(|&letter| !letters::is_stop(letter));
    if !slips && after.is_none_or(|letter| letter == ' ' && offer.is_line()) {
        (typist.word, typist.count) = (None, typist.count + 1);
    }
    typist.due += key_time * if is_veiled { rules.veiled } else { 1.0 };
    typed
}

/// In ticks.
fn key_time(typist: &Typist) -> f32 {
    60.0 * TICKS_PER_SECOND as f32 / (5.0 * typist.wpm)
}

fn choose<'a>(typist: &Typist, road: &'a Road, fight: &Fight, content: &Content) -> Option<&'a Offer> {
    let offers = &road.slate.offers;
    match &road.leg {
        Leg::Battle(battle) => fight_with(typist, road, battle, fight, content),
        Leg::Stall => {
            let (wares, held) = (&content.inkroad.kit, kit::in_hand(&road.journey, content));
            let is_better = |it: &Equipment| it.damage > held.damage && it.cooldown <= held.cooldown;
            let price = |offer: &Offer| match offer.purpose {
                Purpose::Upgrade(word) => wares.upgrade(word).map(|upgrade| upgrade.cost),
                Purpose::Equip(word) => wares.equipment(word).filter(|it| is_better(it)).map(|_| 0),
                _ => Some(u32::MAX),
            };
            offers.iter().filter(|offer| price(offer).is_some()).min_by_key(|offer| price(offer))
        }
        _ => offers.get(typist.count as usize % offers.len().max(1)),
    }
}

fn fight_with<'a>(
    typist: &Typist,
    road: &'a Road,
    battle: &Battle,
    fight: &Fight,
    content: &Content,
) -> Option<&'a Offer> {
    let (slate, perks, health) =
        (&road.slate, kit::perks(&road.journey, content), fight.hero().health.share());
    let time_for = |offer: &Offer| (offer.letters() + 1) as f32 * key_time(typist);
    let soonest = battle.foes.iter().map(|foe| foe.timer.0 as f32).fold(f32::MAX, f32::min);
    let is_crowded = battle.foes.len() >= 3;
    let is_called_for = |offer: &&Offer| match offer.purpose {
        Purpose::Riposte(_) | Purpose::Secret(_) => true,
        Purpose::Item(word) => content.inkroad.kit.item(word).is_some_and(|item| match item.does {
            Use::Mend(share) => health < 1.0 - share * 1.3,
            Use::Shelter(_) => health < 0.4 && !battle.foes.is_empty(),
            Use::Bind(_) | Use::Cast(_) => is_crowded,
        }),
        // When there is time for the guard, but not for another word before it.
        Purpose::Defend => {
            let is_bare = road.guards == 0 && road.shelter.is_zero();
            is_bare && (time_for(offer)..time_for(offer) + 7.0 * key_time(typist)).contains(&soonest)
        }
        Purpose::Cast => road.meter >= perks.tiers as f32 && !battle.foes.is_empty(),
        Purpose::Gather => typist.count % 4 == 3,
        _ => false,
    };
    let variation = ideas::variation(&road.journey, content);
    let favoured = ideas::favoured(variation, battle);
    let weakness = |foe: &&Foe| match variation {
        _ if favoured == Some(foe.id) => 0,
        Some(Variation::Rewind(_)) => foe.timer.0,
        _ => fight.fighter(foe.id).map_or(0, |fighter| fighter.health.now as u32),
    };
    let can_read =
        |foe: &&Foe| slate.offer(Purpose::Attack(foe.id)).is_some_and(|it| it.veil != Veil::Covered);
    // A word is worth waiting for if its foe is the only one that takes a full cut.
    let is_worth_it =
        |foe: &&Foe| !matches!(variation, Some(Variation::Queue(_))) || favoured == Some(foe.id);
    let with_words = battle.foes.iter().filter(can_read).filter(is_worth_it);
    (slate.offers.iter().find(is_called_for))
        .or_else(|| slate.offer(Purpose::Attack(with_words.min_by_key(weakness)?.id)))
        .or_else(|| slate.offer(Purpose::Gather).filter(|_| battle.foes.is_empty()))
}
