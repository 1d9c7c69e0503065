//! Turns a panic in linked logic into its message and place. A library's panics go straight to the host.

use std::panic;
use std::panic::AssertUnwindSafe;
use std::sync::{Mutex, Once, PoisonError};

use paperwick_api::boundary::{Failure, describe};

// Only a hook is told where a panic happened.
static LATEST: Mutex<String> = Mutex::new(String::new());
static HOOK: Once = Once::new();

pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Failure> {
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            *latest() = describe(info);
            report(info);
        }));
    });
    // The caller puts back or discards whatever the call was changing.
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| Failure::Panic(latest().clone()))
}
