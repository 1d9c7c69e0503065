//! How far a match has got, in the terms of its mode.

pub mod inkroad;
pub mod night;
pub mod relight;
pub mod rounds;
pub mod tutorial;
mod waves;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::night::Stop;
use paperwick_api::setup::MatchSetup;
use paperwick_content::Content;
use paperwick_state::contest::{Contest, Format, Siege};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter, Team};
use paperwick_state::inkroad::Leg;
pub use waves::{Order, like_wave, mix, order};

/// How a match came out, in the terms that its mode has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub wave: Option<u32>,
    /// 0 for the first player's side.
    pub winner: Option<u8>,
    pub completed: Option<bool>,
}

/// Of a match that has ended, or that is stopped where it is.
pub fn outcome(fight: &Fight) -> Outcome {
    let wave = Some(fight.waves.wave);
    match &fight.contest {
        Contest::Inkroad(road) => Outcome { completed: Some(road.leg == Leg::Done), ..Outcome::default() },
        Contest::Vigil => Outcome {
            wave,
            winner: fight.called.and_then(|call| call.winner),
            completed: fight.called.map(|call| call.winner == Some(0)),
        },
        Contest::Night(night) => Outcome {
            wave,
            winner: night.voyage.has_dawned().then_some(0).or(fight.over.then_some(1)),
            completed: Some(night.voyage.has_dawned()),
        },
        Contest::Practice { .. } => Outcome::default(),
        Contest::Tutorial(lessons) => {
            Outcome { completed: Some(fight.over && lessons.skipped.is_empty()), ..Outcome::default() }
        }
        Contest::Rounds(rounds) => Outcome {
            winner: rounds::leading_side(rounds).filter(|_| fight.over),
            completed: Some(fight.over),
            ..Outcome::default()
        },
        Contest::Siege(siege) => Outcome {
            wave,
            winner: siege.won.map(|_| 0).or(fight.over.then_some(1)),
            completed: Some(siege.won.is_some()),
        },
    }
}

pub fn has_ended(fight: &Fight, content: &Content) -> bool {
    let has_lain = |it: &Fighter| matches!(it.act, Act::Fallen { age } if age >= content.rules.fall);
    match &fight.contest {
        Contest::Practice { .. } => false,
        Contest::Vigil if fight.called.is_some() => true,
        Contest::Tutorial(lessons) => tutorial::has_ended(lessons, content),
        Contest::Rounds(rounds) => rounds::has_ended(rounds, content),
        Contest::Siege(siege) if siege.won.is_some() => siege.won >= Some(content.modes.siege.victory),
        Contest::Siege(_)
            if fight.people().all(|it| relight::is_out_for_good(it, content) && has_lain(it)) =>
        {
            true
        }
        Contest::Inkroad(road) if road.leg == Leg::Done => true,
        Contest::Night(night) if night.voyage.stop == Stop::Over => {
            !crate::sky::has_put_to_sea(fight) || night.age >= night::river(content).times.casting_off
        }
        Contest::Vigil | Contest::Siege(_) | Contest::Inkroad(_) | Contest::Night(_) => {
            (fight.players().filter(|player| player.team == Team::Warm)).all(has_lain)
        }
    }
}

/// Whether hit-stop holds only the fighters involved.
pub fn is_hit_stop_local(fight: &Fight) -> bool {
    match &fight.contest {
        Contest::Rounds(rounds) if rounds.format == Format::Procession => true,
        Contest::Siege(siege) if !siege.alone => true,
        _ => fight.people().count() > 1,
    }
}

/// The fighters that a person can be: the usual one, and then the rest by name.
pub fn playable(content: &Content) -> Vec<Name> {
    let kinds = content.kinds.entries().iter().filter(|entry| !entry.value.stances.is_empty());
    let (mut names, usual): (Vec<Name>, _) = (kinds.map(|entry| entry.name).collect(), MatchSetup::default());
    names.sort_by_key(|&name| (name != usual.fighter, name));
    names
}

/// The number of the boss's own wave.
pub fn last_wave(siege: &Siege, content: &Content) -> u32 {
    if siege.alone { 1 } else { content.modes.siege.waves.len() as u32 + 1 }
}

/// The event that closes a match, whether it ended or was stopped.
pub fn end_event(fight: &Fight) -> Event {
    let Outcome { wave, winner, completed } = outcome(fight);
    Event::End {
        checksum: fight.checksum(),
        wave,
        score: fight.score,
        kills: fight.tally.kills,
        winner,
        completed,
    }
}
