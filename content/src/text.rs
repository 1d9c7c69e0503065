//! Text files as editors really save them, and RON parsed with the place of every fault.

use paperwick_api::id::{Mention, with_mentions};
use paperwick_api::source::Problem;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

/// No more are looked for. Finding a place takes a pass over its file, and nobody reads a longer list.
pub const MOST_PROBLEMS: usize = 500;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end in `\n`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [1..=255, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => from_utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest)
            .map(str::to_owned)
            .map_err(|error| String::from_utf8_lossy(&rest[..error.valid_up_to()]).into_owned()),
    };
    match text {
        Ok(text) if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        Ok(text) => Ok(text),
        Err(readable) => Err(problem_at(
            file,
            &readable,
            readable.len(),
            "this is not UTF-8 or UTF-16; save the file as UTF-8",
        )),
    }
}

/// Fails with the part that could be read.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match letter {
            Ok(letter) => text.push(letter),
            Err(_) => return Err(text),
        }
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}

/// What could be made of a RON text.
#[derive(Clone)]
pub struct Reading<T> {
    /// With problems, this is only a guess at what the text meant.
    pub value: Option<T>,
    pub mentions: Vec<Mention>,
    pub problems: Vec<Problem>,
}

/// Parses RON, and gives the value with the content that it mentions, or else every fault found.
pub fn parse_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<(T, Vec<Mention>), Vec<Problem>> {
    let Reading { value, mentions, problems } = parse_past_faults(file, text);
    value.filter(|_| problems.is_empty()).map(|value| (value, mentions)).ok_or(problems)
}

/// Serde stops at the first fault. So where a word is plainly wrong, this mends a copy and tries again.
pub fn parse_past_faults<T: DeserializeOwned>(file: &str, text: &str) -> Reading<T> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let (mut problems, mut draft) =
        (unusable_numbers(file, text), Draft { text: text.into(), mends: Vec::new() });
    loop {
        let (parsed, mut mentions) = with_mentions(&draft.text, || options.from_str(&draft.text));
        let value = match parsed {
            Ok(value) => Some(value),
            Err(error) if draft.report_and_mend(&error, file, text, &mut problems) => continue,
            Err(_) => None,
        };
        mentions.iter_mut().for_each(|mention| mention.offset = draft.original(mention.offset));
        return Reading { value, mentions, problems };
    }
}

/// A copy of a text with some words replaced.
struct Draft<'a> {
    text: Cow<'a, str>,
    /// Where each replacement starts, and how much longer it made the text.
    mends: Vec<(usize, isize)>,
}

impl Draft<'_> {
    const MOST_MENDS: usize = 50;

    fn original(&self, offset: usize) -> usize {
        let earlier = self.mends.iter().filter(|&&(start, _)| start < offset);
        offset.saturating_add_signed(-earlier.map(|&(_, growth)| growth).sum::<isize>())
    }

    /// Says whether it is worth parsing again.
    fn report_and_mend(
        &mut self,
        error: &SpannedError,
        file: &str,
        text: &str,
        problems: &mut Vec<Problem>,
    ) -> bool {
        // A span starts where the last good token ended, which may be lines above the fault.
        let place =
            if error.span.start.line == error.span.end.line { error.span.start } else { error.span.end };
        let line_start: usize = self.text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
        let letters = self.text[line_start..].chars().take(place.col - 1);
        let offset = line_start + letters.map(char::len_utf8).sum::<usize>();
        let offset = self.text.len() - self.text[offset..].trim_start_matches([' ', '\t']).len();
        let original = text.floor_char_boundary(self.original(offset));
        let problem = problem_at(file, text, original, error.code.to_string());
        if problems.iter().all(|known| (known.line, known.column) != (problem.line, problem.column)) {
            problems.push(problem);
        }

        let Some((0, word)) = tokens(&self.text[offset..]).next() else { return false };
        let replacement = match &error.code {
            ron::Error::NoSuchStructField { expected, .. }
            | ron::Error::NoSuchEnumVariant { expected, .. } => nearest(word, expected.iter().copied()),
            _ => word.parse::<f64>().is_ok().then_some("1"),
        };
        let moves_on =
            self.mends.len() < Self::MOST_MENDS && self.mends.last().is_none_or(|&(last, _)| last < offset);
        let Some(replacement) = replacement.filter(|_| moves_on) else { return false };
        let length = word.len();
        self.mends.push((offset, replacement.len() as isize - length as isize));
        self.text.to_mut().replace_range(offset..offset + length, replacement);
        true
    }
}

