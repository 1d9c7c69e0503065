//! `paperwick balance`: many seeded bot runs, summed up with confidence intervals.

mod findings;
mod html;
mod plan;
mod plots;
mod pool;
mod stats;
mod text;

use crate::cli::{Globals, MatchArgs};
use crate::content::Source;
use crate::exit::tell;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use plan::Plan;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also plays this content folder on the same seeds, and shows what it changes
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Runs for each bot or pairing, on seeds from --seed up
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// A run still going after this many ticks has stalled [default: 10 minutes in a duel, else an hour]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Writes a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Writes one line for each run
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
    sources.extend(args.against.as_deref().map(|folder| Source::read(Some(folder))).transpose()?);
    let contents: Vec<_> = sources.iter().map(|source| Ok(source.open()?.content)).collect::<Result<_>>()?;
    let plan = Plan::new(args, &sources, &contents)?;
    // Before the runs, so that a mistyped path does not cost them.
    let (html, csv) = (Draft::open(args.html.as_deref())?, Draft::open(args.csv.as_deref())?);

    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok());
    let trials = pool::play(&plan, &contents, threads.map_or(1, NonZeroUsize::get))?;
    let findings = findings::gather(&plan, &sources, &trials);
    html.map(|draft| draft.commit(&html::report(&findings))).transpose()?;
    csv.map(|draft| draft.commit(&text::csv(&plan, &trials))).transpose()?;
    Ok(io::stdout().write_all(text::tables(&findings).as_bytes())?)
}

/// A file that takes its place only once it is whole.
struct Draft<'a>(&'a Path, AtomicWriteFile);

impl<'a> Draft<'a> {
    fn open(path: Option<&'a Path>) -> Result<Option<Self>> {
        let open = |path: &'a Path| {
            anyhow::ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
            let file =
                AtomicWriteFile::open(path).with_context(|| format!("cannot write {}", path.display()))?;
            Ok(Self(path, file))
        };
        path.map(open).transpose()
    }

    fn commit(self, text: &str) -> Result<()> {
        let Self(path, mut file) = self;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.commit());
        written.with_context(|| format!("cannot write {}", path.display()))?;
        tell(format_args!("Wrote {}", path.display()));
        Ok(())
    }
}
