//! Every value that differs between two contents, however it came to. Comments and layout are not values.

use paperwick_api::source::SourceFile;
use paperwick_app::content::Source;
use paperwick_ron::{Document, Kind, Value};

use crate::workbench::edit::{Edit, Place};

#[derive(Default, serde::Serialize)]
pub struct Changes {
    pub values: Vec<Edit>,
    /// Those that are new or gone, or that cannot be compared value by value.
    pub files: Vec<String>,
}

impl Changes {
    pub fn between(earlier: &Source, later: &Source) -> Self {
        let mut changes = Self::default();
        let parsed =
            |file: &SourceFile| Document::parse(&file.bytes).ok().filter(|_| file.path.ends_with(".ron"));
        for file in later.files.iter().filter(|file| earlier.file(&file.path) != Some(file)) {
            match earlier.file(&file.path).and_then(parsed).zip(parsed(file)) {
                Some((old, new)) => changes.compare(&file.path, old.root(), new.root()),
                None => changes.files.push(file.path.clone()),
            }
        }
        changes.files.extend(
            earlier.files.iter().map(|file| file.path.clone()).filter(|path| later.file(path).is_none()),
        );
        changes
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.files.is_empty()
    }

    fn compare(&mut self, file: &str, old: Value, new: Value) {
        let is_keyed = matches!(old.kind(), Kind::Struct | Kind::Map);
        let is_alike = (old.kind(), old.variant()) == (new.kind(), new.variant());
        if old.is_group() && is_alike && (is_keyed || old.children().count() == new.children().count()) {
            for child in new.children() {
                match old.child(&child.key()) {
                    Some(was) => self.compare(file, was, child),
                    None => self.note(file, child, None, Some(child)),
                }
            }
            let gone = old.children().filter(|was| new.child(&was.key()).is_none());
            gone.for_each(|was| self.note(file, was, Some(was), None));
        } else if old.source() != new.source() && (old.number().is_none() || old.number() != new.number()) {
            self.note(file, new, Some(old), Some(new));
        }
    }

    fn note(&mut self, file: &str, at: Value, before: Option<Value>, after: Option<Value>) {
        let [before, after] = [before, after].map(|side| side.map(|value| value.source().to_owned()));
        self.values.push(Edit { place: Place::of(file, at), before, after });
    }
}
