//! Without signals a thread cannot be stopped from outside. Such a fault ends the program, and the next run resumes.

use std::thread::JoinHandle;

use crate::place::Frame;

pub fn watch_this_thread() {}

pub fn interrupt(_: &JoinHandle<()>) {}

pub fn take_fault() -> Option<(&'static str, Vec<Frame>)> {
    None
}
