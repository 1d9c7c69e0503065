//! Text files as editors really save them, and RON parsed with the place of every fault.

mod scan;

use std::borrow::Cow;

use paperwick_api::id::{Mention, with_mentions};
use paperwick_api::source::Problem;
use paperwick_ron::{Document, word_length};
use ron::error::SpannedError;
use ron::extensions::Extensions;
use scan::{Scan, scan};
use serde::de::DeserializeOwned;

/// No more are looked for. Finding a place takes a pass over its file, and nobody reads a longer list.
pub const MOST_PROBLEMS: usize = 500;

/// Decodes UTF-8, or UTF-16 that has a byte-order mark, and makes every line end in `\n`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    // A zero is valid UTF-8, but no text has one.
    let unreadable =
        if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    match unreadable {
        Some(offset) => Err(problem_at(file, &text, offset, "this is not UTF-8 text; save as UTF-8")),
        None => Ok(text),
    }
}

/// Whether `line` opens or closes a conflict, as a merge leaves it.
pub fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", ">>>>>>>"].iter().any(|marker| line.split(' ').next() == Some(marker))
}

pub const UNFINISHED_MERGE: &str = "a merge has left a conflict here; keep one side, and delete the markers";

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
    let Scan { text: plain, mut problems, is_conflicted } = scan(file, text);
    if is_conflicted {
        return Reading { value: None, mentions: Vec::new(), problems };
    }
    let mut draft = Draft { text: plain, mends: Vec::new() };
    loop {
        let (parsed, mut mentions) = with_mentions(&draft.text, || options.from_str(&draft.text));
        let value = match parsed {
            Ok(value) => Some(value),
            Err(error) if draft.report_and_mend(&error, file, text, &mut problems) => continue,
            Err(_) => None,
        };
        mentions.iter_mut().for_each(|mention| mention.offset = draft.original(mention.offset));
        let faults = mentions.extract_if(.., |mention| mention.kind == Mention::FAULT).take(MOST_PROBLEMS);
        problems.extend(
            faults.map(|fault| problem_at(file, text, text.floor_char_boundary(fault.offset), fault.name)),
        );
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

        let word = &self.text[offset..][..word_length(&self.text[offset..])];
        if word.is_empty() {
            return false;
        }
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

/// The offset of the last of `keys`, each found after the one before, or of as many as are there.
///
/// One may be a field, a map's key, a variant or a plain value.
pub fn locate(text: &str, keys: &[&str]) -> usize {
    let (document, _) = Document::up_to_a_fault(text);
    let mut words = document.values().flat_map(|value| {
        let key = value.key_span().map(|span| (span.start, value.key()));
        let word = if value.is_group() { value.variant() } else { Some(value.source().trim_matches('"')) };
        key.into_iter().chain(word.map(|word| (value.span().start, word.into())))
    });
    let find = |key: &&str| words.find(|(_, word)| word == key).map(|(offset, _)| offset);
    keys.iter().map_while(find).last().unwrap_or(0)
}

/// The offset of the value at `path`, or of its key. For a path that leads nowhere, that of as much as is there.
pub fn locate_exactly(text: &str, path: &[&str]) -> usize {
    let (document, _) = Document::up_to_a_fault(text);
    let found = (0..=path.len()).rev().find_map(|length| document.find(&path[..length]));
    found.map_or(0, |value| value.entry_span().start)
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
