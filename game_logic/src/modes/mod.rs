//! What a match is played for: who is in it, what a fall means, and when it ends.
//!
//! Every mode is rules over the one fight, and none is a copy of it.

mod cast;
mod deeds;
pub mod inkroad;
mod practice;
pub mod relight;
pub mod rounds;
mod siege;
pub mod tutorial;
mod waves;

pub use cast::{check, playable};
pub use siege::last_wave;
pub use waves::{Order, order};

use crate::cues;
use crate::world::World;
use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::{Contest, Format, RoundStage};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Team};
use paperwick_state::inkroad::Leg;

/// How a match came out, in the terms that its mode has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub wave: Option<u32>,
    /// 0 for the first player's side.
    pub winner: Option<u8>,
    pub completed: Option<bool>,
}

/// Fills an empty fight. The set-up must have passed [`check`].
pub fn begin(fight: &mut Fight, setup: &MatchSetup, content: &Content) {
    match (setup.mode, cast::boss(setup, content)) {
        (Mode::Duel | Mode::Procession, Some(boss)) => siege::begin(fight, setup, content, boss),
        (Mode::Duel, None) => rounds::begin(fight, setup, content, Format::Duel),
        (Mode::Procession, None) => rounds::begin(fight, setup, content, Format::Procession),
        (Mode::Practice, _) => practice::begin(fight, setup, content),
        (Mode::Tutorial, _) => tutorial::begin(fight, setup, content),
        (Mode::Inkroad, _) => {
            cast::seat_people(fight, setup, content, |_| Team::Warm);
            inkroad::begin(fight, setup, content);
        }
        (Mode::Vigil, _) => {
            cast::seat_people(fight, setup, content, |_| Team::Warm);
            cast::line_up_in_the_middle(fight, content);
        }
    }
}

/// Runs between thinking and acting, and takes back what a fighter may not yet do.
pub fn restrain(world: &mut World) {
    inkroad::steer(world);
    if matches!(world.fight.contest, Contest::Rounds(rounds) if rounds.stage == RoundStage::Bow) {
        world.fight.fighters.iter_mut().for_each(|fighter| fighter.hands = Default::default());
    }
}

/// Runs once all else in the tick has happened.
pub fn step(world: &mut World) {
    deeds::note(world);
    relight::step(world);
    match world.fight.contest {
        Contest::Vigil => {}
        Contest::Inkroad(_) => inkroad::step(world),
        Contest::Rounds(rounds) => rounds::step(world, rounds),
        Contest::Siege(siege) => siege::step(world, siege),
        Contest::Practice { unhurt } => practice::step(world, unhurt),
        Contest::Tutorial(_) => tutorial::step(world),
    }
}

/// Puts out one of the five, who stays where it fell.
pub fn fall(world: &mut World, index: usize, by: FighterId) {
    let fighter = &mut world.fight.fighters[index];
    (fighter.act, fighter.soak, fighter.health.now) = (Act::Fallen { age: Ticks::ZERO }, None, 0.0);
    fighter.deeds.falls += 1;
    let (id, team) = (fighter.id, fighter.team);
    world.emit(Event::Fall { id, by });
    let cue = match world.fight.contest {
        _ if world.fight.leader(team).is_some() => cues::CANDLE_OUT,
        Contest::Rounds(_) => cues::ROUND_WON,
        Contest::Practice { .. } | Contest::Tutorial(_) => cues::CANDLE_OUT,
        _ if team == Team::Warm => cues::PLAYER_FALL,
        _ => cues::CANDLE_OUT,
    };
    world.cue(cue, index);
}

pub fn has_ended(fight: &Fight, content: &Content) -> bool {
    match &fight.contest {
        Contest::Practice { .. } => false,
        Contest::Tutorial(lessons) => tutorial::has_ended(lessons, content),
        Contest::Rounds(rounds) => rounds::has_ended(rounds, content),
        Contest::Siege(siege) if siege.won.is_some() => siege.won >= Some(content.modes.siege.victory),
        Contest::Inkroad(road) if road.leg == Leg::Done => true,
        Contest::Vigil | Contest::Siege(_) | Contest::Inkroad(_) => {
            (fight.players().filter(|player| player.team == Team::Warm))
                .all(|player| matches!(player.act, Act::Fallen { age } if age >= content.rules.fall))
        }
    }
}

/// Of a match that has ended, or that is stopped where it is.
pub fn outcome(fight: &Fight) -> Outcome {
    let wave = Some(fight.waves.wave);
    match &fight.contest {
        Contest::Inkroad(road) => Outcome { completed: Some(road.leg == Leg::Done), ..Outcome::default() },
        Contest::Vigil => Outcome { wave, ..Outcome::default() },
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

/// Whether hit-stop holds only the fighters involved.
pub fn is_hit_stop_local(fight: &Fight) -> bool {
    match &fight.contest {
        Contest::Rounds(rounds) if rounds.format == Format::Procession => true,
        Contest::Siege(siege) if !siege.alone => true,
        _ => fight.people().count() > 1,
    }
}
