//! What `balance`, `tune` and `exploit` share: every core, a bar, Ctrl+C, and shards.

mod shards;

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use paperwick_app::exit::Interrupted;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use shards::{Shard, Shards};
use signal_hook::consts::SIGINT;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sharing the work")]
pub struct Sharing {
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Does only part I of N, and prints it as JSON lines for --merge
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Reports on what these shards printed. Give it the options that they had
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    pub merge: Vec<std::path::PathBuf>,
}

pub struct Pool {
    threads: ThreadPool,
    is_interrupted: Arc<AtomicBool>,
    /// It draws itself on standard error, and only if that is a terminal.
    pub bar: ProgressBar,
}

impl Sharing {
    /// `look` is the template of a bar of this `length`.
    pub fn pool(&self, length: u64, look: &str) -> Result<Pool> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        // The second Ctrl+C does not wait.
        signal_hook::flag::register_conditional_shutdown(SIGINT, 130, is_interrupted.clone())?;
        signal_hook::flag::register(SIGINT, is_interrupted.clone())?;
        let count =
            self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        // This thread works too, so one job at a time needs no other.
        let threads = ThreadPoolBuilder::new().num_threads(count.min(256)).use_current_thread().build()?;
        let bar = ProgressBar::new(length).with_style(ProgressStyle::with_template(look)?);
        bar.tick();
        Ok(Pool { threads, is_interrupted, bar: bar.with_finish(ProgressFinish::AndClear) })
    }
}

impl Pool {
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// In the jobs' order, on any number of threads. Those not begun before Ctrl+C give `None`.
    pub fn until_interrupted<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> Result<T> + Sync,
    ) -> Result<Vec<Option<T>>> {
        self.all(jobs, |job| (!self.is_interrupted()).then(|| work(job)).transpose())
    }

    pub fn all<J: Sync, T: Send>(&self, jobs: &[J], work: impl Fn(&J) -> Result<T> + Sync) -> Result<Vec<T>> {
        // They differ in length a hundredfold, and what is done by a Ctrl+C should be the first of them.
        let each = |(index, job)| Ok((index, work(job)?));
        let mut done: Vec<(usize, T)> =
            self.threads.install(|| jobs.iter().enumerate().par_bridge().map(each).collect::<Result<_>>())?;
        done.sort_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    /// What a command ends with, once it has reported.
    pub fn ending(&self) -> Result<()> {
        if self.is_interrupted() { Err(Interrupted.into()) } else { Ok(()) }
    }
}

/// A panic in a match is an error, so that the command which repeats it can be given.
pub fn guarded<T>(play: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err("the game panicked".into()))
}
