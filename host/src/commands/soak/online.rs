//! Matches of two to four over bad networks. In a third of them a guest drops.

use anyhow::{Context, Result, ensure};
use paperwick_api::Name;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_app::content::Source;
use paperwick_content::Content;
use paperwick_net::simulated::Weather;
use paperwick_query::modes::playable;
use rayon::prelude::*;

use super::Dice;
use crate::simulated::Company;

/// An outage, a drop and a hold-up may follow one another.
const PATIENCE: u32 = 600;

/// Each is cut short after `ticks`, if it has not ended.
pub fn play(source: &Source, matches: u64, ticks: u32, seed: u64) -> Result<String> {
    let _parsed = paperwick_content::memo::keep();
    let content = source.open()?.content;
    let one = |number| {
        one(source, &content, number, ticks, seed)
            .with_context(|| format!("online match {number} of seed {seed}"))
    };
    let played = (0..matches).into_par_iter().map(one).collect::<Result<Vec<_>>>()?;
    let [ticks, rollbacks, drops, ends] =
        played.iter().fold([0; 4], |sums, it| std::array::from_fn(|at| sums[at] + it[at]));
    Ok(format!(
        "{ticks} ticks, {rollbacks} rollbacks, {drops} drops, {ends} played to their end, and no desync or stall"
    ))
}

fn one(source: &Source, content: &Content, number: u64, ticks: u32, seed: u64) -> Result<[u64; 4]> {
    let mut dice = Dice(seed << 32 | number);
    let boss = content.interface.company.bosses.first().map(|lair| content.kinds.name(lair.boss));
    let night = content.river.as_ref().map_or(Mode::Vigil, |_| Mode::Night);
    let modes: [(Mode, Option<Name>); 6] = [
        (Mode::Duel, None),
        (Mode::Procession, None),
        (Mode::Procession, boss),
        (Mode::Procession, None),
        (Mode::Vigil, None),
        (night, None),
    ];
    let (mode, opponent) = dice.pick(&modes);
    let players = if mode == Mode::Procession { 2 + dice.below(3) } else { 2 };
    let arena = dice.pick(&Vec::from_iter(content.arenas.entries().iter().map(|it| it.name)));
    let setup =
        MatchSetup { mode, opponent, arena, seed: dice.below(1 << 30) as u64, ..MatchSetup::default() };
    let weather = Weather {
        round_trip: dice.below(251) as f64,
        jitter: dice.below(41) as f64,
        loss: 0.1,
        outages_every: Some(12_000.0),
        parts_guests: dice.one_in(8),
    };
    let mut company = Company::new(weather, setup.seed);
    for _ in 0..players {
        let setup = MatchSetup { fighter: dice.pick(&playable(content)), ..setup.clone() };
        let errand = Company::errand(&setup, players as u8);
        company.add(source, errand)?.app.online.delay = Some(dice.pick(&[2, 2, 2, 0, 1, 4, 6]));
    }
    company.seats[0].app.online.most_ticks = Some(ticks);
    let mut dropped = None;
    if number.is_multiple_of(3) {
        let (tick, seat) = (1 + dice.below(ticks as usize * 3 / 4) as u32, 1 + dice.below(players - 1));
        company.play_until(PATIENCE, |it| it.seats[0].has_ended() || it.seats[0].confirmed() >= tick)?;
        // Half are killed, and half lose their line for long enough to be dropped, and come back.
        company.seats[seat].is_dead = dice.one_in(2);
        company.network.cut(seat, if company.seats[seat].is_dead { f64::INFINITY } else { 5000.0 });
        dropped = Some(seat);
    }
    company.play_until(PATIENCE, |it| it.seats[0].has_ended())?;
    company.play_until(2 * PATIENCE, |it| it.have_all_ended())?;
    // One that was away when the match ended has an end of its own.
    dropped.into_iter().for_each(|seat| _ = company.seats[seat].platform.events.pop());
    company.check_events(|seat| Some(seat) == dropped)?;
    let last = company.seats[0].platform.events.last().context("there was no match")?.tick.0;
    ensure!(last > 0, "the match never began");
    let rollbacks = company.seats.iter().map(|seat| seat.app.online.tally().rollbacks).sum();
    Ok([last.into(), rollbacks, dropped.is_some().into(), (last < ticks).into()])
}
