//! One pass over a RON text for what serde would let through, so that no schema can forget to look.

use std::borrow::Cow;
use std::collections::BTreeMap;

use paperwick_api::source::Problem;
use paperwick_ron::{Document, Kind};

use super::{MOST_PROBLEMS, UNFINISHED_MERGE, is_conflict_marker, problem_at};

/// No number in the game is near this, and a product of a few that are below it is still finite.
const LARGEST_NUMBER: f64 = 1e9;

pub struct Scan<'a> {
    /// The text with every whole number in plain decimal, each at the place that it had.
    pub text: Cow<'a, str>,
    pub problems: Vec<Problem>,
    /// A merge was left unfinished, and that is the only problem worth giving.
    pub is_conflicted: bool,
}

/// Finds NaN and infinity, keys that are given twice, and a merge's markers.
pub fn scan<'a>(file: &str, text: &'a str) -> Scan<'a> {
    let (document, fault) = Document::up_to_a_fault(text);
    if let Some(offset) = fault.filter(|&offset| begins_a_conflict(text, offset)) {
        let problems = vec![problem_at(file, text, offset, UNFINISHED_MERGE)];
        return Scan { text: text.into(), problems, is_conflicted: true };
    }
    let mut scan = Scan { text: text.into(), problems: Vec::new(), is_conflicted: false };
    // The offset of each key so far, by its map.
    let mut keys = BTreeMap::new();
    for value in document.values() {
        if scan.problems.len() >= MOST_PROBLEMS {
            break;
        }
        if let Some(map) = value.parent().filter(|parent| parent.kind() == Kind::Map)
            && let Some(key) = value.key_span()
            && let Some(first) = keys.insert((map.index(), value.key()), key.start)
        {
            let line = problem_at(file, text, first, "").line;
            let cause = format!("{} is here twice; the other is on line {line}", &text[key.clone()]);
            scan.problems.push(problem_at(file, text, key.start, cause));
        }
        let word = value.source();
        if value.is_group() || !may_be_an_odd_number(word.as_bytes()) {
            continue;
        }
        let whole = whole_number(word);
        if is_unusable(word) || whole.is_some_and(|whole| whole.abs() > LARGEST_NUMBER) {
            let cause = format!("{word} is not a usable number: the limit is a billion");
            scan.problems.push(problem_at(file, text, value.span().start, cause));
        }
        if let Some(whole) = whole {
            // Below the limit, decimal is never the longer. Past it, any number lets parsing go on.
            let whole = if whole.abs() > LARGEST_NUMBER { 1.0 } else { whole };
            scan.text.to_mut().replace_range(value.span(), &format!("{whole:<0$}", word.len()));
        }
    }
    scan
}

fn begins_a_conflict(text: &str, offset: usize) -> bool {
    (offset == 0 || text[..offset].ends_with('\n'))
        && text[offset..].lines().next().is_some_and(is_conflict_marker)
}

/// Nearly every word is a name, a string or a short decimal, and a reload waits on this pass.
fn may_be_an_odd_number(word: &[u8]) -> bool {
    match word {
        [b'N', b'a', b'N', ..] | [b'i', b'n', b'f', ..] => true,
        [b'0'..=b'9' | b'.' | b'-' | b'+', ..] => {
            let mut rest = word;
            while let [b'0'..=b'9' | b'.' | b'-', after @ ..] = rest {
                rest = after;
            }
            word.len() >= 10 || !rest.is_empty()
        }
        _ => false,
    }
}

/// The value of `0x20`, `0b11`, `0o17` or `32u8`, which `ron` takes only where the schema has an integer.
fn whole_number(word: &str) -> Option<f64> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let is_special = match unsigned.as_bytes() {
        [b'0', b'x' | b'o' | b'b', ..] => true,
        [b'0'..=b'9', rest @ ..] => rest.contains(&b'u') || rest.contains(&b'i'),
        _ => false,
    };
    match is_special.then(|| ron::from_str(word)) {
        Some(Ok(ron::Value::Number(number))) => Some(number.into_f64()),
        _ => None,
    }
}

fn is_unusable(word: &str) -> bool {
    let number = word.trim_start_matches(['-', '+']).trim_end_matches("f32").trim_end_matches("f64");
    matches!(number, "NaN" | "inf")
        || number.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.')
            && number.replace('_', "").parse::<f64>().is_ok_and(|value| value > LARGEST_NUMBER)
}
