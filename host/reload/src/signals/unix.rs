//! Stops the worker for good on a signal, and notes where it was.

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::thread::JoinHandleExt;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize};
use std::thread::JoinHandle;
use std::{mem, ptr};

use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGVTALRM, c_int, c_void};

use crate::place::Frame;

/// Debuggers pass this one on without stopping.
const INTERRUPT: c_int = SIGVTALRM;
const HANDLER_STACK: usize = 256 << 10;
const MOST_FRAMES: usize = 64;

static WORKER: AtomicUsize = AtomicUsize::new(0);
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static FRAMES: [AtomicPtr<c_void>; MOST_FRAMES] = [const { AtomicPtr::new(ptr::null_mut()) }; MOST_FRAMES];

pub fn watch_this_thread() {
    static HANDLERS: Once = Once::new();
    // A stack that has overflowed has no room for the handler.
    let stack = Vec::leak(vec![0_u8; HANDLER_STACK]);
    // SAFETY: the stack is never freed, and zeros are an empty mask and no flags.
    unsafe {
        libc::sigaltstack(
            &libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() },
            ptr::null_mut(),
        );
        WORKER.store(libc::pthread_self() as usize, SeqCst);
        HANDLERS.call_once(|| {
            // The first call loads the unwinder, which a handler must not do.
            libc::backtrace([ptr::null_mut()].as_mut_ptr(), 1);
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = stop as extern "C" fn(c_int) as usize;
            action.sa_flags = libc::SA_ONSTACK;
            // No later signal may wake a thread that is stopped.
            libc::sigfillset(&mut action.sa_mask);
            for signal in [INTERRUPT, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV] {
                libc::sigaction(signal, &action, ptr::null_mut());
            }
        });
    }
}

extern "C" fn stop(signal: c_int) {
    let mut frames = [ptr::null_mut(); MOST_FRAMES];
    // SAFETY: none of these allocates or takes a lock, and the buffer is as long as it is said to be.
    unsafe {
        if libc::pthread_self() as usize != WORKER.load(SeqCst) {
            // A fault in the host itself ends it as it always would.
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
            return;
        }
        libc::backtrace(frames.as_mut_ptr(), MOST_FRAMES as c_int);
    }
    FRAMES.iter().zip(frames).for_each(|(kept, frame)| kept.store(frame, SeqCst));
    SIGNAL.store(signal, SeqCst);
    loop {
        // SAFETY: it only waits.
        unsafe { libc::pause() };
    }
}

pub fn interrupt(thread: &JoinHandle<()>) {
    // SAFETY: the handle keeps the thread's id valid.
    unsafe { libc::pthread_kill(thread.as_pthread_t(), INTERRUPT) };
}

/// What has stopped the worker, if anything has, and its innermost calls.
pub fn take_fault() -> Option<(&'static str, Vec<Frame>)> {
    let what = match SIGNAL.swap(0, SeqCst) {
        0 => return None,
        INTERRUPT => "was stopped in an endless loop",
        // The logic has no unsafe code, so it has no other way to touch memory that is not its own.
        SIGSEGV | SIGBUS => "overflowed its stack",
        _ => "aborted",
    };
    // The first two are the handler and the system's way back from it.
    let frames =
        FRAMES.iter().skip(2).enumerate().filter_map(|(depth, frame)| locate(frame.load(SeqCst), depth > 0));
    Some((what, frames.collect()))
}

fn locate(address: *mut c_void, is_return: bool) -> Option<Frame> {
    // SAFETY: `dladdr` takes any address, and if it finds one gives a name that lasts while its file is mapped.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        (libc::dladdr(address, &mut found) != 0 && !found.dli_fname.is_null()).then(|| Frame {
            file: OsStr::from_bytes(CStr::from_ptr(found.dli_fname).to_bytes()).into(),
            // A call returns to the instruction after it, which may be on the next line.
            offset: address.addr() - found.dli_fbase.addr() - usize::from(is_return),
        })
    }
}
