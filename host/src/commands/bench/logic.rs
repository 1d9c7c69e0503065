//! The speed of the rules, of snapshots and of loading content.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Error, Result, anyhow};
use paperwick_api::boundary::Logic;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, MatchInput};
use paperwick_api::output::Output;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::time::{TICKS_PER_SECOND, Ticks};
use paperwick_linked::{MODULES, headless};
use paperwick_query::report::Report;
use paperwick_session::Match;
use paperwick_session::boundary::Guarded;

use super::{CROWD, Table, Target, crowd, median_millis};
use crate::cli::{Globals, MatchArgs};
use crate::headless::Headless;
use crate::heap;

/// Ten seconds: long enough for a crowd to close in, or for every kind of thing that it does.
const SPAN: u32 = 10 * TICKS_PER_SECOND;
const ROLLED_BACK: u32 = 8;

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let source = globals.source()?;
    let load = median_millis(9, || drop(black_box(source.open())));
    table.row("Parse and check the content", load, "ms", Target::None)?;

    let args = MatchArgs { bot: Some(BotKind::Expert), invincible: true, ..MatchArgs::default() };
    let (mut game, ticks) = (Headless::open(globals, &args)?, 120 * TICKS_PER_SECOND);
    let began = Instant::now();
    (0..ticks).for_each(|_| _ = game.step());
    let speed = f64::from(ticks) / began.elapsed().as_secs_f64();
    table.row("Simulate the expert bot's first two minutes", speed, "ticks/s", Target::AtLeast(60.0))?;
    balance(globals, table)?;
    steps(globals, table)?;
    snapshots(globals, table)
}

/// What `balance --bot expert` plays: whole runs, with the bot's thinking and its kills.
fn balance(globals: &Globals, table: &mut Table) -> Result<()> {
    let content = globals.source()?.open()?.content;
    let began = Instant::now();
    let mut ticks = 0;
    for seed in 1..=if cfg!(debug_assertions) { 1 } else { 20 } {
        let setup = MatchSetup { bot: Some(BotKind::Expert), seed, ..MatchSetup::default() };
        ticks +=
            headless::play(&setup, &content, Ticks(3600 * TICKS_PER_SECOND)).map_err(Error::msg)?.ticks.0;
    }
    table.row(
        "The expert's runs in `balance`: a tick",
        began.elapsed().as_secs_f64() * 1e6 / f64::from(ticks),
        "µs",
        Target::None,
    )
}

fn steps(globals: &Globals, table: &mut Table) -> Result<()> {
    let mut game = crowd(globals)?;
    let tick = micros_a_tick(&mut game);
    table.row("22 enemies: step", tick, "µs", Target::None)?;
    let speed = 1e6 / f64::from(TICKS_PER_SECOND) / tick;
    table.row("22 enemies: speed", speed, "x real", Target::AtLeast(1000.0).in_release())?;
    let allocating = allocating_ticks(globals, &game)?;
    table.row(
        &format!("22 enemies: steady ticks of {SPAN} that allocate"),
        allocating.into(),
        "",
        Target::AtMost(0.0),
    )?;
    let tenfold = micros_a_tick(&mut multiplied(crowd(globals)?, 10)?);
    table.row("220 enemies: cost over that of 22", tenfold / tick, "x", Target::AtMost(15.0).in_release())?;

    let (viewpoint, mut list) = (Viewpoint::default(), DrawList::default());
    let frame = median_millis(300, || {
        game.step();
        game.session.view(&viewpoint, &mut list);
    });
    table.row("22 enemies: step and build the draw list", frame, "ms", Target::AtMost(8.0))
}

/// The mean over a span, once the crowd has closed in. The same span is played several times.
fn micros_a_tick(game: &mut Headless) -> f64 {
    (0..SPAN).for_each(|_| _ = game.step());
    let settled = game.session.state.clone();
    let millis = median_millis(if cfg!(debug_assertions) { 1 } else { 25 }, || {
        game.session.state.clone_from(&settled);
        (0..SPAN).for_each(|_| _ = game.step());
    });
    millis * 1000.0 / f64::from(SPAN)
}

/// With copies of each enemy, spread along the arena's floor.
fn multiplied(mut game: Headless, times: usize) -> Result<Headless> {
    let fight = &mut game.session.state.run.as_mut().context("the crowd has no match")?.fight;
    let (floor, added) = (game.session.content.arenas[fight.arena].floor(), CROWD * (times - 1));
    for number in 0..added {
        let mut copy = fight.fighters[1 + number % CROWD].clone();
        copy.id = fight.next_id;
        copy.position.x = floor.left + (floor.right - floor.left) * (number as f32 + 0.5) / added as f32;
        fight.next_id.0 += 1;
        fight.fighters.push(copy);
    }
    Ok(game)
}

/// Behind the guard that a window plays through, after a minute in which its buffers reach their sizes.
/// The tick that autosaves is not a steady one.
fn allocating_ticks(globals: &Globals, game: &Headless) -> Result<u32> {
    let (mut logic, input, mut output) = (Guarded::new(MODULES), Input::default(), Output::default());
    let opened = logic.load(&globals.source()?.files).and_then(|_| logic.restore(&game.session.save()));
    let mut tick = game.end_event().tick.0;
    let autosave = game.session.content.interface.style.timing.checkpoint.0;
    let mut count = |ticks| {
        (0..ticks).try_fold(0, |sum, _| {
            let before = heap::usage().allocations;
            logic.step(&input, &mut output)?;
            tick += 1;
            Ok(sum + u32::from(heap::usage().allocations > before && !tick.is_multiple_of(autosave)))
        })
    };
    opened.and_then(|()| count(6 * SPAN)).and_then(|_| count(SPAN)).map_err(|failure| anyhow!("{failure:?}"))
}

fn snapshots(globals: &Globals, table: &mut Table) -> Result<()> {
    let mut game = crowd(globals)?;
    (0..SPAN).for_each(|_| _ = game.step());
    let mut kept = game.session.state.clone();
    let copy = median_millis(999, || {
        black_box(&mut kept).clone_from(&game.session.state);
        black_box(&mut game.session.state).clone_from(&kept);
    });
    table.row("22 enemies: snapshot and restore", copy * 1000.0, "µs", Target::AtMost(20.0).in_release())?;
    let fight = &mut kept.run.as_mut().context("the crowd has no match")?.fight;
    let confirmed = fight.clone();
    let mut each = vec![confirmed.clone(); ROLLED_BACK as usize];
    let mut playing = Match { fight, content: &game.session.content, modules: &MODULES };
    let input = MatchInput { invincible: true, ..MatchInput::default() };
    let mut report = Report::default();
    let rollback = median_millis(199, || {
        playing.load(&confirmed);
        for saved in &mut each {
            playing.advance(&input, &mut report);
            playing.save(saved);
            black_box(playing.checksum());
        }
    });
    let name = format!("22 enemies: roll back {ROLLED_BACK} ticks, with checksums");
    table.row(&name, rollback, "ms", Target::AtMost(0.3).in_release())?;

    let session = &mut game.session;
    let saved = session.save();
    session.restore(&saved).map_err(Error::msg)?;
    let round_trip = median_millis(29, || _ = session.restore(&session.save()));
    table.row("22 enemies: save and restore, as a reload does", round_trip, "ms", Target::None)?;
    table.row("22 enemies: size of that save", saved.len() as f64 / 1000.0, "kB", Target::None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_tick_with_a_whole_wave_does_not_allocate() {
        let globals = Globals::default();
        assert_eq!(allocating_ticks(&globals, &crowd(&globals).unwrap()).unwrap(), 0);
    }
}
