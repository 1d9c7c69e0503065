//! A draft in a browser, which reaches storage only once it is whole.

use std::path::{Path, PathBuf};

use anyhow::Result;
use paperwick_content::disk;

pub struct Draft {
    name: PathBuf,
    part: PathBuf,
}

impl Draft {
    pub fn begin(path: &Path) -> Result<Self> {
        Ok(Self { name: path.to_owned(), part: path.with_added_extension("part") })
    }

    pub fn path(&self) -> &Path {
        &self.part
    }

    pub fn commit(self) -> Result<()> {
        Ok(disk::rename(self.part, self.name)?)
    }

    pub fn set_aside(self) -> Result<PathBuf> {
        disk::commit(&self.part);
        Ok(self.part)
    }
}
