//! What a game has done to one save file, and the changes that wait beside a file that cannot take them.

use std::hash::{BuildHasher, RandomState};
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::disk::Disk;

/// A game saves the step that it took, and not where it arrived, so that the steps of two games add up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// Given just before it is merged from a waiting list. The save then names it, so that a game which is
    /// killed before it can delete the list does not cause it to be counted twice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub before: Value,
    pub after: Value,
}

/// Two steps in a row become one.
pub fn push(changes: &mut Vec<Change>, next: Change) {
    match changes.last_mut() {
        Some(last) if last.id.is_none() && last.after == next.before => last.after = next.after,
        _ => changes.push(next),
    }
}

/// Says whether any lacked an id.
pub fn give_ids(changes: &mut [Change]) -> bool {
    let unnamed = changes.iter_mut().filter(|change| change.id.is_none());
    unnamed.map(|change| change.id = Some(format!("{:016x}", RandomState::new().hash_one(())))).count() > 0
}

pub fn waiting_name(file: &str) -> String {
    format!("{file}.waiting")
}

pub fn write_waiting(disk: &impl Disk, file: &str, changes: &[Change]) -> io::Result<()> {
    disk.replace(&waiting_name(file), &serde_json::to_vec(changes)?)
}
