//! The four functions of the reloadable library. Only bytes and `repr(C)` values cross.

#![expect(unsafe_code, reason = "exported symbols and the host's raw pointers")]

use super::{Guarded, panics};
use paperwick_api::boundary::{Bytes, IDENTITY, Identity, Server, Wire};
use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "C" fn paperwick_identity() -> Identity {
    IDENTITY
}

/// An empty session, as an opaque handle.
#[unsafe(no_mangle)]
extern "C" fn paperwick_new() -> *mut c_void {
    panics::silence();
    Box::into_raw(Box::new(Server::new(Box::<Guarded>::default()))).cast()
}

/// The reply is valid until the handle's next call.
///
/// # Safety
/// `handle` is live and from this library's `paperwick_new`, and `request` is readable.
#[unsafe(no_mangle)]
unsafe extern "C" fn paperwick_call(handle: *mut c_void, request: Bytes) -> Bytes {
    // SAFETY: the caller vouches for both.
    let (server, request) =
        unsafe { (&mut *handle.cast::<Server>(), std::slice::from_raw_parts(request.start, request.length)) };
    server.exchange(request).into()
}

/// # Safety
/// `handle` is live and from this library's `paperwick_new`, and is not used again.
#[unsafe(no_mangle)]
unsafe extern "C" fn paperwick_free(handle: *mut c_void) {
    // SAFETY: the caller gives up the box that `paperwick_new` made.
    drop(unsafe { Box::from_raw(handle.cast::<Server>()) });
}
