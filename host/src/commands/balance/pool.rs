//! Plays a plan on many threads. Each run has its own seed and its own slot, so their order is of no account.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use paperwick_app::content::Source;
use paperwick_content::Content;
use paperwick_linked::MODULES;
use paperwick_session::headless::{self, MatchSummary};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::plan::Plan;
use crate::commands::sim;

/// For each content, a trial for each of the plan's runs.
pub fn play(
    plan: &Plan,
    sources: &[Source],
    contents: &[Content],
    threads: usize,
) -> Result<Vec<Vec<MatchSummary>>> {
    let jobs = plan.runs.len() * contents.len();
    // It draws itself on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(jobs as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left")?);
    bar.tick();
    let play = |job: usize| {
        let run = &plan.runs[job / contents.len()];
        let content = job % contents.len();
        let played = catch_unwind(AssertUnwindSafe(|| {
            headless::play(&run.setup, &contents[content], &MODULES, plan.limit)
        }));
        bar.inc(1);
        played.unwrap_or_else(|_| Err("the game panicked".into())).map_err(|cause| {
            anyhow!("{cause}, in: {}", sim::command(&run.setup, plan.limit.0, &sources[content]))
        })
    };
    // This thread works too, so one job at a time needs no other.
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(jobs)).use_current_thread().build()?;
    // Runs differ in length a hundredfold, so they are shared out one by one.
    let played: Result<Vec<MatchSummary>> =
        pool.install(|| (0..jobs).into_par_iter().with_max_len(1).map(play).collect());
    bar.finish_and_clear();
    let mut trials = vec![Vec::new(); contents.len()];
    for (job, trial) in played?.into_iter().enumerate() {
        trials[job % contents.len()].push(trial);
    }
    Ok(trials)
}
