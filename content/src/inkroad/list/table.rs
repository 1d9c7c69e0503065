//! Picks the column of a table that has the words.

use std::collections::BTreeSet;

use super::lines::is_comment;
use super::rows::Row;
use super::{Gathered, is_number, quoted, sample, share};
use crate::inkroad::FEWEST_WORDS;
use crate::inkroad::letters::Unfit;

/// What a column of words is headed, the surest first.
const HEADINGS: &str = "word words headword lemma term token spelling vocabulary wort mot palabra palavra parola \
    woord ord słowo slovo kelime λέξη слово";
/// What a spreadsheet's last row may be called.
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];
/// Titles and headings are looked for in this many rows.
const TOP: usize = 12;
/// No more are weighed.
const MOST_COLUMNS: usize = 256;
/// With this many columns of words, it is a list that has been wrapped.
const WRAPPED: usize = 4;

pub fn gather(rows: &[Row], gathered: &mut Gathered) {
    let body_start = body_start(rows);
    let (top, body) = rows.split_at(body_start);
    top.iter().for_each(|row| gathered.skip(Unfit::Heading, &row.text(), row.line));
    gather_under(top.iter().rfind(|row| row.filled().nth(1).is_some()), body, gathered);
}

pub fn gather_under(heading: Option<&Row>, body: &[Row], gathered: &mut Gathered) {
    let scores = scores(body, gathered);
    let best = scores.iter().copied().max().unwrap_or(0);
    let likely: Vec<usize> = (0..scores.len()).filter(|&column| scores[column] * 2 > best).collect();
    let ranked =
        heading.into_iter().flat_map(Row::filled).filter_map(|(column, cell)| Some((rank(cell)?, column)));
    let headed = ranked.filter(|&(_, column)| scores.get(column).is_some_and(|&score| score > 0)).min();
    let column = match headed {
        Some((_, column)) => column,
        None if likely.len() >= WRAPPED || likely.len() > 1 && body.len() < FEWEST_WORDS => {
            return gather_every_cell(body, gathered);
        }
        None => likely.first().copied().unwrap_or(0),
    };
    if headed.is_none() && likely.len() > 1 {
        let name = |&column: &usize| {
            let cell =
                heading.into_iter().chain(body).map(|row| row.cell(column)).find(|cell| !cell.is_empty());
            format!("{} ({})", column + 1, quoted(cell.unwrap_or_default()))
        };
        gathered.guesses.push(format!(
            "It is ambiguous which column has the words: {}. Column {} is used; to choose, head one \"word\"",
            likely.iter().map(name).collect::<Vec<_>>().join(" or "),
            column + 1
        ));
    }
    for (index, row) in body.iter().enumerate() {
        let cell = row.cell(column);
        let is_total = || TOTALS.contains(&&*cell.to_lowercase()) && has_a_number(row);
        if column == 0 && is_comment(cell) || index + 1 == body.len() && is_total() {
            gathered.skip(Unfit::Heading, &row.text(), row.line);
        } else if cell.is_empty() || is_number(cell) {
            gathered.skip(Unfit::NoWord, &row.text(), row.line);
        } else {
            gathered.take(cell, row.line);
        }
    }
}

fn has_a_number(row: &Row) -> bool {
    row.filled().any(|(_, cell)| is_number(cell))
}

fn gather_every_cell(body: &[Row], gathered: &mut Gathered) {
    if body.len() > 1 {
        gathered
            .guesses
            .push("Several columns have words, and all are used; to choose, head one \"word\"".into());
    }
    for row in body {
        if is_comment(row.cell(0)) {
            gathered.skip(Unfit::Heading, &row.text(), row.line);
        } else {
            row.filled()
                .filter(|(_, cell)| !is_number(cell))
                .for_each(|(_, cell)| gathered.take(cell, row.line));
        }
    }
}

/// How surely a heading is that of the words; lower is surer. `Word` beats `Word class`.
pub fn rank(heading: &str) -> Option<(bool, usize)> {
    let heading = heading.to_lowercase();
    let parts: Vec<&str> =
        heading.split(|it: char| !it.is_alphabetic()).filter(|part| !part.is_empty()).collect();
    let place = HEADINGS.split(' ').position(|known| parts.contains(&known))?;
    (parts.len() <= 3).then_some((parts.len() > 1, place))
}

/// How many rows at the top are titles and headings.
fn body_start(rows: &[Row]) -> usize {
    let is_wide = |row: &Row| row.filled().nth(1).is_some();
    let top = &rows[..rows.len().min(TOP)];
    // A table of fewer rows is a run of words, of which "word" may be one.
    let is_heading = |row: &Row| {
        let is_named = row.filled().any(|(_, cell)| rank(cell).is_some());
        rows.len() > FEWEST_WORDS && is_named && is_wide(row) && !has_a_number(row)
    };
    let first_counted = top.iter().position(|row| has_a_number(row) && is_wide(row));
    let counted = first_counted.filter(|_| share(rows, has_a_number) >= 0.5);
    let titles = top.iter().position(|row| is_wide(row) && !is_comment(row.cell(0)));
    let titles = titles.filter(|_| share(rows, is_wide) >= 0.9);
    let headed = top.iter().position(is_heading).map(|heading| heading + 1);
    // A title such as "Words, by length" may stand above the true heading.
    let above_the_counts = counted.filter(|&start| headed.is_none_or(|headed| headed < start));
    let last_heading = above_the_counts.and_then(|start| top[..start].iter().rposition(is_heading));
    last_heading.map(|heading| heading + 1).or(headed).or(counted).or(titles).unwrap_or(0)
}

/// For each column, how many different words it has. Counts, codes and parts of speech score little.
fn scores(body: &[Row], gathered: &Gathered) -> Vec<usize> {
    let mut columns = vec![BTreeSet::new(); MOST_COLUMNS];
    for row in sample(body) {
        for (column, cell) in row.filled().take_while(|&(column, _)| column < MOST_COLUMNS) {
            columns[column].extend(gathered.word_in(cell).ok().filter(|_| !is_number(cell)));
        }
    }
    let weight =
        |word: &paperwick_api::Name| if word.contains(|it: char| it.is_ascii_digit()) { 1 } else { 3 };
    columns.iter().map(|words| words.iter().map(weight).sum()).collect()
}
