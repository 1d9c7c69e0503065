//! Counts what the game takes from the heap, for `bench` and `soak`.

#![expect(unsafe_code, reason = "stands in front of the system's allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Of one thread, since it began.
#[derive(Clone, Copy)]
pub struct Usage {
    pub allocations: u64,
    /// Taken, less given back.
    pub bytes: i64,
}

thread_local! {
    // Constant and with nothing to drop, so that using it never allocates.
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0 }) };
}

pub fn usage() -> Usage {
    USAGE.get()
}

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// The most bytes that all threads together have held.
pub fn peak() -> usize {
    PEAK.load(Relaxed)
}

fn count(taken: usize, given_back: usize) {
    let growth = taken.wrapping_sub(given_back);
    let held = HELD.fetch_add(growth, Relaxed).wrapping_add(growth);
    // A reloaded library's memory may be freed here, and take the count below zero.
    if held.cast_signed() > peak().cast_signed() {
        PEAK.fetch_max(held, Relaxed);
    }
    let Usage { allocations, bytes } = usage();
    let change = (taken as i64).wrapping_sub(given_back as i64);
    USAGE.set(Usage { allocations: allocations + u64::from(taken > 0), bytes: bytes.wrapping_add(change) });
}

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

// SAFETY: Every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: The caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: The caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: The caller's promises are passed on.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: The caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_counts_as_an_allocation_and_dropping_gives_the_bytes_back() {
        let before = usage();
        let since = || (usage().allocations - before.allocations, usage().bytes - before.bytes);
        let mut bytes = std::hint::black_box(vec![0_u8; 100]);
        bytes.reserve_exact(900);
        assert_eq!(since(), (2, 1000));
        drop(std::hint::black_box(bytes));
        assert_eq!(since(), (2, 0));
    }
}
