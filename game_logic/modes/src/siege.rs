//! The five against the Guttered: a few waves, and then a boss.

use paperwick_api::id::KindId;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::cues;
pub use paperwick_query::modes::last_wave;
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::{Contest, Siege};
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Facing, Team};

use super::cast;

pub fn begin(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content, boss: KindId) {
    let alone = setup.mode == Mode::Duel;
    let siege = Siege { boss, alone, turncoat: cast::turncoat(setup, content).filter(|_| !alone), won: None };
    fight.contest = Contest::Siege(siege);
    cast::seat_people(fight, combat, setup, content, |_| Team::Warm);
    if !alone {
        let size = content.modes.siege.side as usize - usize::from(siege.turncoat.is_some());
        cast::fill(fight, combat, setup, content, Team::Warm, size);
    }
    cast::line_up_in_the_middle(fight, content);
    fight.waves.wave = fight.waves.wave.min(last_wave(&siege, content));
}

pub fn step(world: &mut World, mut siege: Siege) {
    let (waves, last) = (world.fight.waves, last_wave(&siege, world.content));
    match (&mut siege.won, waves.stage) {
        (Some(since), _) => since.advance(),
        (None, WaveStage::Lull) if waves.wave >= last => {
            (siege.won, world.fight.waves.stage) = (Some(Ticks::ZERO), WaveStage::Staged);
            world.cue(cues::SIEGE_WON, 0);
        }
        (None, WaveStage::Fighting { .. }) if waves.wave + 1 >= last => {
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
    let turncoat = cast::enlist_ai(world.fight, world.rules, content, kind, Team::Cold);
    cast::stand(turncoat, arena, away.sign() * content.director.spawn_distance.0, away.opposite());
    (turncoat.cold_lit, turncoat.extra_health) = (true, content.modes.siege.extra_health);
    (world.rules.restore)(turncoat, content);
    (world.rules.enter)(world, world.fight.fighters.len() - 1);
}
