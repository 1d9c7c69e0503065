//! Lists the content files for the binary to embed, and names the build after the logic.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The source that decides how a match goes.
const LOGIC: [&str; 10] = [
    "game_logic/src",
    "game_logic/api/src",
    "game_logic/fighter_ai/src",
    "game_logic/modes/src",
    "game_logic/query/src",
    "game_logic/session/src",
    "game_logic/state/src",
    "content/src",
    "content/base/src",
    "content/rules/src",
];

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets this"));
    let root = folder("CARGO_MANIFEST_DIR").join("../..");

    let data = root.join("content/data");
    let mut table = String::from("&[\n");
    for path in files(&data, &["ron", "story", "words", "png", "wav", "ogg"])? {
        let name = path.strip_prefix(&data).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let _ = writeln!(table, "({name:?}, include_bytes!({path:?})),");
    }
    fs::write(folder("OUT_DIR").join("content.rs"), table + "]")?;

    let mut hasher = DefaultHasher::new();
    for source in LOGIC {
        for path in files(&root.join(source), &["rs"])? {
            hasher.write(fs::read_to_string(path)?.replace('\r', "").as_bytes());
        }
    }
    println!("cargo::rustc-env=LOGIC_HASH={:08x}", hasher.finish() as u32);

    Ok(())
}

/// The files of these types under `folder`, sorted, without editors' lock and backup files.
fn files(folder: &Path, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(['.', '#', '~']) {
            continue;
        } else if path.is_dir() {
            found.extend(files(&path, extensions)?);
        } else if path.extension().is_some_and(|found| extensions.iter().any(|&it| found == it)) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
