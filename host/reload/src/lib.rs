//! Builds the logic's libraries as their source is saved, loads them, and runs them so that no fault in them can end
//! the program.

#![expect(unsafe_code, reason = "loads libraries, and handles the signals that they raise")]

pub mod builder;
mod library;
mod place;
mod reloader;
mod shortcut;
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(not(unix), path = "signals/none.rs")]
mod signals;
mod worker;

pub use library::{Libraries, WatchedLinked};
