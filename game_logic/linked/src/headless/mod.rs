//! A match played out by its bot with no show, for measuring balance.

mod moves;

use std::collections::BTreeMap;

pub use moves::{MoveTally, Moves};
use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::input::MatchInput;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::modes;
use paperwick_query::report::Report;
use paperwick_session::{Match, run};
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use serde::{Deserialize, Serialize};

use crate::MODULES;

const HERO: FighterId = FighterId(0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Won,
    Lost,
    Drawn,
    /// It was still going at the limit.
    #[default]
    Stalled,
}

/// How one match went for the first player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchSummary {
    pub ending: Ending,
    pub ticks: Ticks,
    /// As it is printed.
    pub checksum: String,
    pub wave: u32,
    pub score: u64,
    pub kills: u32,
    /// How often it scored, and how often at the highest rank.
    pub scorings: (u32, u32),
    pub parries: u32,
    /// Blows that could have been parried, and were blocked or taken.
    pub parries_missed: u32,
    /// How long each round that was decided was fought for.
    pub rounds: Vec<Ticks>,
    /// How many of those went on until the candles were burning down.
    pub burnt_down: u32,
    /// The damage taken, by the event's `source`.
    pub hurts: BTreeMap<Name, f32>,
    /// The source of the blow that left the fighter fallen at the end, if one did.
    pub felled_by: Option<Name>,
    pub finishers: BTreeMap<Name, u32>,
    pub moves: Moves,
}

/// Fails with a message if the content lacks what the set-up names.
pub fn play(setup: &MatchSetup, content: &Content, limit: Ticks) -> Result<MatchSummary, String> {
    play_with(setup, content, limit, |_, _, _| ())
}

/// After each tick, `hands` sees what came of it and may change the next one's input.
pub fn play_with(
    setup: &MatchSetup,
    content: &Content,
    limit: Ticks,
    mut hands: impl FnMut(&Fight, &Report, &mut MatchInput),
) -> Result<MatchSummary, String> {
    let (modules, mut counter) = (&MODULES, moves::Counter::default());
    let mut run = modules.begin(setup, content)?;
    let mut input = MatchInput { invincible: setup.invincible, ..MatchInput::default() };
    let (mut report, mut trial, mut last_blow) = (Report::default(), MatchSummary::default(), None);
    while !run.fight.over && run.fight.tick < limit {
        run::let_bot_play(&mut run, content, modules, &mut input);

        let before = match run.fight.contest {
            Contest::Rounds(rounds) => Some(rounds),
            _ => None,
        };
        Match { fight: &mut run.fight, content, modules }.advance(&input, &mut report);
        counter.follow(&run.fight, &report, content);
        hands(&run.fight, &report, &mut input);
        for event in &report.events {
            match *event {
                Event::Damage { to: HERO, source, amount, .. } => {
                    *trial.hurts.entry(source).or_default() += amount;
                    last_blow = Some(source);
                }
                Event::Score { rank, .. } => {
                    trial.scorings.0 += 1;
                    trial.scorings.1 += u32::from(usize::from(rank) + 1 == content.rules.ranks.len());
                }
                Event::Finisher { kind, .. } => *trial.finishers.entry(kind).or_default() += 1,
                Event::Fall { id: HERO, by } => trial.felled_by = last_blow.filter(|_| by != HERO),
                Event::RoundEnd { .. } if let Some(round) = before => {
                    trial.rounds.push(round.age + Ticks(1));
                    trial.burnt_down +=
                        u32::from(modes::rounds::time_left(&round, content) == Some(Ticks::ZERO));
                }
                Event::End { winner: Some(0), .. } => trial.ending = Ending::Won,
                Event::End { completed: Some(true), .. } if setup.mode == Mode::Inkroad => {
                    trial.ending = Ending::Won
                }
                Event::End { winner: None, completed: Some(true), .. } => trial.ending = Ending::Drawn,
                Event::End { .. } => trial.ending = Ending::Lost,
                _ => {}
            }
        }
    }
    let (fight, tally) = (&run.fight, &run.fight.tally);
    Ok(MatchSummary {
        ticks: fight.tick,
        checksum: fight.checksum().to_string(),
        wave: fight.waves.wave,
        score: fight.score,
        kills: tally.kills,
        parries: tally.parries,
        parries_missed: tally.parries_missed,
        felled_by: trial.felled_by.filter(|_| !fight.hero().is_standing()),
        moves: counter.named(content),
        ..trial
    })
}
