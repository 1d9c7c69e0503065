//! `paperwick balance`: many seeded bot runs, summed up with confidence intervals.

mod findings;
mod html;
mod plan;
mod plots;
mod pool;
mod stats;
mod text;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use paperwick_app::content::Source;
use paperwick_app::draft::Draft;
use paperwick_app::exit::tell;
use plan::Plan;

use crate::cli::{Globals, MatchArgs};
use crate::output::Outputs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also plays this content folder, with the same seeds, options and word list, and shows what it changes
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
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
    /// The results are the same with any number [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let mut sources = vec![globals.source()?];
    if let Some(folder) = &args.against {
        let other = Source::read(Some(folder))?.in_place_of(&sources[0])?;
        other.warning_of_strays().into_iter().for_each(tell);
        other.words.is_none().then(|| other.warning_of_words()).flatten().into_iter().for_each(tell);
        sources.push(other);
    }
    let contents: Vec<_> = sources.iter().map(|source| Ok(source.open()?.content)).collect::<Result<_>>()?;
    let plan = Plan::new(args, &sources, &contents)?;
    // Before the runs, so that a mistyped path does not cost them.
    let outputs = Outputs::new(globals).reading_content(args.against.as_deref()).printing();
    outputs.claim("--html", args.html.as_deref())?.claim("--csv", args.csv.as_deref())?;

    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok());
    let trials = pool::play(&plan, &sources, &contents, threads.map_or(1, NonZeroUsize::get))?;
    let findings = findings::gather(&plan, &sources, &trials);
    let html =
        args.html.as_deref().map(|path| draft(path, html::report(&findings).as_bytes())).transpose()?;
    let csv = args.csv.as_deref().map(|path| draft(path, &text::csv(&plan, &trials)?)).transpose()?;
    // Neither takes its place until both are whole.
    for (path, draft) in html.into_iter().chain(csv) {
        draft.commit()?;
        tell(format_args!("Wrote {}", path.display()));
    }
    Ok(io::stdout().write_all(text::tables(&findings).as_bytes())?)
}

fn draft<'a>(path: &'a Path, bytes: &[u8]) -> Result<(&'a Path, Draft)> {
    let draft = Draft::begin(path)?;
    fs::write(draft.path(), bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok((path, draft))
}
