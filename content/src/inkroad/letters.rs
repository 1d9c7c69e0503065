//! The letters that a word may have, and the capitals that stand for them.

use std::ops::RangeInclusive;

use paperwick_api::Name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

pub const MOST_LETTERS: usize = 16;
/// Beside letters and digits.
const MARKS: &str = "'-_ ";
/// Latin, Vietnamese, Greek and Cyrillic. Of these, the small letters count.
const ALPHABETS: [RangeInclusive<char>; 10] = [
    'ß'..='ň',
    'ŋ'..='ž',
    'ǎ'..='ǜ',
    'ạ'..='ỹ',
    'ΐ'..='ώ',
    'а'..='џ',
    'ґ'..='ҥ',
    'ҩ'..='ӿ',
    'ș'..='ț',
    'ԛ'..='ԝ',
];
/// The letters of living alphabets, and of Sanskrit in Latin letters, that lie outside those ranges.
const MORE_LETTERS: &str = "ơưǝǧǫǯǻǽǿȳəʒḍḡḥḷṃṅṇṛṣṭẁẃẅẓѣѳѵ";

/// Why an entry of a list is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unfit {
    Heading,
    NoWord,
    Mark,
    Alphabet,
    Length,
}

impl Unfit {
    /// To follow a count.
    pub fn phrase(self) -> String {
        match self {
            Self::Heading => "as a title, heading or comment".into(),
            Self::NoWord => "for having no word".into(),
            Self::Mark => "for a mark other than ' - _".into(),
            Self::Alphabet => "for a letter that the typefaces lack".into(),
            Self::Length => format!("for more than {MOST_LETTERS} letters"),
        }
    }
}

/// The punctuation of a line, which writes itself. No list has any.
pub fn is_stop(letter: char) -> bool {
    matches!(letter, ',' | '.' | '!' | '?')
}

pub fn small(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// Whether a word of a list may have this character. The typefaces have a glyph for each.
pub fn is_listable(letter: char) -> bool {
    if letter.is_ascii() {
        return letter.is_ascii_lowercase() || letter.is_ascii_digit() || MARKS.contains(letter);
    }
    letter.is_lowercase() && ALPHABETS.iter().any(|range| range.contains(&letter))
        || MORE_LETTERS.contains(letter)
}

/// The entry as a keyboard gives it: small, composed, and with plain marks. In Turkish, I is the capital of ı.
pub(super) fn word_of(entry: &str, is_turkish: bool) -> Result<Name, Unfit> {
    let tidied: String;
    let mut word = entry;
    if !entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
        tidied = tidy(entry, is_turkish);
        word = tidied.trim();
        match word.chars().find(|&letter| !is_listable(letter)) {
            _ if !word.contains(char::is_alphanumeric) => return Err(Unfit::NoWord),
            Some(odd) if odd.is_alphabetic() || is_combining_mark(odd) => return Err(Unfit::Alphabet),
            Some(_) => return Err(Unfit::Mark),
            None => {}
        }
    }
    match word.chars().count() {
        0 => Err(Unfit::NoWord),
        1..=MOST_LETTERS => Name::from(word).map_err(|_| Unfit::Length),
        _ => Err(Unfit::Length),
    }
}

fn tidy(entry: &str, is_turkish: bool) -> String {
    let plain = entry.nfkc().filter_map(|letter| match letter {
        '\u{2018}' | '\u{2019}' | '\u{2bb}' | '\u{2bc}' => Some('\''),
        '\u{2010}' => Some('-'),
        'İ' => Some('i'),
        'I' if is_turkish => Some('ı'),
        // A soft hyphen and the marks of no width come along from web pages.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => None,
        letter => Some(letter),
    });
    let mut word = String::new();
    for letter in plain.collect::<String>().to_lowercase().nfc() {
        // Dictionaries of Russian mark the stress, which nobody types.
        let is_stress = letter == '\u{301}' && word.ends_with(|it| ('а'..='џ').contains(&it));
        // What is left of İ, where some program has made it small.
        let is_second_dot = letter == '\u{307}' && word.ends_with('i');
        if !is_stress && !is_second_dot {
            word.push(letter);
        }
    }
    word
}

/// The same for any two letters that one capital can stand for: i and ı, σ and ς, α and ά.
pub fn family(letter: char) -> char {
    match letter {
        'ı' => 'i',
        'ς' => 'σ',
        'ΐ'..='ώ' => {
            let mut bare = None;
            decompose_canonical(letter, |part| bare = bare.or(Some(part)));
            bare.unwrap_or(letter)
        }
        _ => letter,
    }
}

/// Whether `key`, just as the keyboard gave it, writes `letter`. Greek capitals need no accent.
pub fn writes(key: char, letter: char) -> bool {
    let Some(small) = key.to_lowercase().next() else { return false };
    small == letter || key.is_uppercase() && key != 'İ' && family(small) == family(letter)
}

/// An accent that comes as a key of its own, after a capital that cannot carry it.
pub fn is_loose_accent(key: char) -> bool {
    is_combining_mark(key)
}
