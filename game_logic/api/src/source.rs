//! Content on its way into the logic, and what was wrong with it on the way back.
//!
//! The logic parses content itself, so a new field in the schema reloads like any other edit.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One content file, as it lies on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Relative to the content folder, with forward slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// One fault in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}: {}", self.file, self.line, self.column, self.cause)
    }
}

impl std::error::Error for Problem {}
