//! Tells whether what is being played is the game as it was released.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use paperwick_api::mods::ModNames;
use paperwick_content::inkroad::DICTIONARY;

use crate::content::Source;

static OWN: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| Source::read(None).map(|source| source.file_fingerprints()).unwrap_or_default());

#[derive(Clone, Copy, Default)]
pub struct Edits {
    /// Anything but the word list, which only Inkroad reads.
    pub content: bool,
    pub words: bool,
    pub mods: ModNames,
}

impl Edits {
    /// A folder that is a plain copy of the game's own content has none.
    pub fn in_source(source: &Source) -> Self {
        if source.folder.is_none() && source.words.is_none() && source.mods.is_none() {
            return Self::default();
        }
        let mut given = source.file_fingerprints();
        let mut own = OWN.clone();
        let words = given.remove(DICTIONARY) != own.remove(DICTIONARY);
        let mut mods = ModNames::new();
        for it in source.mods() {
            let _ = mods.try_push_str(&format!(
                "{}{}",
                if mods.is_empty() { "" } else { ", " },
                it.manifest.name
            ));
        }
        Self { content: given != own, words, mods }
    }
}
