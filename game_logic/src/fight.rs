//! One tick of a match, and how a match begins and ends.

use crate::report::Report;
use crate::world::World;
use crate::{ai, combat, director, finisher, flow, framing, mechanics, modes, ninjutsu, rival, stage, tally};
use paperwick_api::event::{Event, Role};
use paperwick_api::id::ArenaId;
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_content::Content;
use paperwick_state::fight::{Fight, Waves};
use paperwick_state::random::{Random, Stream};

pub fn step(fight: &mut Fight, content: &Content, input: &MatchInput, report: &mut Report) {
    let world = &mut World { fight, content, input, report };
    let rank_before = flow::rank(world.fight.hero(), content);
    rival::think(world);
    begin_tick(world);
    stage::obey(world);
    combat::read_players(world);
    stage::drive(world);

    // These clocks run through hit-stop, so that the times in the rules are times by the clock.
    director::step(world);
    flow::drain(world);
    ninjutsu::run_clocks(world);

    if !world.fight.held {
        ai::think(world);
        modes::restrain(world);
        combat::act(world);
        crate::guttered::step(world);
        if !modes::inkroad::strike(world) {
            combat::keep_apart(world);
            combat::strike(world);
        }
        combat::fly_projectiles(world);
        mechanics::advance(world);
        ninjutsu::advance(world);
        finisher::settle(world);
        framing::follow(world);
    }

    stage::tend(world);
    modes::step(world);
    director::reclaim_tokens(world);
    flow::announce_rank(world, rank_before);
    tally::sample(world.fight);
    end_tick(world);
}

/// Fails with a message if the content lacks what the set-up names.
pub fn begin(setup: &MatchSetup, content: &Content) -> Result<Fight, String> {
    modes::check(setup, content)?;
    let mut fight = Fight {
        random: Random::new(setup.seed, Stream::Fight),
        arena: ArenaId::named(&setup.arena),
        difficulty: setup.difficulty,
        waves: Waves { wave: setup.wave.max(1), form: 0.5, ..Waves::default() },
        ..Fight::default()
    };
    modes::begin(&mut fight, setup, content);
    framing::cut_to_hero(&mut fight, content);
    Ok(fight)
}

/// The event that closes a match, whether it ended or was stopped.
pub fn end_event(fight: &Fight) -> Event {
    let modes::Outcome { wave, winner, completed } = modes::outcome(fight);
    Event::End {
        checksum: fight.checksum(),
        wave,
        score: fight.score,
        kills: fight.tally.kills,
        winner,
        completed,
    }
}

/// Notes where everything was, for interpolation, and what hit-stop holds during this tick.
fn begin_tick(world: &mut World) {
    if world.fight.tick.is_zero() {
        (0..world.fight.fighters.len()).for_each(|index| director::announce(world, index));
    }
    let fight = &mut *world.fight;
    fight.held = !fight.freeze.is_zero() || fight.arts.crease.is_some();
    fight.freeze.count_down();
    (fight.camera.previous, fight.camera.previous_wide) = (fight.camera.centre, fight.camera.wide);
    for fighter in &mut fight.fighters {
        (fighter.previous, fighter.flash) = (fighter.position, false);
        fighter.held = fight.held || !fighter.freeze.is_zero();
        fighter.freeze.count_down();
        fighter.knack.line.iter_mut().for_each(|line| line.previous = line.hook);
    }
    fight.projectiles.iter_mut().for_each(|shot| shot.previous = shot.position);
    fight.arts.moths.iter_mut().for_each(|moth| moth.previous = moth.position);
    fight.arts.tides.iter_mut().for_each(|tide| tide.previous = tide.position);
    fight.remains.iter_mut().for_each(finisher::begin_tick);
}

fn end_tick(world: &mut World) {
    let fight = &mut *world.fight;
    fight.fighters.retain(|fighter| fighter.is_standing() || fighter.role == Role::Player);
    fight.tick.advance();
    if !fight.over && modes::has_ended(fight, world.content) {
        fight.over = true;
        world.emit(end_event(world.fight));
    }
}
