//! `--set PATH=VALUE`: one change, as a mod's `changes.ron` would make it, over everything else.

use std::fmt;
use std::str::FromStr;

use paperwick_ron::{Document, Kind, Value, quote};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub path: String,
    /// As RON, though a text may go without its quotes.
    pub value: String,
}

impl Setting {
    pub fn new(path: &str, value: impl fmt::Display) -> Self {
        Self { path: path.into(), value: value.to_string() }
    }

    /// A shell eats quotes, so a word that takes a text's place gets them back.
    pub(crate) fn spelt_like(&self, old: Option<Value>) -> String {
        let kind = Document::parse(self.value.as_bytes()).ok().map(|new| new.root().kind());
        let is_bare = matches!(kind, None | Some(Kind::Name)) && self.value != "None";
        if is_bare && old.is_some_and(|old| old.kind() == Kind::Text) {
            quote(&self.value)
        } else {
            self.value.clone()
        }
    }
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once('=').map(|(path, value)| Self::new(path.trim(), value.trim()));
        sides
            .filter(|it| !it.path.is_empty() && !it.value.is_empty())
            .ok_or("give a path and a value, such as moves.wading_1.windup=7")
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.path, self.value)
    }
}
