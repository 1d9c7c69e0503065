//! The cost of going back in time, over five minutes of a heavy fight.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use paperwick_api::input::{Action, Input};
use paperwick_api::output::Output;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::history::Fidelity;
use paperwick_app::live::{Game, Linked, Update};
use paperwick_app::notices::Notices;

use super::{Table, Target};
use crate::cli::Globals;

const TICKS: u32 = 5 * 60 * TICKS_PER_SECOND;
/// A prime, so that the seeks land at every distance from a snapshot.
const STRIDE: usize = 59;

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let mut source = globals.source()?;
    let setup = MatchSetup { wave: 10, invincible: true, ..MatchSetup::default() };
    let mut game =
        Game::start(Arc::new(Linked), source.clone(), Start { setup: Some(setup), ..Start::default() })?;
    let (mut output, mut notices) = (Output::default(), Notices::default());
    let (began, mut fighters) = (Instant::now(), 0);
    for tick in 0..=TICKS {
        // Parries keep the effects coming and kill nobody, so the crowd stays at its largest.
        let mut input = Input::default();
        if tick % 40 == 0 {
            input.players[0].press(Action::Parry);
        }
        ensure!(game.step(&input, &mut output, &mut notices), "the fight stopped at tick {tick}");
        if tick % 600 == 300 {
            fighters += game.logic().ghosts().map_or(0, |all| all.len());
        }
    }
    let step = began.elapsed().as_secs_f64() * 1000.0 / f64::from(TICKS);
    ensure!(
        game.history().length() == TICKS,
        "the history holds {} ticks of {TICKS}",
        game.history().length()
    );
    table.row(
        "Five minutes of wave 10: fighters, on average",
        fighters as f64 / f64::from(TICKS / 600),
        "",
        Target::None,
    )?;
    table.row("Five minutes: a step, with its history", step, "ms", Target::None)?;
    table.row(
        "Five minutes: the history",
        game.history().bytes() as f64 / 1e6,
        "MB",
        Target::AtMost(64.0),
    )?;
    let present = game.logic().save().map_err(|failure| anyhow!("cannot save: {failure:?}"))?;
    let times = seeks(&mut game)?;
    table.row("Five minutes: seek, median", times[times.len() / 2], "ms", Target::None)?;
    table.row(
        &format!("Five minutes: seek, slowest of {}", times.len()),
        times[times.len() - 1],
        "ms",
        Target::AtMost(16.0),
    )?;

    source.files[0].bytes.extend(b"\n// An edit.");
    game.update(Update::Content(Ok(source.clone())), &mut notices);
    let times = seeks(&mut game)?;
    table.row("After an edit: seek, median", times[times.len() / 2], "ms", Target::None)?;
    table.row("After an edit: seek, slowest", times[times.len() - 1], "ms", Target::AtMost(16.0))?;

    // The session of the content before the last edit is kept. Any older content has to be loaded again.
    ensure!(game.return_to(&present).is_ok() && game.step(&Input::default(), &mut output, &mut notices));
    source.files[0].bytes.extend(b" And another.");
    game.update(Update::Content(Ok(source)), &mut notices);
    table.row(
        "After two edits: the first seek to before both",
        seek(&mut game, TICKS / 2 + 29)?,
        "ms",
        Target::AtMost(16.0),
    )
}

/// In milliseconds, sorted. They go backwards, so that none can go on from the one before.
fn seeks(game: &mut Game) -> Result<Vec<f64>> {
    let mut times =
        (0..TICKS).rev().step_by(STRIDE).map(|tick| seek(game, tick)).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times)
}

fn seek(game: &mut Game, tick: u32) -> Result<f64> {
    let began = Instant::now();
    let fidelity = game.seek(tick).map_err(|failure| anyhow!("cannot seek to tick {tick}: {failure:?}"))?;
    ensure!(fidelity == Fidelity::Exact, "tick {tick} is not as it was played");
    Ok(began.elapsed().as_secs_f64() * 1000.0)
}
