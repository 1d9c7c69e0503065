//! The speed of the rules, of snapshots and of loading content.

use super::{Table, Target, crowd, median_millis};
use crate::cli::{Globals, MatchArgs};
use crate::headless::Headless;
use anyhow::{Error, Result};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::setup::BotKind;
use paperwick_api::time::TICKS_PER_SECOND;
use std::hint::black_box;
use std::time::Instant;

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

    let mut game = crowd(globals)?;
    let (viewpoint, mut list) = (Viewpoint::default(), DrawList::default());
    table.row("22 enemies: step", median_millis(300, || _ = game.step()), "ms", Target::None)?;
    let frame = median_millis(300, || {
        game.step();
        game.session.view(&viewpoint, &mut list);
    });
    table.row("22 enemies: step and build the draw list", frame, "ms", Target::AtMost(8.0))?;

    let session = &mut game.session;
    let copy = median_millis(99, || drop(black_box(session.state.clone())));
    table.row("22 enemies: snapshot in memory", copy, "ms", Target::None)?;
    let saved = session.save();
    session.restore(&saved).map_err(Error::msg)?;
    let round_trip = median_millis(29, || _ = session.restore(&session.save()));
    table.row("22 enemies: save and restore, as a reload does", round_trip, "ms", Target::None)?;
    table.row("22 enemies: size of that save", saved.len() as f64 / 1000.0, "kB", Target::None)
}
