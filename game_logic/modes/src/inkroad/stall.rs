//! The tea stall, where experience buys upgrades and equipment.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_content::Content;
use paperwick_query::world::World;
use paperwick_state::inkroad::{Purpose, Road};

use super::{cue, kit, name, slate};

/// Only what can be afforded has a word.
pub fn offer(road: &mut Road, content: &Content) {
    let (journey, wares) = (&road.journey, &content.inkroad.kit);
    let upgrades = wares.upgrades().filter(|upgrade| {
        let is_next = upgrade.needs.is_none_or(|needed| journey.upgrades.contains(&needed));
        is_next && !journey.upgrades.contains(&upgrade.word) && upgrade.cost <= journey.experience
    });
    let equipment = wares.equipment.iter().filter(|it| {
        let can_have =
            kit::owns(journey, it.word, content) || it.cost.is_some_and(|cost| cost <= journey.experience);
        can_have && it.word != kit::in_hand(journey, content).word
    });
    let wanted: Vec<_> = (upgrades.map(|it| (Purpose::Upgrade(it.word), it.word)))
        .chain(equipment.map(|it| (Purpose::Equip(it.word), it.word)))
        .chain([(Purpose::Onward, wares.onward)])
        .collect();
    road.slate.offers.retain(|offer| wanted.contains(&(offer.purpose, offer.word)));
    wanted.into_iter().for_each(|(purpose, word)| slate::offer_fixed(&mut road.slate, purpose, word));
}

pub fn buy(world: &mut World, road: &mut Road, word: Name) {
    let cost = world.content.inkroad.kit.upgrade(word).map(|upgrade| upgrade.cost);
    if pay(world, road, cost) {
        road.journey.upgrades.insert(word);
        world.emit(Event::Gain { kind: name("upgrade"), name: word });
    }
}

pub fn equip(world: &mut World, road: &mut Road, word: Name) {
    let is_owned = kit::owns(&road.journey, word, world.content);
    let cost =
        world.content.inkroad.kit.equipment(word).and_then(|it| if is_owned { Some(0) } else { it.cost });
    if pay(world, road, cost) {
        kit::take_up(&mut road.journey, word);
        world.emit(Event::Gain { kind: name("equipment"), name: word });
    }
}

/// Two words can be finished in one tick, so the price is checked again here.
fn pay(world: &mut World, road: &mut Road, cost: Option<u32>) -> bool {
    let Some(left) = cost.and_then(|cost| road.journey.experience.checked_sub(cost)) else { return false };
    road.journey.experience = left;
    world.cue(cue::BUY, 0);
    true
}
