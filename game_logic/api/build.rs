//! Fingerprints this crate's source, so that a host can refuse a library that speaks another dialect.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=API_FINGERPRINT={:016x}", fingerprint(Path::new("src"))?);
    Ok(())
}

/// A sum, so that the order in which a folder is listed does not matter.
fn fingerprint(folder: &Path) -> io::Result<u64> {
    let mut sum = 0_u64;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            sum = sum.wrapping_add(fingerprint(&entry.path())?);
        } else if name.ends_with(".rs") && !name.starts_with('.') {
            let mut hasher = DefaultHasher::new();
            hasher.write(&fs::read(entry.path())?);
            sum = sum.wrapping_add(hasher.finish());
        }
    }
    Ok(sum)
}
