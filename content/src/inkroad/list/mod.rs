//! Finds the words in a list as people keep one: in lines, in columns or in JSON, with whatever stands round them.

mod json;
mod lines;
mod rows;
mod table;

use std::collections::BTreeMap;

use paperwick_api::Name;
use paperwick_api::source::Problem;
use paperwick_base::text::problem_at;

use super::letters::{MOST_LETTERS, Unfit, word_of};

const MOST_ENTRIES: usize = 500_000;
/// How much of an entry a remark quotes.
const QUOTED_LETTERS: usize = 24;

/// The words, and remarks on what was skipped or guessed.
pub fn read(file: &str, text: &str) -> Result<(Vec<Name>, Vec<String>), Problem> {
    if let Some(words) = plain_words(text.trim_start_matches('\n')) {
        return Ok((words, Vec::new()));
    }
    let too_long = || problem_at(file, text, 0, format!("a list has at most {MOST_ENTRIES} entries"));
    let mut gathered = Gathered::new(text);
    if json::is_json(text) {
        json::gather(file, text, &mut gathered)?;
    } else if text.lines().nth(MOST_ENTRIES).is_some() {
        return Err(too_long());
    } else {
        lines::gather(text, &mut gathered);
    }
    if gathered.is_full() { Err(too_long()) } else { Ok(gathered.finish()) }
}

/// A short cut for lines of a to z and nothing else. The game's own list is one, and is read at every reload.
fn plain_words(text: &str) -> Option<Vec<Name>> {
    let bytes = text.as_bytes();
    let mut words = Vec::new();
    let mut start = 0;
    let mut end = 0;
    while end < bytes.len() {
        match bytes[end] {
            b'a'..=b'z' if end - start < MOST_LETTERS => {}
            b'\n' if end > start && words.len() < MOST_ENTRIES => {
                words.push(Name::from(&text[start..end]).ok()?);
                start = end + 1;
            }
            _ => return None,
        }
        end += 1;
    }
    (start == end).then_some(words)
}

struct Gathered {
    is_turkish: bool,
    words: Vec<Name>,
    skipped: BTreeMap<Unfit, Skipped>,
    guesses: Vec<String>,
}

struct Skipped {
    count: usize,
    /// The first of them, and its line.
    example: String,
}

impl Gathered {
    fn new(text: &str) -> Self {
        // One İstanbul does not make a list Turkish.
        let is_turkish = !text.is_ascii()
            && text.contains(['İ', 'ğ', 'Ğ'])
            && text.matches(['ı', 'İ', 'ğ', 'Ğ']).count() * 200 >= text.len();
        Self { is_turkish, words: Vec::new(), skipped: BTreeMap::new(), guesses: Vec::new() }
    }

    fn word_in(&self, entry: &str) -> Result<Name, Unfit> {
        word_of(lines::undecorated(entry), self.is_turkish)
    }

    fn take(&mut self, entry: &str, line: Option<usize>) {
        if !self.is_full() && !entry.trim().is_empty() {
            match self.word_in(entry) {
                Ok(word) => self.words.push(word),
                Err(why) => self.skip(why, entry, line),
            }
        }
    }

    fn skip(&mut self, why: Unfit, entry: &str, line: Option<usize>) {
        let first = || {
            let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
            Skipped { count: 0, example: quoted(entry) + &place }
        };
        self.skipped.entry(why).or_insert_with(first).count += 1;
    }

    fn skipped_count(&self) -> usize {
        self.skipped.values().map(|skipped| skipped.count).sum()
    }

    fn is_full(&self) -> bool {
        self.words.len() + self.skipped_count() > MOST_ENTRIES
    }

    fn finish(mut self) -> (Vec<Name>, Vec<String>) {
        let reason = |(why, Skipped { count, example }): (&Unfit, &Skipped)| {
            format!("{count} {} ({example}{})", why.phrase(), if *count > 1 { ", and more" } else { "" })
        };
        let reasons = self.skipped.iter().map(reason).collect::<Vec<_>>().join("; ");
        match self.skipped_count() {
            0 => {}
            1 => self.guesses.push(format!("1 entry was skipped: {reasons}")),
            count => self.guesses.push(format!("{count} entries were skipped: {reasons}")),
        }
        (self.words, self.guesses)
    }
}

/// The start of an entry, safe to print.
fn quoted(entry: &str) -> String {
    let mut letters = entry.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(QUOTED_LETTERS).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "..." } else { "" })
}

/// A count, a share, a date or a place in a list: `88,297`, `0.5%`, `1.2e-5`, `(12)`, `3.`, `#4`.
fn is_number(cell: &str) -> bool {
    let cell = cell.trim();
    let is_part =
        |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ".,:%()[]#+-'/".contains(letter);
    cell.contains(|letter: char| letter.is_ascii_digit())
        && (cell.chars().all(is_part) || cell.parse::<f64>().is_ok())
}

/// Up to a thousand of `all`, evenly spread, which is enough to tell a list's shape.
fn sample<T>(all: &[T]) -> impl ExactSizeIterator<Item = &T> + Clone {
    all.iter().step_by(all.len().div_ceil(1000).max(1))
}

/// The share of `all` that `holds` for, from 0 to 1.
fn share<T>(all: &[T], holds: impl Fn(&T) -> bool) -> f32 {
    sample(all).filter(|it| holds(it)).count() as f32 / sample(all).len().max(1) as f32
}
