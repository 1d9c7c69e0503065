//! How far First Light has come.

use paperwick_api::id::CourseId;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lessons {
    /// Whose trials these are, if they are not First Light.
    pub course: Option<CourseId>,
    /// An index into the content's lessons. One past the last is the farewell.
    pub at: usize,
    /// Since it began.
    pub age: Ticks,
    /// By task.
    pub tasks: Vec<Headway>,
    /// Since the lesson was done.
    pub done: Option<Ticks>,
    /// Since any task came nearer.
    pub stalled: Ticks,
    /// Blows taken since then.
    pub slips: u32,
    /// Since the latest of any.
    pub unhurt: Ticks,
    /// Until another of the lesson's foes may come.
    pub next_foe: Ticks,
    /// The indices of the lessons that were skipped.
    pub skipped: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Headway {
    pub count: u32,
    /// Since the count last rose.
    pub age: Ticks,
}
