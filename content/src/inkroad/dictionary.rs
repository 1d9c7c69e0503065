//! The words that battles draw on, indexed by length. A player's own list is read as this file is.

use std::collections::BTreeSet;

use paperwick_api::Name;
use paperwick_api::source::Problem;
use paperwick_base::loader::Loader;

use super::letters::MOST_LETTERS;
use super::{Kit, list};

pub const DICTIONARY: &str = "inkroad/dictionary.words";
/// The first line of a dictionary that the themes go with. A list without it takes their place too.
const THEMED: &str = "# with words.ron";
pub(crate) const FEWEST_WORDS: usize = 20;
/// Four foes, a riposte, a guard, two of magic and a secret can be on offer at once.
const FEWEST_INITIALS: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    /// By their number of letters: in lower case, and in order.
    by_length: Vec<Vec<Name>>,
    /// What was skipped and what had to be guessed, as sentences without their full stops.
    pub remarks: Vec<String>,
    /// The foes have their own words and lines beside it.
    pub is_themed: bool,
}

impl Dictionary {
    pub(super) fn load(loader: &mut Loader) -> Option<Self> {
        loader.plain_file(DICTIONARY, Self::parse)
    }

    /// Fails only for JSON that is broken, or for a list past the limit.
    pub fn parse(file: &str, text: &str) -> Result<Self, Vec<Problem>> {
        let unmarked = Self::unmarked(text);
        let (words, remarks) = list::read(file, unmarked.unwrap_or(text)).map_err(|problem| vec![problem])?;
        let mut by_length = vec![Vec::new(); MOST_LETTERS + 1];
        for word in words {
            by_length[word.chars().count()].push(word);
        }
        for words in &mut by_length {
            words.sort();
            words.dedup();
        }
        Ok(Self { by_length, remarks, is_themed: unmarked.is_some() })
    }

    /// The text without the mark that asks for themes, if it has one. Each line keeps its number.
    pub fn unmarked(text: &str) -> Option<&str> {
        text.strip_prefix(THEMED).filter(|rest| rest.starts_with(['\r', '\n']))
    }

    pub(super) fn check(&self, kit: &Kit, loader: &mut Loader) {
        let reserved: BTreeSet<char> = kit.items.iter().filter_map(|item| item.word.chars().next()).collect();
        let initials: BTreeSet<char> = self.all().filter_map(|word| word.chars().next()).collect();
        let initials = initials.difference(&reserved).count();
        let words = self.all().count();
        if words < FEWEST_WORDS || initials < FEWEST_INITIALS {
            let reserved: Vec<String> = reserved.iter().map(char::to_string).collect();
            let mut cause = format!(
                "this list is too small to play: it needs {FEWEST_WORDS} different words that begin with {FEWEST_INITIALS} \
                 different letters, not counting {} (which are the items'), and it has {words} that begin with {initials}",
                reserved.join(", ")
            );
            cause.extend(self.remarks.iter().map(|remark| format!(". {remark}")));
            loader.report(DICTIONARY, &[], cause);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Name> {
        self.by_length.iter().flatten()
    }

    /// The words of this many letters.
    pub fn of_length(&self, letters: usize) -> &[Name] {
        self.by_length.get(letters).map_or(&[], Vec::as_slice)
    }
}
