//! `paperwick sim`: a match with no window or sound.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use paperwick_api::event::Checksum;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::{BotKind, MatchSetup, Mode, Start};
use paperwick_api::source::Problem;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::content::Source;
use paperwick_app::events::Printer;
use paperwick_app::exit::{Usage, is_closed_pipe, tell};
use paperwick_app::history::Played;
use paperwick_app::recording::Recorder;
use paperwick_app::shell::option;
use paperwick_content::Content;
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use paperwick_content::inkroad::LegPlan;
use paperwick_linked::MODULES;
use paperwick_session::Session;

use crate::cli::{Globals, MatchArgs};
use crate::headless::{Headless, checked_setup};
use crate::output::Outputs;

/// With no `--ticks`, a match that gives no event for this long is taken to be stuck.
const SILENT_MINUTES: u32 = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stops after this many ticks, of 60 a second, if the match has not ended
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Records the match to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also plays every tick in a second session, from a snapshot, and fails if the checksums, events or
    /// states differ
    #[arg(long)]
    sync_test: bool,
    /// Also prints a `rule` line for each open rule that fires, with what its conditions found
    #[arg(long)]
    rules: bool,
    /// Runs a RON scenario, which has its own set-up and inputs, and checks its expectations
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ticks", "record", "sync_test", "rules", "MatchArgs"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let source = globals.source()?;
    let session = source.open()?;
    if let Some(path) = &args.scenario {
        return run_scenario(path, &session);
    }
    let setup = checked_setup(&args.game, MatchSetup::default(), &session.content)?;
    if let Some(cure) = cure_if_endless(&setup, &session.content).filter(|_| args.ticks.is_none()) {
        return Err(Usage(format!("this match would never end, so it needs {cure}")).into());
    }
    if args.record.is_some() {
        Outputs::new(globals).printing().claim("--record", args.record.as_deref())?;
    }
    let mut game = Headless::start(
        session,
        &Start { seed: setup.seed, setup: Some(setup.clone()), ..Start::default() },
    )?;
    let mut recorder =
        args.record.as_deref().map(|path| Recorder::create(path, &setup, &source)).transpose()?;
    let played = play(&mut game, args, recorder.as_mut());
    // A closed pipe or a failed check still leaves a whole recording of what was played.
    match recorder {
        Some(recorder) if played.as_ref().is_err_and(|error| !is_closed_pipe(error)) => {
            match recorder.set_aside() {
                Ok(path) => tell(format_args!("What was played is recorded in {}", path.display())),
                Err(error) => tell(format_args!("{error:#}")),
            }
        }
        Some(recorder) => _ = recorder.finish()?,
        None => {}
    }
    played
}

/// The command that plays this match again, from any folder.
pub fn command(setup: &MatchSetup, ticks: u32, source: &Source) -> String {
    let mut command = "paperwick sim".to_owned();
    command += &setup.game.map_or(option("mode", <&str>::from(setup.mode)), |game| option("game", game));
    command += &option("fighter", setup.fighter);
    command.extend(setup.opponent.map(|opponent| option("opponent", opponent)));
    command += &option("arena", setup.arena);
    command += &option("difficulty", <&str>::from(setup.difficulty));
    command.extend(setup.bot.map(|bot| option("bot", <&str>::from(bot))));
    if setup.mode == Mode::Inkroad {
        command += &option("wpm", setup.typing.bot_wpm);
        command += &option("pace", setup.typing.pace);
    }
    command.extend((setup.wave > 1).then(|| option("wave", setup.wave)));
    command.extend(setup.night.vows.iter().map(|vow| option("vow", vow)));
    command.extend(setup.night.lines.iter().map(|line| option("line", line)));
    command.extend(setup.night.date.map(|date| option("date", date)));
    command.extend(setup.trials.then_some(" --trials"));
    command.extend(setup.invincible.then_some(" --invincible"));
    command + &option("seed", setup.seed) + &option("ticks", ticks) + &source.options()
}

