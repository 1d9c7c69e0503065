//! The thread that the logic runs on while the host waits.
//!
//! A panic, an endless loop, a stack overflow and an abort all end alike: the thread is stopped for good where it
//! is, nothing unwinds, and a new thread takes the next call. It is the host's own process, so a debugger sees it.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use paperwick_api::boundary::{Bytes, Failure};

use crate::library::Library;
use crate::{place, signals};

const STACK: usize = 8 << 20;
/// How often the host looks for a fault while it waits.
const GLANCE: Duration = Duration::from_millis(20);
/// A tick or a frame takes a thousandth of the first, and parsing all the content a fiftieth of the second.
const PATIENCE: Duration = Duration::from_secs(2);
const LONG_PATIENCE: Duration = Duration::from_secs(30);

static WORKER: Mutex<Option<Worker>> = Mutex::new(None);
static PANIC: Mutex<Option<String>> = Mutex::new(None);

struct Job(*mut (dyn FnMut() + 'static));

// SAFETY: `run` waits for as long as the worker can touch a job, so only one thread uses it at a time. The logic
// has no thread-local.
unsafe impl Send for Job {}

struct Worker {
    jobs: SyncSender<Job>,
    done: Receiver<()>,
    thread: JoinHandle<()>,
}

impl Worker {
    fn start() -> Result<Self, Failure> {
        // Bounded channels do not allocate, so a thread that is stopped inside the allocator holds up nobody.
        let (jobs, waiting) = sync_channel::<Job>(1);
        let (finished, done) = sync_channel(1);
        let work = move || {
            signals::watch_this_thread();
            for job in waiting {
                // SAFETY: see `Job`.
                unsafe { (*job.0)() };
                let _ = finished.send(());
            }
        };
        let thread = thread::Builder::new().name("logic".into()).stack_size(STACK).spawn(work);
        Ok(Self {
            jobs,
            done,
            thread: thread.map_err(|error| Failure::Fault(format!("has no thread: {error}")))?,
        })
    }
}

/// `libraries` are those that `job` calls, for naming the place of a fault.
pub fn run(is_long: bool, libraries: &[Arc<Library>], job: &mut dyn FnMut()) -> Result<(), Failure> {
    let mut slot = WORKER.lock().unwrap_or_else(PoisonError::into_inner);
    let worker = slot.take().map_or_else(Worker::start, Ok)?;
    // SAFETY: only the lifetime changes, and this returns only once the worker has finished or is stopped for good.
    let job = unsafe { std::mem::transmute::<*mut (dyn FnMut() + '_), *mut (dyn FnMut() + 'static)>(job) };
    let _ = worker.jobs.send(Job(job));
    let mut patience = if is_long { LONG_PATIENCE } else { PATIENCE };
    loop {
        let began = Instant::now();
        if worker.done.recv_timeout(GLANCE).is_ok() {
            *slot = Some(worker);
            return Ok(());
        }
        if let Some(cause) = PANIC.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(Failure::Panic(cause));
        }
        if let Some((what, frames)) = signals::take_fault() {
            return Err(Failure::Fault(format!("{what} {}", place::name(&frames, libraries))));
        }
        if worker.thread.is_finished() {
            return Err(Failure::Fault("lost its thread".into()));
        }
        // A much longer wait is the whole process standing still, at a breakpoint or asleep.
        if began.elapsed() < 3 * GLANCE {
            patience = patience.saturating_sub(began.elapsed());
        }
        if patience.is_zero() {
            patience = PATIENCE;
            signals::interrupt(&worker.thread);
        }
    }
}

pub extern "C" fn on_panic(cause: Bytes) -> ! {
    // SAFETY: the library lends these bytes, and never has them back.
    let cause = unsafe { std::slice::from_raw_parts(cause.start, cause.length) };
    *PANIC.lock().unwrap_or_else(PoisonError::into_inner) = Some(String::from_utf8_lossy(cause).into());
    loop {
        thread::park();
    }
}
