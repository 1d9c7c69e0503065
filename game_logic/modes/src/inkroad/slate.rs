//! The words on offer: how they are drawn, and what a key does to them.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::time::Ticks;
use paperwick_api::typing::BACKSPACE;
use paperwick_content::Content;
use paperwick_content::inkroad::letters::{family, is_stop, small};
pub use paperwick_query::modes::inkroad::slate::{
    AFTERGLOW, bare, draw, is_free, is_rest_of_a_capital, latest_word, shows, writes,
};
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

/// Gives the offer of which the key finished a word, if it did. A line stays on the slate until its last.
pub(super) fn press(world: &mut World, road: &mut Road, key: char) -> Option<Offer> {
    let (slate, in_battle) = (&mut road.slate, matches!(road.leg, Leg::Battle(_)));
    let in_hand = slate.offers.iter().position(Offer::is_in_hand);
    if let (BACKSPACE, Some(index)) = (key, in_hand) {
        set_down(&mut slate.offers[index]);
        world.cue(cue::DROP, 0);
    }
    let typed = &world.input.typed;
    let chosen = pick(&mut slate.offers, in_hand, |letter| writes(key, letter, typed));
    // A space after a word is a habit, and no slip. Nor is a line's punctuation.
    let is_habit = key.is_whitespace() && in_hand.is_none() && chosen.is_none()
        || is_stop(key)
            && slate.offers.iter().chain(&slate.finished).any(|offer| has_just_passed(key, offer));
    if key.is_control() || is_habit || slate.offers.is_empty() {
        return None;
    }
    if slate.offers.iter().chain(&slate.finished).any(|offer| is_rest_of_a_capital(key, offer, typed)) {
        return None;
    }
    let index = chosen.or(in_hand);
    let wanted = index.and_then(|index| slate.offers[index].wanted());
    let is_right = chosen.is_some();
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
    offer.written += offer.line.chars().skip(offer.written).take_while(|&it| is_stop(it)).count();
    road.stance = stance_of(offer.purpose).unwrap_or(road.stance);
    world.cue(cue::LETTER, 0);
    let offer = if offer.is_between_words() {
        // Each word of a line is judged by its own slips.
        std::mem::replace(offer, Offer { slips: 0, ..*offer })
    } else {
        offer.wanted().is_none().then_some(())?;
        let offer = Offer { age: Ticks::ZERO, ..slate.offers.remove(index) };
        slate.finished.push(offer);
        offer
    };
    if in_battle {
        road.journey.keys.characters += latest_word(&offer).chars().count() as u32 + 1;
    }
    Some(offer)
}

/// A line keeps its whole words, which have struck already.
fn set_down(offer: &mut Offer) {
    let spaces = offer.line.chars().enumerate().take(offer.written + 1).filter(|&(_, letter)| letter == ' ');
    let kept = spaces.last().map_or(0, |(index, _)| index);
    *offer = Offer { written: kept, kept, slipped: None, ..*offer };
}

/// The offer for which the key is right, if it is for any.
fn pick(offers: &mut [Offer], in_hand: Option<usize>, is_written: impl Fn(char) -> bool) -> Option<usize> {
    let is_next = |offer: &Offer| offer.wanted().is_some_and(&is_written);
    let Some(index) = in_hand else {
        return offers.iter().position(is_next).or_else(|| {
            // A line that was set down can be taken up without its space.
            let goes_on =
                |offer: &Offer| offer.line.chars().nth(offer.kept + 1).map(small).is_some_and(&is_written);
            let index = offers.iter().position(|offer| offer.kept > 0 && goes_on(offer))?;
            offers[index].written += 1;
            Some(index)
        });
    };
    if is_next(&offers[index]) {
        return Some(index);
    }
    // The space that took a line up may have been only the habit of one after a word.
    let Offer { kept, written, .. } = offers[index];
    let other = offers.iter().position(is_next).filter(|_| kept > 0 && written == kept + 1)?;
    offers[index].written = kept;
    Some(other)
}

fn has_just_passed(stop: char, offer: &Offer) -> bool {
    let written = offer.line.chars().take(offer.written);
    written.fold(false, |has, letter| is_stop(letter) && (has || letter == stop))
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
