//! The words on offer: how they are drawn, and what a key does to them.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::time::Ticks;
use paperwick_api::typing::BACKSPACE;
use paperwick_content::Content;
use paperwick_content::inkroad::letters::family;
pub use paperwick_query::modes::inkroad::slate::{AFTERGLOW, draw, is_rest_of_a_capital, shows, writes};
use paperwick_query::world::World;
use paperwick_state::inkroad::{Leg, Offer, Purpose, Road, Slate, Stance, Wait};

use super::{cue, kit};

pub(super) fn age(slate: &mut Slate) {
    for offer in slate.offers.iter_mut().chain(&mut slate.finished) {
        offer.age.advance();
        offer.still.advance();
        offer.slipped.iter_mut().for_each(Ticks::advance);
    }
    slate.finished.retain(|offer| offer.age < AFTERGLOW);
    slate.stray = slate.stray.map(|age| age + Ticks(1)).filter(|&age| age < AFTERGLOW);
    slate.waits.retain_mut(|wait| !wait.left.count_down() && !wait.left.is_zero());
}

pub(super) fn wait(slate: &mut Slate, purpose: Purpose, length: Ticks) {
    slate.waits.push(Wait { purpose, left: length, length });
}

/// Offers a word that is fixed, unless it is on offer already or another begins as it does.
pub(super) fn offer_fixed(slate: &mut Slate, purpose: Purpose, word: Name) {
    let offer = Offer { purpose, word, ..Offer::default() };
    let initial = |offer: &Offer| offer.initial().map(family);
    if slate.offers.iter().all(|other| other.purpose != purpose && initial(other) != initial(&offer)) {
        slate.offers.push(offer);
    }
}

/// The first letters that a new word must leave alone: an item keeps its own even while it is away.
pub(super) fn taken(road: &Road, content: &Content) -> Vec<char> {
    let items = kit::items(&road.journey, content).into_iter().map(|item| item.word);
    items
        .chain(road.slate.offers.iter().map(|offer| offer.word))
        .filter_map(|word| word.chars().next())
        .collect()
}

/// Gives the word that the key finished, if it did.
pub(super) fn press(world: &mut World, road: &mut Road, key: char) -> Option<Offer> {
    let (slate, in_battle) = (&mut road.slate, matches!(road.leg, Leg::Battle(_)));
    let in_hand = slate.offers.iter().position(|offer| offer.written > 0);
    if let (BACKSPACE, Some(index)) = (key, in_hand) {
        slate.offers[index] = Offer { written: 0, slipped: None, ..slate.offers[index] };
        world.cue(cue::DROP, 0);
    }
    // A space after a word is a habit, and no slip.
    if key.is_control() || key.is_whitespace() && in_hand.is_none() || slate.offers.is_empty() {
        return None;
    }
    let typed = &world.input.typed;
    if slate.offers.iter().chain(&slate.finished).any(|offer| is_rest_of_a_capital(key, offer, typed)) {
        return None;
    }
    let is_next = |offer: &Offer| offer.wanted().is_some_and(|letter| writes(key, letter, typed));
    let index = in_hand.or_else(|| slate.offers.iter().position(is_next));
    let wanted = index.and_then(|index| slate.offers[index].wanted());
    let is_right = index.is_some_and(|index| is_next(&slate.offers[index]));
    if in_battle {
        count(road, wanted, is_right);
    }
    let slate = &mut road.slate;
    let Some(index) = index.filter(|_| is_right) else {
        match index.map(|index| &mut slate.offers[index]) {
            Some(offer) => (offer.slips, offer.slipped) = (offer.slips + 1, Some(Ticks::ZERO)),
            None => slate.stray = Some(Ticks::ZERO),
        }
        world.emit(Event::Slip { wanted });
        world.cue(cue::SLIP, 0);
        if in_battle {
            (world.rules.spend_flow)(world, 0, world.content.inkroad.rules.slip_flow);
        }
        return None;
    };
    let offer = &mut slate.offers[index];
    (offer.written, offer.still, offer.slipped) = (offer.written + 1, Ticks::ZERO, None);
    road.stance = stance_of(offer.purpose).unwrap_or(road.stance);
    world.cue(cue::LETTER, 0);
    offer.wanted().is_none().then_some(())?;
    let offer = Offer { age: Ticks::ZERO, ..slate.offers.remove(index) };
    slate.finished.push(offer);
    if in_battle {
        road.journey.keys.characters += offer.letters() as u32 + 1;
    }
    Some(offer)
}

/// The stance whose word it is. Beginning the word takes that stance.
pub fn stance_of(purpose: Purpose) -> Option<Stance> {
    match purpose {
        Purpose::Attack(_) | Purpose::Riposte(_) => Some(Stance::Attack),
        Purpose::Defend => Some(Stance::Defence),
        Purpose::Gather | Purpose::Cast => Some(Stance::Magic),
        _ => None,
    }
}

fn count(road: &mut Road, wanted: Option<char>, is_right: bool) {
    let keys = &mut road.journey.keys;
    *(if is_right { &mut keys.right } else { &mut keys.wrong }) += 1;
    if let Some(letter) = wanted {
        let (hit, missed) = keys.letters.entry(letter).or_default();
        *(if is_right { hit } else { missed }) += 1;
    }
}
