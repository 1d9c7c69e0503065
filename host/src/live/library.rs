//! The logic in a shared library.

#![expect(unsafe_code, reason = "the host's side of the reload boundary")]

use super::Code;
use anyhow::{Context, Result, ensure};
use paperwick_api::boundary::{Bytes, Client, IDENTITY, Identity, Logic, Wire};
use std::ffi::c_void;
use std::path::Path;
use std::sync::Arc;

pub struct Library {
    new: extern "C" fn() -> *mut c_void,
    call: unsafe extern "C" fn(*mut c_void, Bytes) -> Bytes,
    free: unsafe extern "C" fn(*mut c_void),
    /// Keeps the functions above mapped.
    _mapped: libloading::Library,
}

impl Library {
    /// `path` must be a whole file that nothing will write to again.
    pub fn open(path: &Path) -> Result<Self> {
        // SAFETY: this is a build of game_logic, which runs nothing of its own on loading or unloading.
        let mapped = unsafe { libloading::Library::new(path) }.context("the library cannot be loaded")?;
        // SAFETY: this one signature is the same in every version.
        let identity = unsafe { mapped.get::<extern "C" fn() -> Identity>("paperwick_identity") };
        let identity = identity.context("the library is not Paperwick's logic")?();
        ensure!(identity == IDENTITY, "game_logic/api has changed, and the host must be restarted for that");
        // SAFETY: the version in the identity stands for these signatures.
        let (new, call, free) = unsafe {
            (*mapped.get("paperwick_new")?, *mapped.get("paperwick_call")?, *mapped.get("paperwick_free")?)
        };
        Ok(Self { new, call, free, _mapped: mapped })
    }
}

impl Code for Library {
    fn session(self: Arc<Self>) -> Box<dyn Logic> {
        Box::new(Client::new(Box::new(Handle { session: (self.new)(), library: self })))
    }
}

/// A session that lives in the library's memory, and keeps the library open.
struct Handle {
    session: *mut c_void,
    library: Arc<Library>,
}

impl Wire for Handle {
    fn exchange(&mut self, request: &[u8]) -> &[u8] {
        // SAFETY: the session is this library's. Its reply lasts until the next call, which the borrow
        // of `self` holds off.
        unsafe {
            let reply = (self.library.call)(self.session, request.into());
            std::slice::from_raw_parts(reply.start, reply.length)
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the session is this library's, and this is its last use.
        unsafe { (self.library.free)(self.session) }
    }
}
