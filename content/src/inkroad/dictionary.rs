//! The words that battles draw on, indexed by length.

use crate::loader::Loader;
use paperwick_api::Name;

pub const DICTIONARY: &str = "inkroad/dictionary.words";

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    /// In lower case, the shortest first.
    words: Vec<Name>,
}

impl Dictionary {
    pub(super) fn load(loader: &mut Loader) -> Option<Self> {
        let text = loader.plain_text(DICTIONARY)?;
        let mut words: Vec<Name> = text.lines().filter_map(|line| Name::from(line.trim()).ok()).collect();
        words.sort_by_key(|word| word.chars().count());
        Some(Self { words })
    }

    pub fn all(&self) -> &[Name] {
        &self.words
    }

    /// The words of this many letters.
    pub fn of_length(&self, letters: usize) -> &[Name] {
        let first_of = |letters| self.words.partition_point(|word| word.chars().count() < letters);
        &self.words[first_of(letters)..first_of(letters + 1)]
    }
}
