//! One tick of a match, and how a match begins and ends.

use crate::report::Report;
use crate::world::World;
use crate::{ai, combat, director, finisher, flow, framing, ninjutsu, rival, tally};
use paperwick_api::event::{Event, Role};
use paperwick_api::id::{ArenaId, KindId};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_state::fight::{Fight, Waves};
use paperwick_state::fighter::{Act, Driver, Team};
use paperwick_state::random::{Random, Stream};

pub fn step(fight: &mut Fight, content: &Content, input: &MatchInput, report: &mut Report) {
    let world = &mut World { fight, content, input, report };
    let rank_before = flow::rank(world.fight.hero(), content);
    begin_tick(world);
    combat::read_players(world);

    // These clocks run through hit-stop, so that the times in the rules are times by the clock.
    director::step(world);
    flow::drain(world);
    ninjutsu::run_clocks(world);

    if !world.fight.held {
        ai::think(world);
        rival::think(world);
        combat::act(world);
        combat::keep_apart(world);
        combat::strike(world);
        combat::fly_projectiles(world);
        ninjutsu::advance(world);
        finisher::settle(world);
        framing::follow(world);
    }

    director::reclaim_tokens(world);
    flow::announce_rank(world, rank_before);
    tally::sample(world.fight);
    end_tick(world);
}

/// Fails with a message if the content lacks what the set-up names.
pub fn begin(setup: &MatchSetup, content: &Content) -> Result<Fight, String> {
    let (arena_id, kind) = (ArenaId::named(&setup.arena), KindId::named(&setup.fighter));
    let Some(arena) = content.arenas.get(arena_id) else {
        let arenas = content.arenas.entries().iter().map(|entry| entry.name.as_str());
        return Err(none_such("arena", &setup.arena, arenas));
    };
    let playable = || content.kinds.entries().iter().filter(|entry| !entry.value.stances.is_empty());
    if playable().all(|entry| entry.id != kind) {
        return Err(none_such(
            "playable fighter",
            &setup.fighter,
            playable().map(|entry| entry.name.as_str()),
        ));
    }
    let mut fight = Fight {
        random: Random::new(setup.seed, Stream::Fight),
        arena: arena_id,
        difficulty: setup.difficulty,
        waves: Waves { wave: setup.wave.max(1), form: 0.5, ..Waves::default() },
        ..Fight::default()
    };
    let hero = director::enlist(&mut fight, content, kind, vec2(arena.width / 2.0, arena.ground));
    (hero.role, hero.team, hero.driver) = (Role::Player, Team::Warm, Driver::Player(0));
    framing::cut_to_hero(&mut fight, content);
    Ok(fight)
}

fn none_such<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    format!("there is no {what} named \"{name}\"; the content has: {}", known.collect::<Vec<_>>().join(", "))
}

/// The event that closes a match, whether it ended or was stopped.
pub fn end_event(fight: &Fight) -> Event {
    Event::End {
        checksum: fight.checksum(),
        wave: Some(fight.waves.wave),
        score: fight.score,
        kills: fight.tally.kills,
        winner: None,
        completed: None,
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
    fight.camera.previous = fight.camera.centre;
    for fighter in &mut fight.fighters {
        (fighter.previous, fighter.flash) = (fighter.position, false);
        fighter.held = fight.held || !fighter.freeze.is_zero();
        fighter.freeze.count_down();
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
    let mut players = fight.fighters.iter().filter(|fighter| fighter.role == Role::Player);
    let all_out =
        players.all(|player| matches!(player.act, Act::Fallen { age } if age >= world.content.rules.fall));
    if all_out && !fight.over {
        fight.over = true;
        world.emit(end_event(world.fight));
    }
}
