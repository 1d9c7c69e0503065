//! A save file's JSON, whole: the fields that this build knows and those that it does not.

use std::fmt::Write;

use paperwick_content::text;
use serde::Serialize;
use serde_json::{Map, Value};

/// The version of all four formats. Adding a field does not raise it; changing what one means does.
pub const VERSION: u64 = 1;
const MERGED: &str = "merged";

#[derive(Clone)]
pub struct Document {
    version: f64,
    /// The ids of the waiting changes that it already holds.
    pub merged: Vec<String>,
    /// An object, less those two.
    fields: Value,
}

/// Why nothing in a file can be used.
pub struct Unreadable(pub String);

impl Default for Document {
    fn default() -> Self {
        Self { version: VERSION as f64, merged: Vec::new(), fields: Value::Object(Map::new()) }
    }
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        if bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
            return Err(Unreadable(
                if bytes.contains(&0) { "it holds only zeros" } else { "it is empty" }.into(),
            ));
        }
        let text = text::decode("", bytes)
            .map_err(|problem| Unreadable(format!("at line {}, {}", problem.line, problem.cause)))?;
        let value = serde_json::from_str(&text).map_err(|error| {
            Unreadable(if error.is_eof() {
                format!("it is cut short at line {}", error.line())
            } else {
                error.to_string()
            })
        })?;
        let Value::Object(mut fields) = value else {
            return Err(Unreadable("it is not a JSON object".into()));
        };
        let version = match fields.remove("version") {
            None => VERSION as f64,
            Some(given) => given
                .as_f64()
                .or_else(|| given.as_str()?.trim().parse().ok())
                .ok_or_else(|| Unreadable(format!("its version, {given}, is not a number")))?,
        };
        let merged =
            fields.remove(MERGED).and_then(|ids| serde_json::from_value(ids).ok()).unwrap_or_default();
        Ok(Self { version, merged, fields: Value::Object(fields) })
    }

    pub fn fields(&mut self) -> &mut Value {
        &mut self.fields
    }

    pub fn newer_version(&self) -> Option<f64> {
        Some(self.version).filter(|&version| version > VERSION as f64)
    }

    /// Makes the changes that lead from `before` to `after`, and no others.
    pub fn apply(&mut self, before: &Value, after: &Value) {
        apply(&mut self.fields, before, after);
    }

    /// With the version first, and each item of a list on one line.
    pub fn to_text(&self) -> String {
        let version = ("version".to_owned(), Value::from(VERSION));
        let fields = self.fields.as_object().into_iter().flatten();
        let merged = (MERGED.to_owned(), Value::from(self.merged.clone()));
        let last = (!self.merged.is_empty()).then_some((&merged.0, &merged.1));
        let mut text = String::new();
        print_object([(&version.0, &version.1)].into_iter().chain(fields).chain(last), "", &mut text);
        text + "\n"
    }
}

/// Goes by way of text, so that an `f32` of 0.8 is not widened to 0.800000011920929.
pub fn value_of(part: &impl Serialize) -> Value {
    let text = serde_json::to_string(part).expect("a profile has only text keys");
    serde_json::from_str(&text).expect("this was just written as JSON")
}

fn apply(stored: &mut Value, before: &Value, after: &Value) {
    match (stored, after) {
        (Value::Object(stored), Value::Object(after)) => {
            stored.retain(|key, _| after.contains_key(key) || before.get(key).is_none());
            for (key, value) in after {
                let stored = stored.entry(key).or_insert_with(|| value.clone());
                if before.get(key) != Some(value) {
                    apply(stored, &before[key], value);
                }
            }
        }
        // Items move up and down a list, and their unknown fields must move with them.
        (Value::Array(stored), Value::Array(after)) => {
            let mut old = std::mem::take(stored);
            stored.extend(after.iter().map(|item| {
                old.iter()
                    .position(|old| holds(old, item))
                    .map_or_else(|| item.clone(), |index| old.remove(index))
            }));
        }
        (stored, _) => *stored = after.clone(),
    }
}

/// Whether `whole` says all that `part` says.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => {
            // A flag that an item leaves out is off.
            let agrees = |(key, value): (&String, &Value)| {
                holds(&whole[key], value) || whole[key].is_null() && value == false
            };
            whole.is_object() && fields.iter().all(agrees)
        }
        Value::Number(number) => whole.as_f64() == number.as_f64(),
        _ => whole == part,
    }
}

fn print_object<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>, indent: &str, text: &mut String) {
    let inner = format!("{indent}  ");
    for (index, (key, value)) in fields.enumerate() {
        let _ =
            write!(text, "{}\n{inner}{}: ", if index == 0 { '{' } else { ',' }, Value::from(key.as_str()));
        match value {
            Value::Object(fields) if !fields.is_empty() => print_object(fields.iter(), &inner, text),
            Value::Array(items) if items.iter().any(Value::is_object) => {
                let lines: Vec<String> = items.iter().map(|item| format!("{inner}  {item}")).collect();
                let _ = write!(text, "[\n{}\n{inner}]", lines.join(",\n"));
            }
            _ => *text += &value.to_string(),
        }
    }
    let _ = write!(text, "\n{indent}}}");
}
