//! Stages a fight by hand, and runs scenarios.

use paperwick_api::event::TimedEvent;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::Problem;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::scenario::Scenario;
use paperwick_query::modes;
use paperwick_query::modules::Modules;
use paperwick_query::placing::{add_enemy, place_hero};
use paperwick_query::report::Report;
use paperwick_state::Run;
use paperwick_state::fight::WaveStage;

use crate::run;

pub struct Verdict {
    /// The last is always an `end`.
    pub events: Vec<TimedEvent>,
    /// The expectations that were not met.
    pub failures: Vec<Problem>,
}

/// Fails if the file is not a scenario that this content can play.
pub fn run(file: &str, bytes: &[u8], content: &Content, modules: &Modules) -> Result<Verdict, Vec<Problem>> {
    let scenario = Scenario::parse(file, bytes, content)?;
    let mut run = stage(&scenario, content, modules)
        .map_err(|cause| vec![Problem { file: file.to_owned(), line: 1, column: 1, cause }])?;
    let mut events = play(&scenario, &mut run, content, modules, |_| ());
    if !run.fight.over {
        events.push(TimedEvent { tick: run.fight.tick, event: modes::end_event(&run.fight) });
    }
    Ok(Verdict { failures: scenario.judge(&events), events })
}

/// Plays a staged run to the scenario's end. `each` is given every tick's input, with its bot's part in it.
pub fn play(
    scenario: &Scenario,
    run: &mut Run,
    content: &Content,
    modules: &Modules,
    mut each: impl FnMut(MatchInput),
) -> Vec<TimedEvent> {
    let (mut report, mut output) = (Report::default(), Output::default());
    while run.fight.tick < scenario.ticks && !run.fight.over {
        let mut input = input_at(scenario, run.fight.tick, content);
        run::let_bot_play(run, content, modules, &mut input);
        output.sounds.clear();
        run::step(run, content, modules, &input, &mut report, &mut output);
        each(input);
    }
    output.events
}

pub fn stage(scenario: &Scenario, content: &Content, modules: &Modules) -> Result<Run, String> {
    if let Some(saved) = &scenario.from {
        let misfit = |cause| format!("the fight in `from` no longer fits: {cause}");
        let mut run = Run::from_json(saved).map_err(misfit)?;
        run::reconcile(&mut run, content, modules).map_err(misfit)?;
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
    let mut run = modules.begin(&setup, content)?;
    if scenario.wave.is_none() {
        run.fight.waves.stage = WaveStage::Staged;
    }
    place_hero(&mut run.fight, content, &modules.rules, &scenario.hero);
    for enemy in &scenario.enemies {
        add_enemy(&mut run.fight, content, &modules.rules, enemy);
    }
    Ok(run)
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
