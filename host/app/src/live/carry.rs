//! Carries a state over to code whose fields may differ, and says what that cost.

use std::collections::BTreeSet;

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::outline;
use serde_json::Value;

/// More fields than this with a new type are another state altogether.
const MOST_MISFITS: usize = 32;

/// Gives a notice, if any field was dropped or took its default.
pub fn over(from: &mut dyn Logic, to: &mut dyn Logic) -> Result<Option<String>, Failure> {
    match from.hand_over()? {
        Some(ticket) if to.take_over(ticket)? => Ok(None),
        _ => restore(&from.save()?, to),
    }
}

/// The same from a save.
pub fn restore(saved: &[u8], to: &mut dyn Logic) -> Result<Option<String>, Failure> {
    let retyped = fit(saved, |saved| to.restore(saved))?;
    let restored = to.save()?;
    if restored == saved {
        return Ok(None);
    }
    let [before, after] = [parse(saved)?, parse(&restored)?];
    let kinds = [
        ("Dropped", only_in(&before, &after)),
        ("New, and at its default", only_in(&after, &before)),
        ("Of another type, and at its default", retyped),
    ];
    let lines = kinds.iter().filter(|(_, paths)| !paths.is_empty());
    let lines =
        lines.map(|(how, paths)| format!("\n{how}: {}", Vec::from_iter(paths.iter().cloned()).join(", ")));
    Ok(Some(lines.collect::<String>())
        .filter(|lines| !lines.is_empty())
        .map(|lines| format!("The state's fields have changed.{lines}")))
}

/// Gives `saved` to `read`, leaving out each field that it cannot take. Gives the paths of those.
pub fn fit(
    saved: &[u8],
    mut read: impl FnMut(&[u8]) -> Result<(), Failure>,
) -> Result<BTreeSet<String>, Failure> {
    let mut left_out = BTreeSet::new();
    let first = match read(saved) {
        Err(misfit @ Failure::Misfit { .. }) => misfit,
        other => return other.map(|()| left_out),
    };
    let mut state = parse(saved)?;
    for _ in 0..MOST_MISFITS {
        // With a value to each line, a misfit's line names its field.
        let text = format!("{state:#}");
        let line = match read(text.as_bytes()) {
            Err(Failure::Misfit { line, .. }) => line,
            other => return other.map(|()| left_out),
        };
        let mut path = outline::path_to(&text, line.saturating_sub(1));
        // An item or a variant cannot be left out, so the field that holds it is.
        while path.pop_if(|key| !key.starts_with(char::is_lowercase)).is_some() {}
        let is_index = |key: &String| key.parse::<usize>().is_ok();
        path.iter_mut().filter(|key| is_index(key)).for_each(|index| *index = "*".into());
        remove(&mut state, &path);
        if !left_out.insert(path.join(".")) {
            break;
        }
    }
    Err(first)
}

fn parse(saved: &[u8]) -> Result<Value, Failure> {
    serde_json::from_slice(saved).map_err(|error| Failure::Refused(error.to_string()))
}

fn remove(value: &mut Value, path: &[String]) {
    match (value, path) {
        (Value::Object(fields), [last]) => drop(fields.remove(last)),
        (Value::Object(fields), [key, rest @ ..]) => {
            fields.get_mut(key).into_iter().for_each(|it| remove(it, rest))
        }
        (Value::Array(items), [_, rest @ ..]) => items.iter_mut().for_each(|item| remove(item, rest)),
        _ => {}
    }
}

/// The paths of the fields that `one` has and `other` lacks, with `*` for an index.
fn only_in(one: &Value, other: &Value) -> BTreeSet<String> {
    let under =
        |key: &str, paths: BTreeSet<String>| paths.into_iter().map(|path| format!("{key}.{path}")).collect();
    match (one, other) {
        (Value::Object(fields), Value::Object(others)) => {
            let paths = |(key, value): (&String, _)| match others.get(key) {
                Some(other) => under(key, only_in(value, other)),
                // Another variant is another value, and no change to the fields.
                None => Vec::from_iter(key.starts_with(char::is_lowercase).then(|| key.clone())),
            };
            fields.iter().flat_map(paths).collect()
        }
        (Value::Array(items), Value::Array(others)) => {
            items.iter().zip(others).flat_map(|(item, other)| under("*", only_in(item, other))).collect()
        }
        _ => BTreeSet::new(),
    }
}
