//! Turns a panic into its message and place.

use paperwick_api::boundary::Failure;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, Once, PoisonError};

// Only a hook is told where a panic happened. A thread-local would pin a reloadable library in memory.
static PLACE: Mutex<Option<String>> = Mutex::new(None);
static HOOK: Once = Once::new();

/// For a library, which has a hook of its own: the default one's backtrace would leak megabytes.
pub fn silence() {
    HOOK.call_once(|| panic::set_hook(Box::new(note_place)));
}

pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Failure> {
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            note_place(info);
            report(info);
        }));
    });
    // The caller puts back or discards whatever the call was changing.
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message");
        let place = PLACE.lock().unwrap_or_else(PoisonError::into_inner).take();
        Failure::Panic(place.map_or_else(|| message.to_owned(), |place| format!("{place}: {message}")))
    })
}

fn note_place(info: &PanicHookInfo) {
    *PLACE.lock().unwrap_or_else(PoisonError::into_inner) = info.location().map(ToString::to_string);
}
