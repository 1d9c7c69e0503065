//! What a bot has seen and means to do.

use educe::Educe;
use paperwick_api::setup::{BotKind, MatchSetup};
use serde::{Deserialize, Serialize};

use crate::ai::FighterAi;
use crate::inkroad::Typist;
use crate::random::{Random, Stream};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Bot {
    pub kind: BotKind,
    /// The player that it plays for.
    pub seat: usize,
    pub random: Random,
    /// For a bot that is a profile of the game's own AI.
    #[serde(alias = "rival")]
    pub ai: Option<FighterAi>,
    pub typist: Typist,
    /// How many lines the set-up painted, which it leaves be so that they can be measured.
    pub given_lines: usize,
}

impl Bot {
    /// One of several in a match, each with chance of its own.
    pub fn in_seat(kind: BotKind, seat: usize, setup: &MatchSetup) -> Self {
        let random = Random::new(setup.seed_in_use().wrapping_add(seat as u64), Stream::Bot);
        Self { kind, seat, random, ..Self::default() }
    }

    /// The one that the set-up asks for.
    pub fn of(setup: &MatchSetup) -> Option<Self> {
        let typist = Typist { wpm: setup.typing.bot_wpm.max(1) as f32, ..Typist::default() };
        Some(Self {
            kind: setup.bot?,
            random: Random::new(setup.seed_in_use(), Stream::Bot),
            typist,
            given_lines: setup.night.lines.len(),
            ..Self::default()
        })
    }
}
