//! Online play over a simulated network, whose time is not the machine's. Only the rollback's cost is timed.

use anyhow::{Context, Result};
use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::input::{Action, Input, MatchInput};
use paperwick_api::online::Beat;
use paperwick_api::setup::{BotKind, Guest, MatchSetup, Mode, Side, Start};
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::content::Source;
use paperwick_net::simulated::Weather;
use paperwick_state::bot::Bot;

use super::{Table, Target, median_millis};
use crate::cli::Globals;
use crate::headless::Headless;
use crate::simulated::Company;

const DUELS: u64 = 20;
const LONGEST: u32 = 120 * TICKS_PER_SECOND;

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let (source, _parsed) = (globals.source()?, paperwick_content::memo::keep());
    table.note("Online, between expert bots over a simulated network")?;
    duels(&source, table)?;
    let company = played(4, Mode::Procession, 1, &source, weather(100.0))?.0;
    let seconds = f64::from(company.age) / f64::from(TICKS_PER_SECOND);
    let sent = company.network.most_sent() as f64 / 1000.0 / seconds;
    table.row("Four players: the most sent to one peer, with headers", sent, "kB/s", Target::AtMost(15.0))?;
    table.row(
        "Four against four: the slowest rollback of 8 ticks",
        worst_rollback(&source)?,
        "ms",
        Target::AtMost(1.0).in_release(),
    )?;
    parries(&source, table)
}

fn weather(round_trip: f64) -> Weather {
    Weather { round_trip: round_trip - 5.0, jitter: 5.0, loss: 0.02, ..Weather::default() }
}

/// With how many ticks of true time the match took.
fn played(players: u8, mode: Mode, seed: u64, source: &Source, weather: Weather) -> Result<(Company, u32)> {
    let mut company =
        Company::of(players, &MatchSetup { mode, seed, ..MatchSetup::default() }, source, weather)?;
    company.seats[0].app.online.most_ticks = Some(LONGEST);
    company.play_until(600, |it| it.seats[0].confirmed() > 0)?;
    let began = company.age;
    company.play_until(600, |it| it.seats[0].has_ended())?;
    let took = company.age - began;
    company.play_until(600, |it| it.have_all_ended())?;
    company.check_events(|_| false)?;
    Ok((company, took))
}

fn duels(source: &Source, table: &mut Table) -> Result<()> {
    let (mut ticks, mut time, mut calls, mut stalls, mut rollbacks, mut unevenness) =
        (0, 0, 0, 0, 0, 1.0_f64);
    for seed in 0..DUELS {
        let (company, took) = played(2, Mode::Duel, seed, source, weather(100.0))?;
        let [host, guest] = [0, 1].map(|seat| company.seats[seat].app.online.tally());
        ticks += company.seats[0].platform.events.last().context("there was no duel")?.tick.0;
        time += took;
        calls += host.ticks + guest.ticks;
        stalls += host.stalls + guest.stalls;
        rollbacks += host.rollbacks + guest.rollbacks;
        let ratio = host.rollbacks as f64 / guest.rollbacks as f64;
        unevenness = unevenness.max(ratio).max(ratio.recip());
    }
    let rate = f64::from(ticks) / f64::from(time) * f64::from(TICKS_PER_SECOND);
    // Each clock here is up to 0.2% off, and the pair keeps to their mean.
    table.row("Duels at 100 ms and 2% loss: ticks a second", rate, "", Target::AtLeast(59.8))?;
    table.row("  frames that stall", 100.0 * stalls as f64 / calls as f64, "%", Target::AtMost(0.5))?;
    table.row("  frames that roll back", 100.0 * rollbacks as f64 / calls as f64, "%", Target::None)?;
    table.row("  one side's rollbacks to the other's, at worst", unevenness, "", Target::AtMost(2.0))
}

/// Of the blows that reached either player, the share that was parried.
fn parry_rate(events: &[TimedEvent]) -> f64 {
    let blows = events.iter().filter_map(|timed| match timed.event {
        Event::Parry { id, .. } => Some((id, 100.0)),
        Event::Damage { to: id, .. } | Event::Block { id, .. } => Some((id, 0.0)),
        _ => None,
    });
    let blows = Vec::from_iter(blows.filter(|(id, _)| id.0 < 2).map(|(_, parried)| parried));
    blows.iter().sum::<f64>() / blows.len() as f64
}

/// In a duel few blows can be parried on sight, and in a Vigil most can.
fn parries(source: &Source, table: &mut Table) -> Result<()> {
    for (mode, name) in [(Mode::Duel, "a duel"), (Mode::Vigil, "a Vigil")] {
        let (mut offline, mut online) = (Vec::new(), Vec::new());
        for seed in 0..DUELS {
            online.append(&mut played(2, mode, seed, source, weather(80.0))?.0.seats[0].platform.events);
            offline.append(&mut at_one_machine(mode, seed, source)?);
        }
        let [offline, online] = [offline, online].map(|events| parry_rate(&events));
        table.row(
            &format!("Blows that the expert parries in {name}, offline"),
            offline,
            "%",
            Target::None,
        )?;
        table.row("  at 80 ms", online, "%", Target::None)?;
        table.row("  the difference", (offline - online).abs(), "points", Target::AtMost(10.0))?;
    }
    Ok(())
}

/// The same two bots, with each input played on the tick that it is made for.
fn at_one_machine(mode: Mode, seed: u64, source: &Source) -> Result<Vec<TimedEvent>> {
    let usual = MatchSetup::default();
    let guests = vec![Guest { fighter: usual.fighter, ..Guest::default() }];
    let setup = MatchSetup { mode, seed, guests, ..usual };
    let mut game =
        Headless::start(source.open()?, &Start { setup: Some(setup.clone()), ..Start::default() })?;
    let mut bots = [0, 1].map(|seat| Bot::in_seat(BotKind::Expert, seat, &setup));
    let mut events = Vec::new();
    for _ in 0..LONGEST {
        let (session, mut input) = (&game.session, MatchInput::default());
        let Some(fight) = session.state.fight().filter(|fight| !fight.over) else { break };
        for bot in &mut bots {
            (session.modules.ai.play_bot)(bot, fight, &session.content, &session.modules.rules, &mut input);
        }
        events.extend(&game.step_with(&Input { replayed: Some(input), ..Input::default() }).events);
    }
    Ok(events)
}

/// At each second of a procession, every guess is made wrong, and the session plays and shows them all again.
fn worst_rollback(source: &Source) -> Result<f64> {
    let usual = MatchSetup::default();
    let guests =
        [Side::Moon, Side::Sun, Side::Moon].map(|side| Guest { fighter: usual.fighter, side }).into();
    let setup = Box::new(MatchSetup { mode: Mode::Procession, guests, ..usual });
    let mut game = Headless::start(source.open()?, &Start::default())?;
    let mut beat = |beat| _ = game.step_with(&Input { beat: Some(Box::new(beat)), ..Input::default() });
    beat(Beat::Begin { setup, seat: Some(0) });
    let (mut guess, mut worst) = (MatchInput::default(), 0.0_f64);
    for _ in 0..40 {
        (0..TICKS_PER_SECOND).for_each(|_| beat(Beat::Confirm(MatchInput::default())));
        worst = worst.max(median_millis(9, || {
            let action =
                if guess.players[1].held.contains(Action::Left) { Action::Right } else { Action::Left };
            guess = MatchInput::default();
            guess.players[1].press(action);
            beat(Beat::Foresee { ahead: vec![guess; 8], vacant: [false; _] });
        }));
    }
    Ok(worst)
}
