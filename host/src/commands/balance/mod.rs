//! `paperwick balance`: many seeded bot runs, summed up with confidence intervals.

pub mod findings;
mod html;
mod moves;
pub mod plan;
mod plots;
pub mod stats;
pub mod sweep;
mod text;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use paperwick_app::content::Source;
use paperwick_app::draft::Draft;
use paperwick_app::exit::tell;
use paperwick_linked::headless::MatchSummary;
use plan::Plan;
use sweep::Sweep;

use super::search::{Pool, Shards, Sharing};
use crate::cli::{Globals, MatchArgs};
use crate::output::Outputs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also plays this content folder, with the same seeds, options and word list, and shows what it changes
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Also plays the folders of --content and --mod as they were at this git revision
    #[arg(long, value_name = "REV", conflicts_with = "against")]
    baseline: Option<String>,
    /// Plays the same seeds at each of several values, and plots them: PATH=LOW..HIGH, or PATH=4,6,9
    #[arg(long, value_name = "PATH=VALUES", conflicts_with_all = ["against", "baseline"])]
    sweep: Option<Sweep>,
    /// Lists every move of every fighter and enemy, in place of the players' most harmful
    #[arg(long)]
    moves: bool,
    /// Runs for each bot or pairing, on seeds from --seed up
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// A run still going after this many ticks has stalled [default: 10 minutes in a duel, three hours in
    /// Inkroad, else an hour]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Writes a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Writes one line for each run. A name that a spreadsheet would take for a formula or a number begins
    /// with '
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    sharing: Sharing,
}

/// A run, a content, and how it went.
type Played = (usize, usize, MatchSummary);

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let _parsed = paperwick_content::memo::keep();
    let (names, sources): (Vec<String>, Vec<Source>) = tunings(args, globals.source()?)?.into_iter().unzip();
    let contents: Vec<_> = sources.iter().map(|source| Ok(source.open()?.content)).collect::<Result<_>>()?;
    let mut plan = Plan::new(&args.game, args.runs, args.ticks, &sources, &contents)?;
    // Before the runs, so that a mistyped path does not cost them.
    let outputs = Outputs::new(globals).reading_content(args.against.as_deref()).printing();
    let outputs =
        args.sharing.merge.iter().fold(outputs, |outputs, path| outputs.reading(Some(path), "a shard"));
    outputs.claim("--html", args.html.as_deref())?.claim("--csv", args.csv.as_deref())?;

    let shards = Shards::new(&args.sharing, &sources, &(&args.game, args.runs, args.ticks));
    let is_mine =
        |&(place, _): &(usize, usize)| args.sharing.shard.is_none_or(|it| place % it.of + 1 == it.part);
    let runs = plan.by_seed().enumerate().filter(is_mine);
    let jobs =
        Vec::from_iter(runs.flat_map(|(_, run)| (0..contents.len()).map(move |content| (run, content))));
    let pool = args.sharing.pool(jobs.len() as u64, "{wide_bar} {pos}/{len} runs, {eta} left")?;
    let play = |&(run, content): &(usize, usize)| {
        pool.bar.inc(1);
        Ok((run, content, plan.play(&plan.runs[run], &sources[content], &contents[content])?))
    };
    let played: Vec<Played> = match shards.merged()? {
        Some(merged) => merged,
        None => pool.until_interrupted(&jobs, play)?.into_iter().flatten().collect(),
    };
    pool.bar.finish_and_clear();
    if let Some(shard) = args.sharing.shard {
        shards.print(shard, &played)?;
        return pool.ending();
    }
    let trials = whole_runs(&mut plan, contents.len(), played, &pool)?;
    if args.sweep.is_some() && trials.iter().all(|each| *each == trials[0]) {
        tell("Every run went just the same at each value, so it has no part in these matches.");
    }
    let mut findings = findings::gather(&plan, &sources, names, &trials);
    findings.moves = moves::tables(&plan, &trials, args.moves);
    findings.swept = args.sweep.as_ref().map(|sweep| sweep.path.clone());
    let html =
        args.html.as_deref().map(|path| draft(path, html::report(&findings).as_bytes())).transpose()?;
    let csv =
        args.csv.as_deref().map(|path| draft(path, &text::csv(&plan, &findings, &trials)?)).transpose()?;
    // Neither takes its place until both are whole.
    for (path, draft) in html.into_iter().chain(csv) {
        draft.commit()?;
        tell(format_args!("Wrote {}", path.display()));
    }
    io::stdout().write_all(text::tables(&findings).as_bytes())?;
    pool.ending()
}

/// The contents to play, each with its name.
fn tunings(args: &Args, own: Source) -> Result<Vec<(String, Source)>> {
    let named = |source: Source| (source.to_string(), source);
    if let Some(sweep) = &args.sweep {
        return sweep.tunings(&own);
    }
    if let Some(revision) = &args.baseline {
        return Ok(vec![(format!("{own}, at {revision}"), own.at_revision(revision)?), named(own)]);
    }
    let Some(folder) = &args.against else { return Ok(vec![named(own)]) };
    let other = Source::read(Some(folder))?.in_place_of(&own)?;
    other.warning_of_strays().into_iter().for_each(tell);
    other.words.is_none().then(|| other.warning_of_words()).flatten().into_iter().for_each(tell);
    Ok(vec![named(own), named(other)])
}

/// For each content, its trials of the runs that every content has played. The plan loses the rest.
fn whole_runs(
    plan: &mut Plan,
    contents: usize,
    played: Vec<Played>,
    pool: &Pool,
) -> Result<Vec<Vec<MatchSummary>>> {
    let mut table = vec![vec![None; contents]; plan.runs.len()];
    for (run, content, summary) in played {
        *table.get_mut(run).and_then(|row| row.get_mut(content)).context("a shard is damaged")? =
            Some(summary);
    }
    let (mut trials, mut rows) = (vec![Vec::new(); contents], table.into_iter());
    plan.runs.retain(|_| {
        let whole: Option<Vec<MatchSummary>> = rows.next().and_then(|row| row.into_iter().collect());
        whole.map(|row| trials.iter_mut().zip(row).for_each(|(trials, trial)| trials.push(trial))).is_some()
    });
    if plan.runs.is_empty() {
        pool.ending()?;
    }
    ensure!(!plan.runs.is_empty(), "no run was played");
    Ok(trials)
}

fn draft<'a>(path: &'a Path, bytes: &[u8]) -> Result<(&'a Path, Draft)> {
    let draft = Draft::begin(path)?;
    fs::write(draft.path(), bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok((path, draft))
}
