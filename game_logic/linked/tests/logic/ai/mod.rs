//! The AI that plays the five.

mod balance;
mod fairness;
mod habits;
mod mechanics;
mod teams;
mod tricks;

use paperwick_api::event::Event;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode};
use paperwick_content::Content;
use paperwick_state::contest::{Contest, RoundStage};

use crate::bout::{Bout, CONTENT, bot, name};
use crate::shipped::FIVE;

const ARENAS: [&str; 3] = ["bridge", "lofts", "delta"];

/// Against the hard AI, in the arena that the seed comes to.
fn duel(fighter: &str, opponent: &str, seed: u64) -> MatchSetup {
    MatchSetup {
        mode: Mode::Duel,
        fighter: name(fighter),
        opponent: Some(name(opponent)),
        arena: name(ARENAS[seed as usize % ARENAS.len()]),
        difficulty: Difficulty::Hard,
        seed,
        ..MatchSetup::default()
    }
}

/// Just after the bow.
fn begun<'a>(content: &'a Content, setup: &MatchSetup) -> Bout<'a> {
    let mut bout = Bout::with_waves(content, setup);
    bout.until(|bout| !matches!(bout.fight.contest, Contest::Rounds(it) if it.stage == RoundStage::Bow));
    bout
}

/// Until the match or its first round ends, or for `ticks`.
fn round(kind: BotKind, setup: &MatchSetup, ticks: u32) -> Bout<'static> {
    let (mut bout, mut bot) = (begun(&CONTENT, setup), bot(kind, setup.seed));
    let is_decided =
        |bout: &Bout| matches!(bout.fight.contest, Contest::Rounds(it) if it.stage != RoundStage::Fighting);
    while !bout.fight.over && !is_decided(&bout) && bout.fight.tick.0 < ticks {
        bout.let_play(&mut bot);
    }
    bout
}

fn mechanics_of(bout: &Bout, who: u32) -> Vec<String> {
    bout.find(|_, event| match event {
        Event::Mechanic { id, name } if id.0 == who => Some(name.to_string()),
        _ => None,
    })
}
