//! Names the source lines of a stopped thread's calls.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use crate::library::Library;

const MOST_PLACES: usize = 3;

pub struct Frame {
    pub file: PathBuf,
    pub offset: usize,
}

/// The innermost lines of the logic's own source. With no `libraries`, the logic is in the program itself.
pub fn name(frames: &[Frame], libraries: &[Arc<Library>]) -> String {
    let runs = frames.chunk_by(|one, other| one.file == other.file);
    let mut places: Vec<String> = Vec::new();
    for place in runs.flat_map(|run| lines(run, libraries).unwrap_or_default()) {
        if !places.contains(&place) {
            places.push(place);
        }
        if places.len() == MOST_PLACES {
            break;
        }
    }
    if places.is_empty() {
        return "at a place that cannot be named without line tables and binutils' addr2line".into();
    }
    format!("at {}", places.join(", called from "))
}

/// `addr2line` comes with the linker that Rust needs.
fn lines(frames: &[Frame], libraries: &[Arc<Library>]) -> Option<Vec<String>> {
    let mut copy = tempfile::NamedTempFile::new().ok()?;
    let file = match libraries.iter().find(|library| library.path == frames[0].file) {
        Some(library) => copy.write_all(&library.bytes().ok()?).ok().map(|()| copy.path().to_owned())?,
        None if libraries.is_empty() && frames[0].file == std::env::args_os().next()? => {
            std::env::current_exe().ok()?
        }
        None => return None,
    };
    let offsets = frames.iter().map(|frame| format!("{:#x}", frame.offset));
    let output =
        Command::new("addr2line").arg("--inlines").arg("--exe").arg(file).args(offsets).output().ok()?;
    let own = |line: &str| {
        let start = ["/game_logic/", "/content/"].iter().filter_map(|folder| line.rfind(folder)).max()?;
        line[start + 1..].split(' ').next().map(str::to_owned)
    };
    Some(String::from_utf8_lossy(&output.stdout).lines().filter_map(own).collect())
}
