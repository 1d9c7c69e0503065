//! The few things that saving does to a folder or to a browser's store, apart so that a test can make each fail.

use std::io;
use std::path::PathBuf;

pub trait Disk {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Leaves either the old bytes or the new, whenever the process or the power stops. `last_look` is called
    /// when all is ready, and an error from it leaves the old.
    fn replace_after(
        &self,
        name: &str,
        bytes: &[u8],
        last_look: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()>;
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.replace_after(name, bytes, || Ok(()))
    }
    fn remove(&self, name: &str) -> io::Result<()>;
    /// As the player is told of it.
    fn path(&self, name: &str) -> PathBuf;
}
