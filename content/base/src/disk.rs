//! The few things that a host does with a player's own files. A browser has no disk, and keeps them in memory.

#[cfg(target_family = "wasm")]
mod memory;

#[cfg(target_family = "wasm")]
pub use memory::*;
#[cfg(not(target_family = "wasm"))]
pub use system::*;

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use std::fs::{File, create_dir_all, read, rename, write};
    use std::io;
    pub use std::path::absolute;
    use std::path::{Path, PathBuf};

    pub fn size(file: &File) -> io::Result<u64> {
        Ok(file.metadata()?.len())
    }

    pub fn exists(path: &Path) -> bool {
        path.exists()
    }

    /// Empty if there is no such folder.
    pub fn list(folder: &Path) -> Vec<PathBuf> {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}
