//! For build scripts: a hash of Rust source.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

/// Gives the crate that is being built the hash of `folders`, in hexadecimal, as the variable `name`.
pub fn publish(name: &str, folders: &[&str]) -> io::Result<()> {
    let mut sum = 0_u64;
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        sum = sum.wrapping_add(fingerprint(Path::new(folder))?);
    }
    println!("cargo::rustc-env={name}={sum:016x}");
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
