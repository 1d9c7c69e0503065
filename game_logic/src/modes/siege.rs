//! The five against the Guttered: a few waves, and then a boss.

use super::cast;
use crate::world::World;
use crate::{cues, director};
use paperwick_api::id::KindId;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::{Contest, Siege};
use paperwick_state::fight::{Fight, Stage};
use paperwick_state::fighter::{Facing, Team};

/// The number of the boss's own wave.
pub fn last_wave(siege: &Siege, content: &Content) -> u32 {
    if siege.alone { 1 } else { content.modes.siege.waves.len() as u32 + 1 }
}

pub fn begin(fight: &mut Fight, setup: &MatchSetup, content: &Content, boss: KindId) {
    let alone = setup.mode == Mode::Duel;
    let siege = Siege { boss, alone, turncoat: cast::turncoat(setup, content).filter(|_| !alone), won: None };
    fight.contest = Contest::Siege(siege);
    cast::seat_people(fight, setup, content, |_| Team::Warm);
    if !alone {
        let size = content.modes.siege.side as usize - usize::from(siege.turncoat.is_some());
        cast::fill(fight, setup, content, Team::Warm, size);
    }
    cast::line_up_in_the_middle(fight, content);
    fight.waves.wave = fight.waves.wave.min(last_wave(&siege, content));
}

pub fn step(world: &mut World, mut siege: Siege) {
    let (waves, last) = (world.fight.waves, last_wave(&siege, world.content));
    match (&mut siege.won, waves.stage) {
        (Some(since), _) => since.advance(),
        (None, Stage::Lull) if waves.wave >= last => {
            (siege.won, world.fight.waves.stage) = (Some(Ticks::ZERO), Stage::Staged);
            world.cue(cues::SIEGE_WON, 0);
        }
        (None, Stage::Fighting { .. }) if waves.wave + 1 >= last => {
            siege.turncoat.take().into_iter().for_each(|kind| send_turncoat(world, kind));
        }
        _ => {}
    }
    world.fight.contest = Contest::Siege(siege);
}

fn send_turncoat(world: &mut World, kind: KindId) {
    let (content, arena) = (world.content, world.arena());
    if !content.kinds.contains(kind) {
        return;
    }
    let away = Facing::of(arena.width / 2.0 - world.fight.camera.centre.x).unwrap_or_default();
    let turncoat = cast::enlist_rival(world.fight, content, kind, Team::Cold);
    cast::stand(turncoat, arena, away.sign() * content.director.spawn_distance.0, away.opposite());
    (turncoat.cold_lit, turncoat.extra_health) = (true, content.modes.siege.extra_health);
    director::restore(turncoat, content);
    director::enter(world, world.fight.fighters.len() - 1);
}
