//! How a bot chooses between the night's fights. It knows what the cards say, and not which lines are strong.

use paperwick_api::id::LineId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::night::{Hand, Prize, Stop};
use paperwick_content::Content;
use paperwick_content::schema::LineSort;
use paperwick_query::modes::night::{self, river};
use paperwick_state::fight::Fight;
use paperwick_state::night::{Card, Night};
use paperwick_state::random::Random;

/// With less than this share of its health, it looks for calm water and for paste.
const HURT: f32 = 0.55;

/// `None` while there is a fight to play. It never covers the first `kept` of its lines.
pub fn choose(fight: &Fight, kept: usize, random: &mut Random, content: &Content) -> Option<PlayerInput> {
    let night = night::of(fight).filter(|night| night::is_between_fights(night))?;
    let ponder = river(content).times.bots_ponder.max(river(content).times.deaf).0.max(2);
    let mut input = PlayerInput::default();
    if night.voyage.stop == Stop::Dawn {
        return Some(input);
    } else if night.age.0 == ponder / 2 {
        let hand = &night.voyage.crew[night::chooser(night).unwrap_or(0).min(night.voyage.crew.len() - 1)];
        let merits = night.cards.iter().map(|&card| merit(card, night, hand, kept, content) + random.unit());
        input.pick = (0..).zip(merits).max_by(|a, b| f32::total_cmp(&a.1, &b.1)).map(|(place, _)| place);
    } else if night.age.0 >= ponder {
        input.press(Action::Jump);
    }
    Some(input)
}

/// Whim adds up to 1.
fn merit(card: Card, night: &Night, hand: &Hand, kept: usize, content: &Content) -> f32 {
    let is_hurt = hand.health < HURT;
    let is_full = hand.ribs.len() >= night::ribs(&night.voyage.vows, content);
    let rhymes = |line| f32::from(night::rhyme_with(hand, line, content).is_some());
    match card {
        Card::Channel(channel) => {
            let prize = match channel.prize {
                Some(Prize::Mend) => 4.0 * (1.0 - hand.health),
                Some(Prize::Line | Prize::Verse) if !is_full => 1.5,
                Some(Prize::Line | Prize::Verse | Prize::Art) => 0.7,
                Some(Prize::Applause) | None => 0.0,
            };
            prize - f32::from(channel.danger) * if is_hurt { 1.0 } else { 0.2 }
        }
        Card::Line(line) => {
            2.0 * rhymes(line) + 0.3 * f32::from(content.lines[line].sort != LineSort::Common)
        }
        Card::Pass if night.covering.is_some() => -10.0,
        Card::Pass if is_full && kept >= hand.ribs.len() => 10.0,
        Card::Pass => {
            if is_full {
                0.5 + f32::from(is_hurt)
            } else {
                -10.0
            }
        }
        // It keeps both halves of a rhyme if it can.
        Card::Rib(rib) => {
            let line = LineId::named(&hand.ribs[usize::from(rib)]);
            let is_wanted =
                night.covering.is_some_and(|new| night::partners(new, content).any(|it| it.0 == line));
            -6.0 * f32::from(usize::from(rib) < kept) - 2.0 * (rhymes(line) + f32::from(is_wanted))
        }
        Card::Art(_) => 0.0,
        Card::Sea => 2.0,
        Card::Onward => 0.0,
    }
}
