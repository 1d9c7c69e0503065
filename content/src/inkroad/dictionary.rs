//! The words that battles draw on, indexed by length. A player's own list is read as this file is.

use super::Kit;
use crate::loader::Loader;
use crate::text::problem_at;
use paperwick_api::Name;
use paperwick_api::source::Problem;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

pub const DICTIONARY: &str = "inkroad/dictionary.words";
/// The small letters beyond a to z that both typefaces have.
pub const ACCENTED: &str = "ßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿıłńœšž";
const MOST_LETTERS: usize = 16;
const MOST_WORDS: usize = 500_000;
const FEWEST_WORDS: usize = 20;
/// Four foes, a riposte, a guard, two of magic and a secret can be on offer at once.
const FEWEST_INITIALS: usize = 9;
/// A list in another alphabet would otherwise bring a message for every line.
const MOST_PROBLEMS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    /// By their number of letters: in lower case, and in order.
    by_length: Vec<Vec<Name>>,
}

impl Dictionary {
    pub(super) fn load(loader: &mut Loader) -> Option<Self> {
        loader.plain_file(DICTIONARY, Self::parse)
    }

    /// One word a line, or a JSON array.
    pub fn parse(file: &str, text: &str) -> Result<Self, Vec<Problem>> {
        let problem = |offset, cause| problem_at(file, text, offset, cause);
        let listed: Vec<String>;
        let entries: Vec<&str> = if text.trim_start().starts_with('[') {
            listed = serde_json::from_str(text).map_err(|error| {
                let cause = format!("this is not a JSON array of words: {error}");
                vec![Problem {
                    file: file.into(),
                    line: error.line().max(1),
                    column: error.column().max(1),
                    cause,
                }]
            })?;
            listed.iter().map(String::as_str).collect()
        } else {
            text.lines().collect()
        };
        if entries.len() > MOST_WORDS {
            return Err(vec![problem(0, format!("a list has at most {MOST_WORDS} lines"))]);
        }
        let (mut by_length, mut problems) = (vec![Vec::new(); MOST_LETTERS + 1], Vec::new());
        for entry in entries.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty()) {
            match tidy(entry) {
                Ok(word) => by_length[word.chars().count()].push(word),
                Err(cause) => {
                    problems.push(problem(place_of(entry, text), format!("\"{}\" {cause}", shortened(entry))))
                }
            }
            if problems.len() == MOST_PROBLEMS {
                break;
            }
        }
        for words in &mut by_length {
            words.sort();
            words.dedup();
        }
        if problems.is_empty() { Ok(Self { by_length }) } else { Err(problems) }
    }

    pub(super) fn check(&self, kit: &Kit, loader: &mut Loader) {
        let reserved: BTreeSet<char> = kit.items.iter().filter_map(|item| item.word.chars().next()).collect();
        let initials: BTreeSet<char> = self.all().filter_map(|word| word.chars().next()).collect();
        let (words, initials) = (self.all().count(), initials.difference(&reserved).count());
        if words < FEWEST_WORDS || initials < FEWEST_INITIALS {
            let reserved: Vec<String> = reserved.iter().map(char::to_string).collect();
            let cause = format!(
                "this list is too small to play: it needs {FEWEST_WORDS} different words that begin with {FEWEST_INITIALS} \
                 different letters, not counting {} (which are the items'), and it has {words} that begin with {initials}",
                reserved.join(", ")
            );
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

/// The word as a keyboard gives it: small, composed, and with a plain apostrophe. Or the end of a sentence on why not.
fn tidy(entry: &str) -> Result<Name, String> {
    let composed: String;
    let word = if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
        entry
    } else {
        let plain = |letter| match letter {
            '\u{2019}' => '\'',
            '\u{a0}' => ' ',
            letter => letter,
        };
        composed = entry.to_lowercase().nfc().map(plain).collect();
        &composed
    };
    let is_letter = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || ACCENTED.contains(it);
    match word.chars().find(|&it| !is_letter(it) && !"'- ".contains(it)) {
        Some(mark) if mark.is_ascii() => {
            Err(format!("has the mark {mark:?}; give one word a line, or a JSON array"))
        }
        Some(letter) => Err(format!("has the letter {letter:?}, which the game's typeface lacks")),
        None if word.chars().count() > MOST_LETTERS => Err(format!("has more than {MOST_LETTERS} letters")),
        None => Name::from(word).map_err(|_| "is too long".to_owned()),
    }
}

fn place_of(entry: &str, text: &str) -> usize {
    let within =
        (entry.as_ptr() as usize).checked_sub(text.as_ptr() as usize).filter(|&offset| offset < text.len());
    within.or_else(|| text.find(&format!("\"{entry}"))).unwrap_or(0)
}

fn shortened(entry: &str) -> String {
    entry
        .chars()
        .take(40)
        .flat_map(|letter| if letter.is_control() { letter.escape_default().collect() } else { vec![letter] })
        .collect()
}
