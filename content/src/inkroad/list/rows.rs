//! Cuts lines into cells, at a separator or at spaces.

use csv::{ReaderBuilder, StringRecord};

use super::lines::{Line, undecorated};
use super::{is_number, share};

/// Of two that are as common, the earlier is taken: the later ones are often inside a cell.
const SEPARATORS: [u8; 6] = [b'\t', b';', b'|', b',', b':', b'='];
/// Between a word and its meaning.
const DASHES: [&str; 5] = ["-", "--", "\u{2013}", "\u{2014}", "\u{2192}"];

pub struct Row {
    pub cells: StringRecord,
    /// From 1. JSON's rows have none.
    pub line: Option<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default().trim();
        // As a list in a program's source has them.
        cell.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(cell)
    }

    /// The cells that are not empty, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        self.filled().take(8).map(|(_, cell)| cell).collect::<Vec<_>>().join(" ")
    }
}

/// The separator that at least half of the lines have.
pub fn separator(lines: &[Line]) -> Option<u8> {
    let mut best = None;
    let mut least = 0.5;
    for separator in SEPARATORS {
        let share = share(lines, |(line, _)| separates(line.trim_ascii(), separator));
        if share >= least {
            best = Some(separator);
            least = share + 0.1;
        }
    }
    best
}

/// The comma of `88,297` separates nothing. Nor does one inside quotes, or in `oak - a tree, with acorns`.
fn separates(line: &str, separator: u8) -> bool {
    let bytes = line.as_bytes();
    let mut is_quoted = false;
    let first = (0..bytes.len()).find(|&index| {
        is_quoted ^= bytes[index] == b'"';
        let is_in_a_number = matches!(separator, b',' | b':')
            && index > 0
            && bytes[index - 1].is_ascii_digit()
            && bytes.get(index + 1).is_some_and(u8::is_ascii_digit);
        bytes[index] == separator && !is_quoted && !is_in_a_number
    });
    first.is_some_and(|index| {
        let mut before = line[..index].split(' ');
        let is_in_a_meaning = before.any(|piece| DASHES.contains(&piece) || piece.ends_with([':', '=']));
        !(is_in_a_meaning && matches!(bytes[index..], [b',' | b';' | b':', b' ', ..]))
    })
}

pub fn separated(text: &str, separator: u8) -> Vec<Row> {
    let read = |quoting| -> Vec<Row> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
        // Text that is UTF-8 already cannot fail to be read.
        let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
        let row = |cells: StringRecord| {
            // A record's position is that of any blank lines before it.
            let line = cells.position().map(|at| {
                let blanks = text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
                at.line() as usize + blanks.count()
            });
            Row { cells, line }
        };
        records.map(row).filter(|row| row.filled().next().is_some()).collect()
    };
    // A corpus counts the quotation mark as a word, and read as a quote it would swallow the rows below.
    let is_unpaired = text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    let has_swallowed = |cell: &str| cell.contains('\n') && (is_unpaired || cell.as_bytes()[0] == separator);
    let rows = read(true);
    if rows.iter().any(|row| row.cells.iter().any(has_swallowed)) { read(false) } else { rows }
}

/// Rows like `oak 88297`, `12 ice cream` or `oak - a tree`, if most of the lines are such.
pub fn spaced(lines: &[Line]) -> Option<Vec<Row>> {
    let has_a_word = |cells: &[String]| cells.iter().any(|cell| !is_number(cell));
    if share(lines, |(line, _)| Some(cells(line)).is_some_and(|cells| cells.len() > 1 && has_a_word(&cells)))
        < 0.6
    {
        return None;
    }
    // Where nearly every entry would be two words, as in `oak noun 12`, those are columns too.
    let is_a_phrase =
        |line: &str| cells(line).iter().find(|cell| !is_number(cell)).is_some_and(|it| it.contains(' '));
    let has_a_count = |line: &str| line.split_whitespace().next_back().is_some_and(is_number);
    let at_every_space = share(lines, |(line, _)| is_a_phrase(line) && has_a_count(line)) >= 0.9;
    let row = |&(line, number): &Line| {
        let cells = if at_every_space { line.split_whitespace().collect() } else { cells(line).into() };
        Row { cells, line: Some(number) }
    };
    Some(lines.iter().map(row).collect())
}

/// A single space is inside a cell, unless a number or a dash is next to it.
fn cells(line: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    let mut is_open = false;
    for piece in undecorated(line).split(char::is_whitespace) {
        let is_break = piece.is_empty() || DASHES.contains(&piece);
        let is_word = !is_break && !is_number(piece);
        match cells.last_mut() {
            Some(cell) if is_open && is_word => cell.extend([" ", piece]),
            _ if is_break => {}
            _ => cells.push(piece.into()),
        }
        is_open = is_word;
    }
    cells
}