/// The one of `names` that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let measured = names.map(|name| (strsim::damerau_levenshtein(name, word), name));
    measured.filter(|&(distance, _)| distance <= 2).min().map(|(_, name)| name)
}

/// No number in the game is near this, and a product of a few that are below it is still finite.
const LARGEST_NUMBER: f64 = 1e9;

/// Finds NaN and infinity in the text itself, so that no field of any schema can let one in.
fn unusable_numbers(file: &str, text: &str) -> Vec<Problem> {
    let is_unusable = |word: &str| {
        let number = word.trim_start_matches(['-', '+']).trim_end_matches("f32").trim_end_matches("f64");
        matches!(number, "NaN" | "inf")
            || number.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.')
                && number.replace('_', "").parse::<f64>().is_ok_and(|value| value > LARGEST_NUMBER)
    };
    tokens(text)
        .filter(|(_, word)| is_unusable(word))
        .take(MOST_PROBLEMS)
        .map(|(offset, word)| {
            problem_at(file, text, offset, format!("{word} is not a usable number: the limit is a billion"))
        })
        .collect()
}

/// The offset of the last of `keys`, each found after the one before, or of as many as are there.
pub fn locate(text: &str, keys: &[&str]) -> usize {
    let mut tokens = tokens(text);
    let find = |key: &&str| tokens.find(|(_, word)| word.trim_matches('"') == *key).map(|(offset, _)| offset);
    keys.iter().map_while(find).last().unwrap_or(0)
}

pub fn problem_at(file: &str, text: &str, offset: usize, cause: impl Into<String>) -> Problem {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Problem {
        file: file.to_owned(),
        line: before.matches('\n').count() + 1,
        column: before[line_start..].chars().count() + 1,
        cause: cause.into(),
    }
}

/// The words, numbers and strings of a RON text with their offsets, less comments and punctuation.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.+-".contains(byte);
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (offset, &text.as_bytes()[offset..]);
            let (length, is_token) = match rest {
                [] => return None,
                [b'/', b'/', ..] => (text[start..].find('\n').unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => (text[start..].find("*/").map_or(rest.len(), |end| end + 2), false),
                [b'"', ..] => (string_length(rest), true),
                [b'r', b'#', ..] if let Some(length) = raw_string_length(&text[start..]) => (length, true),
                [first, ..] if is_word(first) => (rest.iter().take_while(|byte| is_word(byte)).count(), true),
                _ => (1, false),
            };
            offset += length;
            if is_token {
                return Some((start, &text[start..offset]));
            }
        }
    })
}

/// `None` for a raw identifier, which begins the same way.
fn raw_string_length(from_r: &str) -> Option<usize> {
    let hashes = from_r.bytes().skip(1).take_while(|&byte| byte == b'#').count();
    let (inside, close) = (from_r[1 + hashes..].strip_prefix('"')?, format!("\"{}", "#".repeat(hashes)));
    Some(inside.find(&close).map_or(from_r.len(), |end| hashes + 2 + end + close.len()))
}

fn string_length(from_quote: &[u8]) -> usize {
    let mut index = 1;
    while let Some(&byte) = from_quote.get(index) {
        match byte {
            b'"' => return index + 1,
            b'\\' => index += 2,
            _ => index += 1,
        }
    }
    from_quote.len()
}
