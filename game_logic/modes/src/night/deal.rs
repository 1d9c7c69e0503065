//! What is offered. It follows from the seed and the choices so far, and never from how a fight went, so the almanac's
//! night is the same for all, and a night that is taken up again is dealt the same cards.

use paperwick_api::event::Art;
use paperwick_api::id::{KindId, LineId};
use paperwick_api::night::{Channel, Hand, Prize, Voyage};
use paperwick_content::Content;
use paperwick_content::schema::{Like, Line, LineSort};
use paperwick_query::modes::night::{self, river};
use paperwick_state::night::Card;
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

const CHANNELS: usize = 2;
const CHOICES: usize = 3;

/// Each use of chance in a leg, so that none disturbs another.
#[derive(Clone, Copy)]
pub enum Draw {
    Fork,
    Fight,
    Prize(u8),
}

pub fn chance(voyage: &Voyage, draw: Draw) -> Random {
    let place = match draw {
        Draw::Fork => 0,
        Draw::Fight => 1,
        Draw::Prize(player) => 2 + u64::from(player),
    };
    let mut night = Random::new(voyage.seed, Stream::River);
    let night = u64::from(night.bits()) << 32 | u64::from(night.bits());
    Random::new(night ^ (u64::from(voyage.leg) << 8 | place), Stream::River)
}

/// Two that differ in their fight and their prize, as far as the content allows; or the way to the boss.
pub fn channels(voyage: &Voyage, content: &Content) -> Vec<Card> {
    if night::is_a_boss_next(voyage.leg, content) {
        return vec![Card::Channel(Channel { prize: Some(Prize::Verse), ..Channel::default() })];
    }
    let (river, reach) = (river(content), night::reach(voyage.leg, content));
    let mut random = chance(voyage, Draw::Fork);
    let mut dealt: Vec<Channel> = Vec::new();
    for _ in 0..CHANNELS {
        let kinds = content.games.entries().iter().filter(|game| match voyage.only {
            Some(only) => game.name == only,
            None => game.value.like == Like::Night && game.value.meeting.comes_to(reach.arena, voyage.leg),
        });
        let is_fresh = |name| dealt.iter().chain([&voyage.channel]).all(|it| it.fight != Some(name));
        let fresh = kinds.clone().filter(|game| is_fresh(game.name));
        let game = random.pick(fresh.map(|game| (game, game.value.meeting.weight)));
        let Some(game) = game.or_else(|| random.pick(kinds.map(|game| (game, 1.0)))) else { break };

        let is_of_use = |prize: Prize| match prize {
            Prize::Art => voyage.crew.iter().any(|hand| unfound(hand, voyage, content).next().is_some()),
            Prize::Mend => {
                voyage.leg > 0 && night::lines(&voyage.vows, content).all(|(_, vow)| vow.mends > 0.0)
            }
            Prize::Line | Prize::Verse | Prize::Applause => true,
        };
        let prizes = river.prizes.iter().filter(|it| dealt.iter().all(|other| other.prize != Some(it.prize)));
        let offering = random.pick(prizes.filter(|it| is_of_use(it.prize)).map(|it| (it, it.weight)));
        let (calmest, roughest) = offering.map_or((0, 0), |it| it.danger);
        let danger = random.pick((calmest..=roughest).map(|it| (it, 1.0))).unwrap_or(0);
        let is_perilous = random.chance(river.danger(danger).peril) && game.value.meeting.perils;
        let peril = random.pick((0..reach.perils.len() as u8).map(|it| (it, f32::from(is_perilous))));
        dealt.push(Channel { fight: Some(game.name), peril, danger, prize: offering.map(|it| it.prize) });
    }
    dealt.into_iter().map(Card::Channel).collect()
}

fn unfound<'a>(hand: &'a Hand, voyage: &'a Voyage, content: &'a Content) -> impl Iterator<Item = Art> + 'a {
    let kind = &content.kinds[KindId::named(&hand.fighter)];
    let is_sworn_off = |art: &Art| night::lines(&voyage.vows, content).any(|(_, vow)| vow.bars.contains(art));
    let arts = Art::VARIANTS.iter().copied().filter(move |&art| kind.in_slot(art as usize).is_some());
    arts.filter(move |art| !hand.arts.contains(art) && !is_sworn_off(art))
}

/// Empty if the prize is not one to choose, or nothing is left of it.
pub fn prizes(voyage: &Voyage, player: u8, content: &Content) -> Vec<Card> {
    let Some(hand) = voyage.crew.get(usize::from(player)) else { return Vec::new() };
    let mut random = chance(voyage, Draw::Prize(player));
    match voyage.channel.prize {
        Some(Prize::Art) => {
            let is_due = |art: &Art| !hand.arts.is_empty() || river(content).first_arts.contains(art);
            let mut arts = Vec::from_iter(unfound(hand, voyage, content).filter(is_due));
            while arts.len() > CHOICES {
                arts.remove(random.bits() as usize % arts.len());
            }
            arts.into_iter().map(Card::Art).collect()
        }
        Some(Prize::Line) => lines(hand, voyage, false, &mut random, content),
        Some(Prize::Verse) => lines(hand, voyage, true, &mut random, content),
        Some(Prize::Mend | Prize::Applause) | None => Vec::new(),
    }
}

fn lines(
    hand: &Hand,
    voyage: &Voyage,
    is_a_verse: bool,
    random: &mut Random,
    content: &Content,
) -> Vec<Card> {
    let fighter = KindId::named(&hand.fighter);
    let mut dealt: Vec<LineId> = Vec::new();
    for place in 0..CHOICES {
        let is_on_offer = |&(id, line): &(LineId, &Line)| {
            let is_unlocked = line.deed.is_none_or(|deed| !voyage.undone.contains(&deed));
            line.suits(fighter) && is_unlocked && !night::is_painted(hand, id) && !dealt.contains(&id)
        };
        let is_promised = |&(id, line): &(LineId, &Line)| match place {
            0 if is_a_verse => night::rhyme_with(hand, id, content).is_some(),
            1 if is_a_verse => line.sort == LineSort::Own(fighter),
            _ => false,
        };
        let pool = || content.lines.iter().filter(is_on_offer);
        let promised = random.pick(pool().filter(is_promised).map(|(id, _)| (id, 1.0)));
        let line = promised.or_else(|| random.pick(pool().map(|(id, _)| (id, 1.0))));
        dealt.extend(line);
    }
    let pass = (!dealt.is_empty()).then_some(Card::Pass);
    dealt.into_iter().map(Card::Line).chain(pass).collect()
}
