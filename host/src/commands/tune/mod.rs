//! `paperwick tune`: finds the values that bring matches to a goal.

mod goal;
mod model;
mod rounds;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use goal::{Goal, Measure};
use paperwick_api::setup::{BotKind, Mode};
use paperwick_app::exit::Usage;
use paperwick_app::shell;
use rounds::{Axis, Batch, Forecast, Search};
use serde_json::{Map, Value, json};

use super::balance::plan::Plan;
use super::balance::stats::Estimate;
use super::balance::sweep::Range;
use super::search::{Shards, Sharing};
use crate::cli::{Globals, MatchArgs};

const MOST_VALUES: usize = 8;
/// As standard errors, in slacks: how sure the search must be, and how sure the confirmation.
const SURE: (f64, f64) = (0.36, 0.52);
/// The share of the time that is kept for confirming.
const KEPT: f64 = 0.25;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A value to search over, such as fighters.heron.health=70..130. Repeat it for up to 8
    #[arg(long, value_name = "PATH=LOW..HIGH", required = true)]
    vary: Vec<Range>,
    /// win_rate, median_wave, mean_wave, seconds or round_seconds, with a number or LOW..HIGH. Alone, a win rate
    /// may be 0.03 off, a median half a wave, and the rest 5%. Repeat it for more
    #[arg(long, value_name = "NAME=VALUE", required = true)]
    goal: Vec<Goal>,
    /// Takes no longer than this, and stops sooner once it is sure
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// A match still going after this many ticks has stalled [default: as in `balance`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Prints a JSON line for each round. The last has `set`, `met` and `confirmed`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    sharing: Sharing,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let (began, _parsed) = (Instant::now(), paperwick_content::memo::keep());
    let sources = [globals.source()?];
    let (source, plan) = (&sources[0], plan(args, &sources)?);
    let axes: Vec<Axis> = args.vary.iter().map(|range| Axis::new(range, source)).collect::<Result<_>>()?;
    for axis in &axes {
        if !axis.matters(&plan, source)? {
            bail!("no value of {} will do, as it makes no difference to these matches", axis.path());
        }
    }
    let shards = Shards::new(&args.sharing, &sources, &(&args.game, &args.vary, &args.goal, args.ticks));
    let pool = args.sharing.pool(0, "{spinner} {elapsed}, {pos} matches. {msg}")?;
    let (shard, time) = (args.sharing.shard, Duration::from_secs(args.seconds.into()));
    let merged = shards.merged()?;
    // Each shard has seeds of its own, and so has their merge.
    let next_seed = (shard.map_or(0, |it| it.part as u64) << 32) + (u64::from(merged.is_some()) << 31);
    let (batches, best) = (merged.unwrap_or_default(), vec![0.5; axes.len()]);
    let (goals, deadline) = (&args.goal, began);
    let mut search =
        Search { plan: &plan, source, axes: &axes, goals, pool: &pool, deadline, batches, best, next_seed };
    let mut forecast = (1..=search.rounds()).map(|rounds| search.settle(rounds)).last().transpose()?;

    let sure = SURE.0 * shard.map_or(1.0, |it| it.of as f64).sqrt();
    let (mut check, mut is_hopeless);
    loop {
        search.deadline = began + time.mul_f64(if shard.is_some() { 1.0 } else { 1.0 - KEPT });
        is_hopeless = narrow(&mut search, forecast.take(), sure, args)?;
        if let Some(shard) = shard {
            shards.print(shard, &search.batches)?;
            return pool.ending();
        }
        search.deadline = began + time;
        check = confirm(&mut search, is_hopeless)?;
        let is_late = began.elapsed() > time.mul_f64(1.0 - 1.5 * KEPT);
        if is_hopeless || is_late || pool.is_interrupted() || is_met(goals, &check) {
            break;
        }
        // Those seeds are fresh no longer, so the next confirmation has others.
        search.batches.append(&mut check);
    }
    pool.bar.finish_and_clear();
    report(&search, &check, args.json)?;
    pool.ending()?;
    match (is_met(goals, &check), is_hopeless) {
        (true, _) => Ok(()),
        (false, true) => bail!("no values in these ranges will do; those above come nearest"),
        (false, false) => bail!("the goal was not confirmed in {} s; give it more --seconds", args.seconds),
    }
}

fn plan(args: &Args, sources: &[paperwick_app::content::Source; 1]) -> Result<Plan> {
    let contents = [sources[0].open()?.content];
    let plan = |game: &MatchArgs| Plan::new(game, 0, args.ticks, sources, &contents);
    let mode = plan(&args.game)?.base.mode;
    let is_twice = |index: &usize| args.vary[..*index].iter().any(|it| it.path == args.vary[*index].path);
    if let Some(index) = (0..args.vary.len()).find(is_twice) {
        bail!(Usage(format!("--vary: {} is given twice", args.vary[index].path)));
    } else if args.vary.len() > MOST_VALUES {
        bail!(Usage(format!("--vary: at most {MOST_VALUES} values can be searched at once")));
    } else if let Some(goal) = args.goal.iter().find(|goal| !goal.suits(mode)) {
        bail!(Usage(format!("--goal: {} has no {}; choose another --mode", <&str>::from(mode), goal.name())));
    }
    let mut game = args.game.clone();
    game.bot = game.bot.or((mode == Mode::Vigil).then_some(BotKind::Novice));
    game.bot = game.bot.or((mode == Mode::Night).then_some(BotKind::Expert));
    game.wpm = game.wpm.or((mode == Mode::Inkroad).then_some(60));
    let plan = plan(&game)?;
    if plan.is_even && game.fighter.is_none() && args.goal.iter().any(|goal| goal.measure == Measure::WinRate)
    {
        bail!(Usage("--goal: say whose win_rate, with --fighter".into()));
    }
    Ok(plan)
}