/// The options that would let a match end, if as it is it cannot.
fn cure_if_endless(setup: &MatchSetup, content: &Content) -> Option<&'static str> {
    let road = &content.inkroad.road;
    let stretch = road.iter().take(setup.wave as usize).next_back();
    let opens_with_a_scene = matches!(stretch.and_then(|it| it.legs.first()), Some(LegPlan::Scene(_)));
    match (setup.mode, setup.bot) {
        (Mode::Practice, _) => Some("--ticks"),
        (Mode::Tutorial, None | Some(BotKind::Idle | BotKind::Masher | BotKind::Typist)) => Some("--ticks"),
        // The cards wait for somebody to choose.
        (Mode::Night, None) => Some("--bot or --ticks"),
        (Mode::Inkroad, Some(BotKind::Typist)) => None,
        // A scene waits for a key.
        (Mode::Inkroad, _) if opens_with_a_scene || setup.invincible => Some("--bot typist or --ticks"),
        _ => None,
    }
}

fn run_scenario(path: &Path, session: &Session) -> Result<()> {
    let name = path.display().to_string();
    let bytes = read_at_most(path, LARGEST_FILE).with_context(|| format!("cannot read {name}"))?;
    let listed = |what, problems: &[Problem]| {
        anyhow!("{name} {what}{}", problems.iter().map(|problem| format!("\n{problem}")).collect::<String>())
    };
    let verdict = paperwick_session::scenario::run(&name, &bytes, &session.content, &MODULES);
    let verdict = verdict.map_err(|problems| listed("is not a valid scenario", &problems))?;
    let mut printer = Printer::to_stdout();
    let printed = printer.print(&verdict.events).and_then(|()| printer.finish());
    // A closed pipe must not turn a failure into a success.
    ensure!(verdict.failures.is_empty(), listed("did not go as it expects", &verdict.failures));
    Ok(printed?)
}

fn play(game: &mut Headless, args: &Args, mut recorder: Option<&mut Recorder>) -> Result<()> {
    let mut printer = Printer::to_stdout();
    let mut twin = args.sync_test.then(|| Twin { session: game.session.clone(), output: Output::default() });
    let mut last_heard = 0;
    for tick in 0..args.ticks.unwrap_or(u32::MAX) {
        match &mut twin {
            Some(twin) => twin.step(game).map_err(|cause| anyhow!("out of sync at tick {tick}: {cause}"))?,
            None => _ = game.step(),
        }
        if let Some((recorder, played)) = recorder.as_mut().zip(game.output.played) {
            recorder.record(Played { input: played, checksum: game.session.checksum() })?;
        }
        for fired in game.session.fired().iter().filter(|_| args.rules) {
            printer.print_as("rule", fired)?;
        }
        printer.print(&game.output.events)?;
        if game.is_over() {
            return Ok(printer.finish()?);
        }
        if !game.output.events.is_empty() {
            last_heard = tick;
        } else if args.ticks.is_none() && tick - last_heard >= SILENT_MINUTES * 60 * TICKS_PER_SECOND {
            printer.print(&[game.end_event()])?;
            printer.finish()?;
            let cause = format!("nothing has happened for {SILENT_MINUTES} minutes, since tick {last_heard}");
            return Err(Usage(format!("{cause}: this match may never end, so it needs --ticks")).into());
        }
    }
    printer.print(&[game.end_event()])?;
    Ok(printer.finish()?)
}

/// A second session, which knows of the match only what a snapshot tells it.
struct Twin {
    session: Session,
    output: Output,
}

impl Twin {
    fn step(&mut self, game: &mut Headless) -> Result<()> {
        self.session
            .restore(&game.session.save())
            .map_err(|cause| anyhow!("the snapshot does not load: {cause}"))?;
        self.session.step(&Input::default(), &mut self.output);
        game.step();
        self.compare(game)
    }

    fn compare(&self, game: &Headless) -> Result<()> {
        let (straight, restored) = (game.session.checksum(), self.session.checksum());
        let show = |checksum: Option<Checksum>| checksum.unwrap_or_default();
        ensure!(
            straight == restored,
            "the checksum is {}, but {} from a snapshot",
            show(straight),
            show(restored)
        );
        ensure!(game.output.events == self.output.events, "a snapshot gives other events");
        ensure!(game.session.state == self.session.state, "a snapshot gives the same fight in another state");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sync_test_notices_a_fight_that_a_snapshot_does_not_repeat() {
        let mut game = Headless::open(&Globals::default(), &MatchArgs::default()).unwrap();
        let mut twin = Twin { session: game.session.clone(), output: Output::default() };
        twin.step(&mut game).unwrap();
        game.session.state.run.as_mut().unwrap().fight.score += 1;
        assert!(twin.compare(&game).unwrap_err().to_string().contains("checksum"));
    }
}
