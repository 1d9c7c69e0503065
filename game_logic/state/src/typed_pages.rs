//! The two pages that are typed on: the typing test, and the path of a word list.

use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::inkroad::Offer;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PaceTest {
    pub words: Vec<Offer>,
    /// Since the first right letter.
    pub time: Ticks,
    /// It was opened on the way to a first run, which begins when it is done.
    pub then_set_out: bool,
}

impl PaceTest {
    pub fn is_done(&self) -> bool {
        self.words.iter().all(|word| word.wanted().is_none())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListEntry {
    pub path: String,
    /// Why the latest that was tried cannot be used.
    pub refusal: Option<String>,
}
