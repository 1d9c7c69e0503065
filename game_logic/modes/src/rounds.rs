//! Duel, and Sun against Moon: rounds that end when a side has no candle left.

use paperwick_api::event::{Event, Role};
use paperwick_api::setup::MatchSetup;
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::RoundRules;
use paperwick_query::cues;
pub use paperwick_query::modes::rounds::{has_ended, is_last, leading_side, rules, time_left};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::{Contest, Format, RoundStage, Rounds};
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Facing, Fighter, Team};

use super::cast;

pub(super) fn begin(
    fight: &mut Fight,
    combat: &Rules,
    setup: &MatchSetup,
    content: &Content,
    format: Format,
) {
    let rounds = Rounds { format, game: fight.game, round: 1, ..Rounds::default() };
    let is_friend = |side| format == Format::Procession && side == setup.side;
    cast::seat_people(fight, combat, setup, content, |guest| {
        if is_friend(guest.side) { Team::Warm } else { Team::Cold }
    });
    for team in [Team::Warm, Team::Cold] {
        cast::fill(fight, combat, setup, content, team, rules(&rounds, content).side as usize);
    }
    fight.waves.wave = 1;
    reset(fight, combat, content, rules(&rounds, content));
    fight.contest = Contest::Rounds(rounds);
}

/// Everyone whole and in place. The AI keeps what it has learned.
fn reset(fight: &mut Fight, combat: &Rules, content: &Content, rules: &RoundRules) {
    fight.fighters.retain(|fighter| fighter.role == Role::Player);
    let (arena, mut ranks) = (&content.arenas[fight.arena], [0.0; 2]);
    for fighter in &mut fight.fighters {
        let mut variables = std::mem::take(&mut fighter.marks.variables);
        variables.retain(|(id, _)| content.variables[*id].outlasts_rounds);
        let Fighter { id, kind, role, team, driver, tier, phase, cold_lit, livery, deeds, .. } =
            std::mem::take(fighter);
        let (usual, own) = (content.kinds[kind].health, content.kinds[kind].health_in_rounds);
        let extra_health =
            own.map_or(rules.extra_health, |own| own / usual * (1.0 + rules.extra_health) - 1.0);
        *fighter = Fighter {
            id,
            kind,
            role,
            team,
            driver,
            tier,
            phase,
            cold_lit,
            livery,
            deeds,
            extra_health,
            ..Fighter::default()
        };
        fighter.marks.variables = variables;
        (combat.restore)(fighter, content);
        let (facing, rank) =
            (if team == Team::Warm { Facing::Right } else { Facing::Left }, &mut ranks[team as usize]);
        cast::stand(fighter, arena, -facing.sign() * (rules.apart / 2.0 + *rank * rules.spacing), facing);
        *rank += 1.0;
    }
    (fight.freeze, fight.game_clock, fight.called) = Default::default();
    fight.waves.stage = WaveStage::Staged;
    fight.clear_the_air();
}

pub(super) fn step(world: &mut World, mut rounds: Rounds) {
    let rules = rules(&rounds, world.content);
    if rounds.stage == RoundStage::Bow && rounds.age.is_zero() {
        world.emit(Event::Round { round: rounds.round });
        world.cue_at(cues::ROUND_BOW, middle(world), Vec2::X);
    }
    rounds.age.advance();
    match rounds.stage {
        RoundStage::Bow if rounds.age >= rules.bow => {
            (rounds.stage, rounds.age) = (RoundStage::Fighting, Ticks::ZERO);
            world.cue_at(cues::ROUND_BEGIN, middle(world), Vec2::X);
        }
        RoundStage::Fighting => {
            watch_for_a_parry_finisher(world, &mut rounds);
            burn_down(world, &rounds, rules);
            decide(world, &mut rounds, rules);
        }
        RoundStage::Decided(_) if rounds.age >= rules.pause && !is_last(&rounds, world.content) => {
            (rounds.round, rounds.stage, rounds.age) = (rounds.round + 1, RoundStage::Bow, Ticks::ZERO);
            reset(world.fight, world.rules, world.content, rules);
            (world.rules.cut_camera)(world.fight, world.content);
        }
        RoundStage::Bow | RoundStage::Decided(_) => {}
    }
    world.fight.contest = Contest::Rounds(rounds);
}

fn middle(world: &World) -> Vec2 {
    vec2(world.arena().width / 2.0, world.arena().ground)
}

/// So a round always ends, and in favour of the side that has kept more of its light.
fn burn_down(world: &mut World, rounds: &Rounds, rules: &RoundRules) {
    if rounds.age == rules.length {
        world.cue_at(cues::BURNING_DOWN, world.fight.camera.centre, Vec2::X);
    }
    for index in (0..world.fight.fighters.len()).filter(|_| rounds.age >= rules.length) {
        let fighter = &mut world.fight.fighters[index];
        if fighter.role == Role::Player && fighter.is_standing() {
            fighter.health.add(-fighter.health.most * rules.burn * TICK);
            if fighter.health.now <= 0.0 {
                let id = fighter.id;
                (world.rules.fall)(world, index, id);
            }
        }
    }
}

fn decide(world: &mut World, rounds: &mut Rounds, rules: &RoundRules) {
    let call = world.fight.called.take();
    let winner = match [Team::Warm, Team::Cold].map(|team| world.fight.leader(team).is_some()) {
        _ if let Some(call) = call => call.winner,
        [true, true] => return,
        [true, false] => Some(0),
        [false, true] => Some(1),
        [false, false] => None,
    };
    if let Some(side) = winner {
        rounds.wins[usize::from(side)] += 1;
    }
    rounds.called = call.filter(|call| call.ends_match);
    (rounds.stage, rounds.age, world.fight.freeze) =
        (RoundStage::Decided(winner), Ticks::ZERO, rules.last_blow);
    // What is still in the air must not fell the winner.
    world.fight.fighters.iter_mut().for_each(|fighter| fighter.timers.mercy = rules.pause);
    world.emit(Event::RoundEnd { round: rounds.round, winner });
}

/// In a duel, a finisher on a guard that a parry broke puts the cold fire out, however strong it still is.
fn watch_for_a_parry_finisher(world: &mut World, rounds: &mut Rounds) {
    let cold = world.fight.players().find(|player| player.cold_lit && rounds.format == Format::Duel);
    let Some((cold, index)) = cold.and_then(|cold| Some((cold.id, world.fight.index_of(cold.id)?))) else {
        return;
    };
    let (events, hero) = (&world.report.events, world.fight.hero());
    if events.contains(&Event::Break { id: cold }) {
        let by_parry = events.iter().any(|event| matches!(*event, Event::Parry { from, .. } if from == cold));
        rounds.broken_by_parry = by_parry.then_some(cold);
    }
    let is_finishing = hero.active_move().is_some_and(|active_move| active_move.finishing.is_some());
    let has_landed = events.iter().any(|event| matches!(*event, Event::Damage { to, .. } if to == cold));
    if rounds.broken_by_parry.is_some() && is_finishing && has_landed {
        (rounds.broken_by_parry, rounds.cold_fire_out) = (None, true);
        if world.fight.fighters[index].is_standing() {
            (world.rules.fall)(world, index, hero.id);
        }
    } else if !world.fight.fighters[index].is_broken() {
        rounds.broken_by_parry = None;
    }
}
