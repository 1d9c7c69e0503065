//! Finds the words in JSON: an array, an object that holds one, records, or words as keys.

use std::collections::BTreeSet;

use paperwick_api::source::Problem;
use serde_json::{Deserializer, Map, Value};

use super::rows::Row;
use super::{Gathered, quoted, sample, table};
use crate::inkroad::FEWEST_WORDS;
use crate::inkroad::letters::Unfit;

/// No more of the records' fields are weighed.
const MOST_FIELDS: usize = 64;

/// A list of lines may begin with a title such as `[Animals]`.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let inside = text.strip_prefix(['[', '{']).map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '\'', '[', '{', ']', '}', '/']))
        || inside.is_some()
            && text.trim_end().ends_with([']', '}'])
            && serde_json::from_str::<Value>(text).is_ok()
}

pub fn gather(file: &str, text: &str, gathered: &mut Gathered) -> Result<(), Problem> {
    let values = Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
    let values = values.map_err(|error| Problem {
        file: file.into(),
        line: error.line().max(1),
        column: error.column().max(1),
        cause: format!("this is not valid JSON: {error}"),
    })?;
    match &values[..] {
        [value] => gather_value(value, gathered),
        // JSON Lines.
        records => gather_array(records, gathered),
    }
    Ok(())
}

fn gather_value(value: &Value, gathered: &mut Gathered) {
    match value {
        Value::Array(items) => gather_array(items, gathered),
        Value::Object(members) => gather_object(members, gathered),
        Value::String(entry) => gathered.take(entry, None),
        other => gathered.skip(Unfit::NoWord, &other.to_string(), None),
    }
}

fn gather_array(items: &[Value], gathered: &mut Gathered) {
    // Lessons or levels, each with words of its own.
    let is_a_list = |item: &Value| item.as_object().is_some_and(|members| named_list(members).is_some());
    let (records, others): (Vec<&Value>, Vec<&Value>) =
        items.iter().partition(|item| is_group(item) && !is_a_list(item));
    others.into_iter().for_each(|item| gather_value(item, gathered));
    let keys = sample(&records).filter_map(|record| record.as_object()).flat_map(Map::keys);
    let fields: Vec<&String> = BTreeSet::from_iter(keys).into_iter().take(MOST_FIELDS).collect();
    let record = |record: &&Value| match record {
        Value::Array(cells) => row(cells.iter().map(cell)),
        _ => row(fields.iter().map(|&field| cell(&record[field]))),
    };
    let rows: Vec<Row> = records.iter().map(record).collect();
    if fields.is_empty() {
        table::gather(&rows, gathered);
    } else {
        table::gather_under(Some(&row(fields.iter().map(ToString::to_string))), &rows, gathered);
    }
}

fn gather_object(members: &Map<String, Value>, gathered: &mut Gathered) {
    let lists: Vec<_> = members.iter().filter(|(_, value)| is_group(value)).collect();
    let has_initials_for_keys = members.keys().all(|key| key.chars().count() == 1);
    // In a dictionary of thousands, "words" is just one more key.
    let is_a_wrapper =
        members.len() < FEWEST_WORDS || has_initials_for_keys || lists.len() * 2 < members.len();
    if !is_a_wrapper || lists.is_empty() {
        let rows: Vec<Row> = members.iter().map(|(key, value)| row([key.clone(), cell(value)])).collect();
        return table::gather_under(None, &rows, gathered);
    }
    if let Some(list) = named_list(members) {
        return gather_value(list, gathered);
    }
    let guess = "It is ambiguous which list has the words";
    if lists.len() > 1 && !has_initials_for_keys && !gathered.guesses.iter().any(|it| it.starts_with(guess)) {
        let names: Vec<String> = lists.iter().take(4).map(|(key, _)| quoted(key)).collect();
        gathered
            .guesses
            .push(format!("{guess}: {}. All are used; to choose, name one \"words\"", names.join(" or ")));
    }
    lists.iter().for_each(|(_, list)| gather_value(list, gathered));
}

/// The member that is called `words`, or the like.
fn named_list(members: &Map<String, Value>) -> Option<&Value> {
    let lists = members.iter().filter(|(_, value)| is_group(value));
    let ranked = lists.filter_map(|(key, list)| Some((table::rank(key)?, list)));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, list)| list)
}

fn is_group(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn row(cells: impl IntoIterator<Item = String>) -> Row {
    Row { cells: cells.into_iter().collect(), line: None }
}
