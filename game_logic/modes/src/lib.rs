//! What a match is played for: who is in it, what a fall means, and when it ends.
//!
//! Every mode is rules over the one fight, and none is a copy of it.

mod cast;
mod deeds;
pub mod inkroad;
mod night;
mod practice;
pub mod relight;
pub mod rounds;
pub mod sandbox;
mod siege;
pub mod tutorial;

pub use cast::check;
pub use night::check as check_night;
use paperwick_api::id::{ArenaId, CueId, GameId};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_content::Content;
use paperwick_query::modules::{Modes, Need, Rules};
use paperwick_query::world::World;
use paperwick_state::contest::{Contest, Format, RoundStage};
use paperwick_state::fight::{Fight, Waves};
use paperwick_state::fighter::Team;
use paperwick_state::random::{Random, Stream};

pub const MODES: Modes = Modes {
    needs: &[Need::of::<CueId>(inkroad::cue::NAMES)],
    begin,
    before_input: sandbox::obey,
    after_input: sandbox::drive,
    restrain,
    strike: inkroad::strike,
    meet: inkroad::meet,
    wave_cleared: relight::relight_all,
    relight: relight::relight,
    step,
};

paperwick_query::export!(paperwick_modes, Modes, MODES);

fn begin(setup: &MatchSetup, content: &Content, combat: &Rules) -> Result<Fight, String> {
    check(setup, content)?;
    let mut fight = Fight {
        random: Random::new(setup.seed, Stream::Fight),
        arena: ArenaId::named(&setup.arena),
        difficulty: setup.difficulty,
        game: setup.game.map(|name| GameId::named(&name)),
        waves: Waves { wave: setup.wave.max(1), form: 0.5, ..Waves::default() },
        ..Fight::default()
    };
    fill(&mut fight, combat, setup, content);
    cast::dress(&mut fight, setup);
    (combat.cut_camera)(&mut fight, content);
    Ok(fight)
}

fn fill(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    match (setup.mode, cast::boss(setup, content)) {
        (Mode::Duel | Mode::Procession, Some(boss)) => siege::begin(fight, combat, setup, content, boss),
        (Mode::Duel, None) => rounds::begin(fight, combat, setup, content, Format::Duel),
        (Mode::Procession, None) => rounds::begin(fight, combat, setup, content, Format::Procession),
        (Mode::Practice, _) => practice::begin(fight, combat, setup, content),
        (Mode::Tutorial, _) => tutorial::begin(fight, combat, setup, content),
        (Mode::Inkroad, _) => {
            cast::seat_people(fight, combat, setup, content, |_| Team::Warm);
            inkroad::begin(fight, combat, setup, content);
        }
        (Mode::Night, _) => night::begin(fight, combat, setup, content),
        (Mode::Vigil, _) => {
            cast::seat_people(fight, combat, setup, content, |_| Team::Warm);
            cast::line_up_in_the_middle(fight, content);
        }
    }
}

fn restrain(world: &mut World) {
    inkroad::steer(world);
    let is_still = match &world.fight.contest {
        Contest::Rounds(rounds) => rounds.stage == RoundStage::Bow,
        Contest::Night(it) => paperwick_query::modes::night::is_between_fights(it),
        _ => false,
    };
    if is_still {
        world.fight.fighters.iter_mut().for_each(|fighter| fighter.inputs = Default::default());
    }
}

fn step(world: &mut World) {
    sandbox::tend(world);
    deeds::note(world);
    relight::step(world);
    match world.fight.contest {
        Contest::Vigil => {}
        Contest::Inkroad(_) => inkroad::step(world),
        Contest::Night(_) => night::step(world),
        Contest::Rounds(rounds) => rounds::step(world, rounds),
        Contest::Siege(siege) => siege::step(world, siege),
        Contest::Practice { unhurt } => practice::step(world, unhurt),
        Contest::Tutorial(_) => tutorial::step(world),
    }
}
