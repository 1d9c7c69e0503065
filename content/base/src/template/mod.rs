//! Templates: short ways to write rules. `mechanic: Douse(lasts: 180, ..)` is one, and content may add its own.
//!
//! They work on text, before a file is parsed, so the schemas know nothing of them. A fault in what they write is
//! traced back to the argument or the template that it came from.

mod arguments;
mod expand;
mod fill;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use expand::{Expansion, expand};
use paperwick_api::source::Problem;
use paperwick_ron::Document;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sheet::{Sheet, Written};

pub const FOLDER: &str = "templates/";

/// Inside `adds`, `gives` and `becomes`, `"$name"` is an argument, `"$owner"` is the name of the entry that uses the
/// template, and a text that begins with `=` is worked out to a number.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    /// Where it is written: a path as in a mod's changes, in which `*` is any name.
    pub at: String,
    /// The word that it is written with there, if it needs one.
    #[serde(default)]
    pub named: Option<String>,
    /// Its arguments stand among other fields, which it leaves. It applies wherever they are all given.
    #[serde(default)]
    pub shared: bool,
    /// Another template's path. Whatever is written there is its arguments.
    #[serde(default)]
    pub reads: Option<String>,
    /// Its arguments, by their paths.
    #[serde(default)]
    pub takes: BTreeMap<String, Parameter>,
    /// The values of those that may be left out.
    #[serde(default)]
    pub defaults: BTreeMap<String, IgnoredAny>,
    /// Fields for the fighter, move or file that uses it. Lists are added to, and other values replaced.
    #[serde(default)]
    pub adds: IgnoredAny,
    /// Entries for other folders, by folder. One that content defines itself takes their place.
    #[serde(default)]
    pub gives: BTreeMap<String, BTreeMap<String, IgnoredAny>>,
    /// The value that stands in its place. Without this, it is taken out.
    #[serde(default)]
    pub becomes: IgnoredAny,
}

/// What an argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Parameter {
    /// Anything. It is checked where it is used.
    Value,
    Number,
    Positive,
    NotNegative,
    Within(f32, f32),
    /// A whole number, of at least this.
    Whole(u32),
    /// Two numbers, which are `$name.0` and `$name.1`.
    Pair,
    /// A list of numbers, none negative.
    Amounts,
}

/// One file of templates.
#[derive(Debug)]
pub struct Library {
    sheet: Sheet,
    document: Document,
    templates: BTreeMap<String, Template>,
}

impl Library {
    pub fn parse(file: &str, text: &str) -> Result<Self, Vec<Problem>> {
        let written = Arc::new(Written { file: file.into(), is_a_mods: false, text: text.into() });
        let (templates, _) = crate::text::parse_ron::<BTreeMap<String, Template>>(file, text)?;
        let document = Document::up_to_a_fault(text).0;
        Ok(Self { sheet: Sheet::of(&written), document, templates })
    }

    /// Whether any of them may be written in the file at `path`.
    pub fn concerns(&self, path: &str) -> bool {
        self.templates.values().any(|template| template.at.split('.').next() == path.split(['/', '.']).next())
    }

    /// The files that arguments are read from.
    pub fn files_read(&self) -> impl Iterator<Item = String> {
        self.templates
            .values()
            .filter_map(|it| Some(format!("{}.ron", it.reads.as_ref()?.split('.').next()?)))
    }
}
