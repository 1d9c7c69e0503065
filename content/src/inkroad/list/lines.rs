//! Tells what shape a list of lines has, and takes off what stands round each word.

use super::{Gathered, rows, share, table};
use crate::inkroad::FEWEST_WORDS;
use crate::inkroad::letters::{MOST_LETTERS, Unfit};

/// A line that is not blank, and its number from 1.
pub type Line<'a> = (&'a str, usize);

pub fn gather(text: &str, gathered: &mut Gathered) {
    let filled = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let (comments, lines): (Vec<Line>, Vec<Line>) = filled.partition(|(line, _)| is_comment(line));
    let is_hunspell = is_hunspell(&lines);
    // Too few lines to play have their words side by side, perhaps under a title or two.
    let longest = lines.iter().max_by_key(|(line, _)| line.len()).filter(|_| lines.len() < FEWEST_WORDS);
    let telling = longest.map_or(&lines[..], std::slice::from_ref);
    if let Some(separator) = rows::separator(telling).filter(|_| !is_hunspell) {
        // A heading may well begin with #, so the table has its own say on comments.
        return table::gather(&rows::separated(text, separator), gathered);
    }
    comments.iter().for_each(|&(line, number)| gathered.skip(Unfit::Heading, line, Some(number)));
    if is_hunspell {
        gather_hunspell(&lines, gathered);
    } else if let Some(rows) = rows::spaced(&lines) {
        table::gather(&rows, gathered);
    } else if is_running_text(telling) {
        for &(line, number) in &lines {
            line.split_whitespace().for_each(|entry| gathered.take(entry, Some(number)));
        }
    } else {
        lines.iter().for_each(|&(line, number)| gathered.take(line, Some(number)));
    }
}

/// `#1 oak` is an entry with its number.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// Words with only spaces between them, many to a line.
fn is_running_text(lines: &[Line]) -> bool {
    let is_long = |line: &str| {
        line.trim().chars().nth(MOST_LETTERS).is_some() && line.split_whitespace().nth(3).is_some()
    };
    share(lines, |(line, _)| is_long(line)) >= 0.5
}

/// A spelling checker's dictionary: a count, and then lines like `oak/SM`.
fn is_hunspell(lines: &[Line]) -> bool {
    let has_flags = |(line, _): &Line| {
        line.split_once('/').is_some_and(|(word, _)| {
            word.contains(char::is_alphabetic)
                && !word.contains(['\t', ',', ';', '|', ':'])
                && !word.trim().contains(' ')
        })
    };
    match lines.first().and_then(|(line, _)| line.trim().parse::<usize>().ok()) {
        Some(count) => lines.iter().any(has_flags) || count == lines.len() - 1 && count >= FEWEST_WORDS,
        None => share(lines, has_flags) >= 0.2,
    }
}

fn gather_hunspell(lines: &[Line], gathered: &mut Gathered) {
    for (index, &(line, number)) in lines.iter().enumerate() {
        if line.starts_with('\t') || index == 0 && line.trim().parse::<usize>().is_ok() {
            gathered.skip(Unfit::Heading, line, Some(number));
            continue;
        }
        let entry = line.split(['/', '\t']).next().unwrap_or(line);
        // Fields such as `po:noun` may follow.
        let fields = entry.find(':').and_then(|colon| entry[..colon].rfind(' '));
        gathered.take(&entry[..fields.unwrap_or(entry.len())], Some(number));
    }
}

/// Without a bullet or a number before it, quotes round it, or a note in brackets after it.
pub fn undecorated(entry: &str) -> &str {
    if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return entry;
    }
    let mut entry = entry.trim();
    while let Some(rest) = after_marker(entry) {
        entry = rest.trim_start();
    }
    for (open, close) in [(" (", ')'), (" [", ']')] {
        if let Some((word, _)) = entry.split_once(open).filter(|_| entry.ends_with(close)) {
            entry = word.trim_end();
        }
    }
    let inside = |&(open, close): &(char, char)| entry.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\u{201c}', '\u{201d}')].iter().find_map(inside).unwrap_or(entry)
}

/// What follows `- `, `* `, `•`, `12.` or `12)`.
fn after_marker(entry: &str) -> Option<&str> {
    let after_digits = entry.trim_start_matches(|it: char| it.is_ascii_digit());
    let numbered = after_digits.strip_prefix(['.', ')']).filter(|rest| {
        after_digits.len() < entry.len()
            && rest.starts_with(|it: char| it.is_alphabetic() || it.is_whitespace())
    });
    let bulleted =
        entry.strip_prefix(['-', '*', '+', '\u{2013}']).filter(|rest| rest.starts_with(char::is_whitespace));
    numbered.or(bulleted).or(entry.strip_prefix(['\u{2022}', '\u{25e6}', '\u{b7}']))
}
