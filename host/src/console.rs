//! Windows gives a program either a console window of its own or no terminal at all. This is the middle way.
//! The terminal waits only if the game was started through its twin, `bin/console.rs`.

/// Lets the commands print in the terminal that started them. A double click has none, and gets none.
#[cfg(windows)]
pub fn attach() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    #[expect(unsafe_code, reason = "calls Windows")]
    // SAFETY: It takes no pointer. It leaves redirected streams alone, and failing changes nothing.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

#[cfg(not(windows))]
pub fn attach() {}
