//! Stages a fight by hand, and runs scenarios.

use crate::report::Report;
use crate::{director, framing, run};
use paperwick_api::event::TimedEvent;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::Problem;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::scenario::{Placing, Scenario};
use paperwick_state::Run;
use paperwick_state::fight::{Fight, Stage};
use paperwick_state::fighter::{Driver, Facing, Fighter, Footing};

pub struct Verdict {
    /// The last is always an `end`.
    pub events: Vec<TimedEvent>,
    /// The expectations that were not met.
    pub failures: Vec<Problem>,
}

/// Fails if the file is not a scenario that this content can play.
pub fn run(file: &str, bytes: &[u8], content: &Content) -> Result<Verdict, Vec<Problem>> {
    let scenario = Scenario::parse(file, bytes, content)?;
    let mut run = stage(&scenario, content)
        .map_err(|cause| vec![Problem { file: file.to_owned(), line: 1, column: 1, cause }])?;
    let (mut report, mut output) = (Report::default(), Output::default());
    while run.fight.tick < scenario.ticks && !run.fight.over {
        let mut input = input_at(&scenario, run.fight.tick, content);
        run::let_bot_play(&mut run, content, &mut input);
        output.sounds.clear();
        run::step(&mut run, content, &input, &mut report, &mut output);
    }
    if !run.fight.over {
        output.events.push(TimedEvent { tick: run.fight.tick, event: run::end_event(&run.fight) });
    }
    Ok(Verdict { failures: scenario.judge(&output.events), events: output.events })
}

pub fn stage(scenario: &Scenario, content: &Content) -> Result<Run, String> {
    if let Some(saved) = &scenario.from {
        let misfit = |cause| format!("the fight in `from` no longer fits: {cause}");
        let mut run = Run::from_json(saved).map_err(misfit)?;
        crate::reconcile::reconcile(&mut run.fight, content).map_err(misfit)?;
        return Ok(run);
    }
    let usual = MatchSetup::default();
    let setup = MatchSetup {
        fighter: scenario.hero.kind.map_or(usual.fighter, |kind| content.kinds.name(kind)),
        arena: scenario.arena.map_or(usual.arena, |arena| content.arenas.name(arena)),
        difficulty: scenario.difficulty,
        wave: scenario.wave.unwrap_or(1),
        seed: scenario.seed,
        invincible: scenario.invincible,
        bot: scenario.bot,
        ..usual
    };
    let mut run = run::begin(&setup, content)?;
    if scenario.wave.is_none() {
        run.fight.waves.stage = Stage::Staged;
    }
    place_hero(&mut run.fight, content, &scenario.hero);
    for enemy in &scenario.enemies {
        add_enemy(&mut run.fight, content, enemy);
    }
    Ok(run)
}

pub fn place_hero(fight: &mut Fight, content: &Content, placing: &Placing) {
    let position = spot(fight, content, placing);
    let hero = &mut fight.fighters[0];
    (hero.position, hero.previous) = (position, position);
    if position.y < content.arenas[fight.arena].surface_below(position.x, position.y).y {
        hero.footing = Footing::Air;
    }
    hero.flow.level = placing.flow.clamp(0.0, content.rules.flow.most);
    wound(hero, placing);
    framing::cut_to_hero(fight, content);
}

/// One that does not think takes its input from the player slot that has the number of its id.
pub fn add_enemy(fight: &mut Fight, content: &Content, placing: &Placing) {
    let Some(kind) = placing.kind else { return };
    let (position, hero) = (spot(fight, content, placing), fight.hero().position);
    let enemy = director::enlist(fight, content, kind, position);
    (enemy.elite, enemy.facing) = (placing.elite, Facing::of(hero.x - position.x).unwrap_or_default());
    if !placing.thinks {
        enemy.driver = Driver::Player(enemy.id.0 as usize);
    }
    director::restore(enemy, content);
    wound(enemy, placing);
}

fn spot(fight: &Fight, content: &Content, placing: &Placing) -> Vec2 {
    let arena = &content.arenas[fight.arena];
    let wanted = vec2(placing.x.unwrap_or(arena.width / 2.0), placing.y.unwrap_or(arena.ground));
    wanted.clamp(vec2(0.0, arena.ceiling), vec2(arena.width, arena.ground))
}

fn wound(fighter: &mut Fighter, placing: &Placing) {
    if let Some(health) = placing.health {
        fighter.health.now = health.max(1.0);
        fighter.health.most = fighter.health.most.max(health);
    }
}

pub fn input_at(scenario: &Scenario, tick: Ticks, content: &Content) -> MatchInput {
    let mut input = MatchInput {
        invincible: scenario.invincible,
        wider_parry: scenario.wider_parry,
        ..MatchInput::default()
    };
    for timed in &scenario.inputs {
        let player = &mut input.players[timed.who];
        if timed.tick == tick {
            timed.press.iter().for_each(|&action| player.pressed.insert(action));
            player.technique = scenario.technique(timed, content).or(player.technique);
            input.staging = timed.stage.or(input.staging);
            input.typed = timed.typed.unwrap_or(input.typed);
        }
        if (timed.tick..timed.tick + timed.hold).contains(&tick) {
            timed.press.iter().chain(&timed.keep).for_each(|&action| player.hold(action));
            (player.tilt, player.aim) = (timed.tilt.unwrap_or(player.tilt), timed.aim.or(player.aim));
        }
    }
    input
}
