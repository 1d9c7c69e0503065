//! The clock and the score of a match of rounds.

use std::cmp::Ordering;

use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::RoundRules;
use paperwick_state::contest::{Format, RoundStage, Rounds};

pub fn rules<'a>(rounds: &Rounds, content: &'a Content) -> &'a RoundRules {
    let own = rounds.game.and_then(|game| content.games.get(game)?.rounds.as_ref());
    own.unwrap_or(match rounds.format {
        Format::Duel => &content.modes.duel,
        Format::Procession => &content.modes.procession,
    })
}

/// Until the candles burn down, while a round is being fought.
pub fn time_left(rounds: &Rounds, content: &Content) -> Option<Ticks> {
    (rounds.stage == RoundStage::Fighting).then(|| rules(rounds, content).length - rounds.age)
}

pub fn leading_side(rounds: &Rounds) -> Option<u8> {
    match rounds.wins[0].cmp(&rounds.wins[1]) {
        _ if let Some(call) = rounds.called => call.winner,
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    }
}

pub fn has_ended(rounds: &Rounds, content: &Content) -> bool {
    matches!(rounds.stage, RoundStage::Decided(_))
        && rounds.age >= rules(rounds, content).pause
        && is_last(rounds, content)
}

/// Whether a round that is decided has settled the match.
pub fn is_last(rounds: &Rounds, content: &Content) -> bool {
    let rules = rules(rounds, content);
    rounds.called.is_some()
        || rounds.wins.iter().any(|&wins| wins >= rules.wins)
        || rounds.round >= rules.most_rounds
}
