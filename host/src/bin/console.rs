//! The console twin of `paperwick.exe`, which the Windows package has as `paperwick.com`.
//!
//! The game is a windowed program, so that a double click opens no console. PowerShell and `cmd` neither wait for
//! such a program nor take its exit code or its output. They do for this one, and they choose `.com` before `.exe`.

use std::env;
use std::io::{self, Write};
use std::process::{self, Command};

fn main() {
    process::exit(run_the_game().unwrap_or_else(|cause| {
        let _ = writeln!(io::stderr(), "error: {cause}");
        1
    }))
}

/// Runs the game beside this program, with the same arguments and streams, and gives its exit code.
fn run_the_game() -> Result<i32, String> {
    let twin = env::current_exe().map_err(|cause| format!("cannot find this program's folder: {cause}"))?;
    let game = twin.with_file_name("paperwick").with_extension(env::consts::EXE_EXTENSION);
    if game == twin {
        return Err(format!("{} is the console twin, and has taken the game's own name", twin.display()));
    }
    #[cfg(windows)]
    windows::share_the_games_fate();
    let status = Command::new(&game).args(env::args_os().skip(1)).status();
    let status = status.map_err(|cause| format!("cannot start {}: {cause}", game.display()))?;
    status.code().ok_or_else(|| format!("the game was stopped: {status}"))
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "calls Windows")]
mod windows {
    use std::ptr;

    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    };
    use windows_sys::Win32::System::Threading::GetCurrentProcess;
    use windows_sys::core::BOOL;

    /// Leaves Ctrl-C to the game, which shares the console, and has the game end if this program is killed.
    /// The game runs without either, so failures are passed over.
    pub fn share_the_games_fate() {
        // A handler, because the game would inherit a plain order to ignore it.
        extern "system" fn go_on_waiting(_event: u32) -> BOOL {
            true.into()
        }
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: `limits` is of the class and size that are named, and outlives the call. A null job only makes
        // the calls fail. The job's handle is left open, for Windows to close when this process ends.
        unsafe {
            SetConsoleCtrlHandler(Some(go_on_waiting), true.into());
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            let size = size_of_val(&limits) as u32;
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size);
            AssignProcessToJobObject(job, GetCurrentProcess());
        }
    }
}
