//! An edit as one value's change, so that it still applies to a file that has changed elsewhere.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use paperwick_app::content::Source;
use paperwick_ron::{Document, Value};
use serde::{Deserialize, Serialize};

use super::home::Home;

/// Where a value is, or would be.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub path: Vec<String>,
}

impl Place {
    pub fn of(file: &str, value: Value) -> Self {
        Self { file: file.to_owned(), path: value.path() }
    }

    fn value_in(&self, source: &Source) -> Option<String> {
        let document = Document::parse(&source.file(&self.file)?.bytes).ok()?;
        document.find(&self.path).map(|value| value.source().to_owned())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(format!("{} {}", self.file, self.path.join(".")).trim_end())
    }
}

/// Each side is RON as it stands in the file. `None` is a field that is left to its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub place: Place,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Edit {
    pub fn reversed(&self) -> Self {
        Self { place: self.place.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// Says whether the document now has the new value. One that had neither the old nor the new is left alone.
    fn apply(&self, document: &mut Document) -> bool {
        let (path, after) = (&self.place.path, self.after.as_deref());
        let now = document.find(path).map(Value::source);
        if now == after || now != self.before.as_deref() {
            return now == after;
        }
        match after {
            Some(after) => document.set(path, after).is_ok(),
            None => document.remove(path).is_ok(),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [before, after] =
            [&self.before, &self.after].map(|side| side.as_deref().unwrap_or("its default"));
        write!(formatter, "{} from {before} to {after}", self.place)
    }
}

/// Some content with some edits made to it.
pub struct Draft {
    pub source: Source,
    /// The edits that no longer fit, because their values have changed or gone.
    pub clashes: Vec<Edit>,
}

impl Draft {
    /// An edit to a file that is missing or broken is neither made nor a clash: it may be halfway through a save.
    pub fn of<'a>(base: &Source, home: &Home, edits: impl IntoIterator<Item = &'a Edit>) -> Self {
        if let Home::Mod(folder) = home {
            return Self::in_a_mod(base, folder, edits);
        }
        let (mut source, mut clashes, mut opened) = (base.clone(), Vec::new(), BTreeMap::new());
        for edit in edits {
            let Some(file) = base.files.iter().position(|file| file.path == edit.place.file) else {
                continue;
            };
            let document = opened.entry(file).or_insert_with(|| Document::parse(&base.files[file].bytes));
            if document.as_mut().is_ok_and(|document| !edit.apply(document)) {
                clashes.push(edit.clone());
            }
        }
        for (file, document) in opened {
            if let Ok(document) = document {
                source.files[file].bytes = document.to_bytes();
            }
        }
        Self { source, clashes }
    }

    fn in_a_mod<'a>(base: &Source, folder: &Path, edits: impl IntoIterator<Item = &'a Edit>) -> Self {
        let (mut source, mut clashes) = (base.clone(), Vec::new());
        for edit @ Edit { place, before, after } in edits {
            let now = place.value_in(&source);
            // Taking a change out is better than changing it back.
            let ways = [None, after.as_deref()].into_iter().filter(|_| now == *before);
            let mut tried =
                ways.filter_map(|value| source.amended(folder, &place.file, &place.path, value).ok());
            match tried.find(|amended| place.value_in(amended) == *after) {
                Some(amended) => source = amended,
                None => clashes.extend((now != *after).then(|| edit.clone())),
            }
        }
        Self { source, clashes }
    }
}
