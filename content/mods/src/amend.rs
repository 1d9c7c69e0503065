//! Writes a change to the whole content into one mod.

use anyhow::{Context, Result};
use paperwick_api::source::SourceFile;
use paperwick_ron::{Document, Kind, Value};

use crate::changes::CHANGES;
use crate::layers::stem;
use crate::{Layered, Mod};

/// What `changes.ron` and `--set` call the value at `path` in `file`, whose text is `document`.
pub fn dotted(file: &str, document: &Document, path: &[String]) -> String {
    let lead = match file.split_once('/') {
        Some((folder, _))
            if document.root().kind() == Kind::Map && document.find(&path[..path.len().min(1)]).is_some() =>
        {
            folder
        }
        _ => stem(file),
    };
    Vec::from_iter(lead.split('/').chain(path.iter().map(String::as_str))).join(".")
}

impl Mod {
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// Gives a value of the `whole` file as RON, or with none takes it out.
    ///
    /// That is done where this mod wrote it, if it did, and otherwise in its changes.
    pub fn amend(
        &mut self,
        layered: &Layered,
        whole: &SourceFile,
        path: &[String],
        value: Option<&str>,
    ) -> Result<()> {
        let document = Document::parse(&whole.bytes)?;
        let (found, rest) = match document.find(path) {
            Some(found) => (found, &[][..]),
            None => (
                document.find(&path[..path.len().saturating_sub(1)]).context("it is gone")?,
                &path[path.len() - 1..],
            ),
        };
        let origin = layered.origin(&whole.path, found);
        let own = origin.and_then(|(written, inner)| {
            let file = self.files.iter().find(|file| self.path_of(&file.path) == written)?;
            Some((file.path.clone(), [&inner, rest].concat()))
        });
        let (file, inner) =
            own.unwrap_or_else(|| (CHANGES.into(), vec!["set".into(), dotted(&whole.path, &document, path)]));
        let place = self.files.binary_search_by(|it| it.path.cmp(&file)).unwrap_or_else(|place| {
            self.files
                .insert(place, SourceFile { path: file.clone(), bytes: b"(\n    set: {},\n)\n".into() });
            place
        });
        let mut own = Document::parse(&self.files[place].bytes)?;
        if file == CHANGES && own.find(&inner[..1]).is_none() {
            own.set(&inner[..1], "{}")?;
        }
        match value {
            Some(value) => own.set(&inner, value)?,
            None => own.remove(&inner)?,
        }
        self.files[place].bytes = own.to_bytes();
        Ok(())
    }
}

impl Layered {
    /// The file in which a mod wrote this value, and its path there.
    fn origin(&self, file: &str, value: Value) -> Option<(String, Vec<String>)> {
        let sheet = self.sheet(file)?;
        let origin = Some(sheet.origin(value.span().start)).filter(|origin| origin.written.is_a_mods)?;
        let (written, _) = Document::up_to_a_fault(&origin.written.text);
        let path = written.values().find(|it| it.span().start == origin.offset)?.path();
        Some((origin.written.file.clone(), path))
    }
}
