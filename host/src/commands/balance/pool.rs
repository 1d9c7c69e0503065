//! Plays a plan on many threads. Each run has its own seed and its own slot, so their order is of no account.

use super::plan::Plan;
use crate::commands::sim;
use crate::content::Source;
use anyhow::{Context, Result, anyhow};
use game_logic::trial::{self, Trial};
use indicatif::{ProgressBar, ProgressStyle};
use paperwick_content::Content;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// For each content, a trial for each of the plan's runs.
pub fn play(
    plan: &Plan,
    sources: &[Source],
    contents: &[Content],
    threads: usize,
) -> Result<Vec<Vec<Trial>>> {
    let slots: Vec<OnceLock<Result<Trial>>> =
        (0..plan.runs.len() * contents.len()).map(|_| OnceLock::new()).collect();
    // It draws itself on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(slots.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left")?);
    bar.tick();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let job = next.fetch_add(1, Ordering::Relaxed);
            let Some(slot) = slots.get(job) else { return };
            let (run, content) = (&plan.runs[job / contents.len()], job % contents.len());
            let played =
                catch_unwind(AssertUnwindSafe(|| trial::play(&run.setup, &contents[content], plan.limit)));
            let result = played.unwrap_or_else(|_| Err("the game panicked".into())).map_err(|cause| {
                next.fetch_max(slots.len(), Ordering::Relaxed);
                anyhow!("{cause}, in: {}", sim::command(&run.setup, plan.limit.0, &sources[content]))
            });
            slot.get_or_init(|| result);
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        // This thread works too, so the runs get done even if no other can be started.
        for _ in 1..threads.min(slots.len()) {
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    bar.finish_and_clear();
    let mut trials = vec![Vec::new(); contents.len()];
    for (job, slot) in slots.into_iter().enumerate() {
        trials[job % contents.len()].push(slot.into_inner().context("a run was never played")??);
    }
    Ok(trials)
}