/// Plays rounds until it is `sure` of the best values, or out of time. Says whether even those are sure to miss.
fn narrow(search: &mut Search, mut forecast: Option<Forecast>, sure: f64, args: &Args) -> Result<bool> {
    loop {
        if let Some(Forecast { miss, doubt, has_moved }) = forecast {
            let is_steady = search.rounds() >= 3 && !has_moved;
            // A wide miss is soon plain, but not which values come nearest.
            let is_hopeless = is_steady && search.rounds() >= 5 && miss > 1.0 + 3.0 * doubt;
            let is_over = Instant::now() >= search.deadline || search.pool.is_interrupted();
            if is_hopeless || is_over || is_steady && doubt <= sure {
                return Ok(is_hopeless || is_steady && doubt <= sure && miss > 1.0 + doubt);
            }
        }
        search.play_a_round()?;
        if search.batches.is_empty() {
            search.pool.ending()?;
        }
        forecast = Some(search.settle(search.rounds())?);
        let best = Vec::from_iter(search.settings(&search.best).iter().map(ToString::to_string));
        search.pool.bar.set_message(format!("Best so far: {}", best.join(", ")));
        if args.json && args.sharing.shard.is_none() {
            let line =
                json!({ "round": search.rounds(), "matches": search.matches(), "best": values(search) });
            search.pool.bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
        }
    }
}

/// Plays the best values on seeds that the search has not seen.
fn confirm(search: &mut Search, is_a_formality: bool) -> Result<Vec<Batch>> {
    let (mut batches, best) = (Vec::new(), [search.best.clone()]);
    loop {
        let more = search.play(&best, 100)?;
        let is_cut_short = more.is_empty();
        batches.extend(more);
        if is_cut_short || is_a_formality || search.doubt_in(&batches) <= SURE.1 {
            return Ok(batches);
        }
    }
}

fn estimates(goals: &[Goal], check: &[Batch]) -> Vec<Option<Estimate>> {
    let runs = || check.iter().flat_map(|batch| &batch.runs);
    goals.iter().enumerate().map(|(index, goal)| goal.estimate(runs().map(|(_, it)| it[index]))).collect()
}

/// A handful of matches confirm nothing.
fn is_met(goals: &[Goal], check: &[Batch]) -> bool {
    check.iter().map(|batch| batch.runs.len()).sum::<usize>() >= 30
        && goals
            .iter()
            .zip(estimates(goals, check))
            .all(|(goal, it)| it.is_some_and(|it| goal.is_met_by(it.value)))
}

fn values(search: &Search) -> Map<String, Value> {
    let number = |value: f64| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
    search
        .axes
        .iter()
        .zip(&search.best)
        .map(|(axis, &share)| (axis.path().into(), number(axis.value(share))))
        .collect()
}

fn report(search: &Search, check: &[Batch], is_json: bool) -> Result<()> {
    let (out, fresh) = (&mut io::stdout(), check.iter().map(|batch| batch.runs.len()).sum::<usize>());
    let found =
        search.goals.iter().zip(estimates(search.goals, check)).filter_map(|(goal, it)| Some((goal, it?)));
    if is_json {
        let each = found
            .map(|(goal, it)| (goal.name().into(), json!({ "value": it.value, "interval": it.interval })));
        let line = json!({
            "set": values(search), "met": is_met(search.goals, check), "confirmed": Map::from_iter(each),
            "matches": search.matches(), "fresh_matches": fresh,
        });
        return Ok(writeln!(out, "{line}")?);
    }
    writeln!(out, "After {} matches:", search.matches())?;
    for (axis, &share) in search.axes.iter().zip(&search.best) {
        let was = axis.now.map(|now| format!(", from {now}")).unwrap_or_default();
        writeln!(out, "  {} = {}{was}", axis.path(), axis.value(share))?;
    }
    writeln!(
        out,
        "{}",
        if fresh > 0 { format!("On {fresh} fresh seeds:") } else { "Not tried on fresh seeds.".into() }
    )?;
    for (goal, Estimate { value, interval }) in found {
        let interval = interval.map(|(low, high)| format!(" ({} to {})", goal.spelt(low), goal.spelt(high)));
        let verdict = if goal.is_met_by(value) { "within" } else { "OUTSIDE" };
        writeln!(
            out,
            "  {} {}{}, {verdict} {goal}",
            goal.name(),
            goal.spelt(value),
            interval.unwrap_or_default()
        )?;
    }
    let options = String::from_iter(search.settings(&search.best).iter().map(|it| shell::option("set", it)));
    Ok(writeln!(out, "To try it:{options}")?)
}
