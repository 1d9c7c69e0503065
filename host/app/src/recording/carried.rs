//! What a recording takes along, so that it replays with no other file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use paperwick_api::source::SourceFile;
use paperwick_content::folder::is_media;
use paperwick_content::inkroad::{DICTIONARY, Dictionary};
use paperwick_content::text::decode;
use serde::{Deserialize, Serialize};

use crate::content::Source;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    /// The player's own list: only its words, as its other columns are nobody else's business.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<String>>,
    /// The text of each content file that is not as the built-in one, or `None` for one that was taken out.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    edits: BTreeMap<String, Option<String>>,
    /// The same for pictures and samples, in base 64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    media: BTreeMap<String, String>,
}

impl Carried {
    pub fn of(source: &Source, needs_words: bool) -> Result<Self> {
        let built_in = Source::read(None)?;
        let mut carried = Self::default();
        for file in &source.files {
            let text = || decode(&file.path, &file.bytes);
            if file.path == DICTIONARY && source.words.is_some() {
                if needs_words {
                    let list = Dictionary::parse(DICTIONARY, &text()?)
                        .map_err(|problems| source.explain(&problems))?;
                    carried.words = Some(list.all().map(ToString::to_string).collect());
                }
            } else if is_media(&file.path) {
                if built_in.file(&file.path) != Some(file) {
                    carried.media.insert(file.path.clone(), BASE64_STANDARD.encode(&file.bytes));
                }
            } else if !built_in
                .file(&file.path)
                .is_some_and(|own| own == file || decode(&own.path, &own.bytes) == text())
            {
                carried.edits.insert(file.path.clone(), Some(text()?));
            }
        }
        let gone = built_in.files.into_iter().filter(|file| source.file(&file.path).is_none());
        carried.edits.extend(gone.map(|file| (file.path, None)));
        Ok(carried)
    }

    /// Lays it over `source`, except where the command line has named content or a list. Gives the paths so filled.
    pub fn lay_over(self, source: &mut Source, recording: &Path) -> Result<Vec<String>> {
        let mut edits = BTreeMap::new();
        if source.folder.is_none() && source.mods.is_none() {
            edits.extend(self.edits.into_iter().map(|(path, text)| (path, text.map(String::into_bytes))));
            for (path, text) in self.media {
                edits.insert(path, Some(BASE64_STANDARD.decode(text)?));
            }
        }
        if source.words.is_some() {
            edits.remove(DICTIONARY);
        } else if let Some(words) = self.words {
            edits.insert(DICTIONARY.into(), Some(serde_json::to_vec(&words)?));
            source.words = Some(recording.to_owned());
        }
        let paths = edits.keys().cloned().collect();
        source.files.retain(|file| !edits.contains_key(&file.path));
        source
            .files
            .extend(edits.into_iter().filter_map(|(path, bytes)| Some(SourceFile { path, bytes: bytes? })));
        source.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(paths)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_none() && self.edits.is_empty() && self.media.is_empty()
    }
}
