//! The session as a reloadable library. Only bytes and `repr(C)` values cross to the host.

#![expect(unsafe_code, reason = "an exported symbol, and the host's raw pointers")]

use std::ffi::c_void;

use paperwick_api::boundary::{Bytes, Entry, Export, LIBRARIES, OnPanic, Server};
use paperwick_query::modules::{LAYOUT, Modules};

use super::Guarded;

#[unsafe(no_mangle)]
extern "C" fn paperwick_session(on_panic: OnPanic) -> Export {
    static ENTRY: Entry = Entry { new, call, free };
    Export::new(LAYOUT, &ENTRY, on_panic)
}

/// # Safety
/// The tables are those of [`LIBRARIES`], have this library's layout, and outlast the session.
unsafe extern "C" fn new(
    &[rules, modes, ai, view, ui]: &[*const c_void; LIBRARIES.len() - 1],
) -> *mut c_void {
    // SAFETY: the caller vouches for them.
    let modules = unsafe {
        Modules {
            rules: *rules.cast(),
            modes: *modes.cast(),
            ai: *ai.cast(),
            view: *view.cast(),
            ui: *ui.cast(),
        }
    };
    Box::into_raw(Box::new(Server::new(Box::new(Guarded::new(modules))))).cast()
}

/// # Safety
/// `handle` is live and from [`new`], and `request` is readable.
unsafe extern "C" fn call(handle: *mut c_void, request: Bytes) -> Bytes {
    // SAFETY: the caller vouches for both.
    let (server, request) =
        unsafe { (&mut *handle.cast::<Server>(), std::slice::from_raw_parts(request.start, request.length)) };
    server.answer(request).into()
}

/// # Safety
/// `handle` is live and from [`new`], and is not used again.
unsafe extern "C" fn free(handle: *mut c_void) {
    // SAFETY: the caller gives up the box that `new` made.
    drop(unsafe { Box::from_raw(handle.cast::<Server>()) });
}
