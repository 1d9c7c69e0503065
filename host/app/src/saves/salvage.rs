//! Reads a save value by value, so that one bad value costs only itself.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::document::value_of;

/// The default with every usable value of `given` laid over it. Each of the others adds a fault.
///
/// A bad entry of a map is also taken out of `given`, as no good value will be written over it.
pub fn salvage<T: Default + Serialize + DeserializeOwned>(given: &mut Value, faults: &mut Vec<String>) -> T {
    let mut salvage = Salvage {
        accepted: value_of(&T::default()),
        check: |value| T::deserialize(value).map(drop).map_err(|error| error.to_string()),
        faults,
    };
    // Checking value by value takes time that grows with the square of the file, so a sound one skips it.
    let mut whole = salvage.accepted.clone();
    lay_over(&mut whole, given);
    T::deserialize(&whole).unwrap_or_else(|_| {
        salvage.take("", "", given);
        T::deserialize(&salvage.accepted).unwrap_or_default()
    })
}

fn lay_over(under: &mut Value, over: &Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            over.iter().for_each(|(key, value)| lay_over(under.entry(key).or_insert(Value::Null), value));
        }
        (under, _) => *under = over.clone(),
    }
}

struct Salvage<'a> {
    /// Always passes `check`.
    accepted: Value,
    check: fn(&Value) -> Result<(), String>,
    faults: &'a mut Vec<String>,
}

impl Salvage<'_> {
    /// `pointer` leads to a value that is already accepted, and `name` is that place as a person says it.
    fn take(&mut self, pointer: &str, name: &str, given: &mut Value) {
        let current = self.at(pointer).clone();
        if let (Value::Object(_), Value::Object(fields)) = (&current, &mut *given) {
            return fields.retain(|key, value| self.take_field(pointer, name, key, value));
        }
        let Err(cause) = self.take_new(pointer, name, given, |place, value| *place = value, pointer) else {
            return;
        };
        let instead = if current.is_object() || current.is_array() {
            "the default".into()
        } else {
            current.to_string()
        };
        self.faults.push(format!("{name} cannot be {} ({}); using {instead}", brief(given), plain(&cause)));
    }

    /// Says whether the field should stay in the file.
    fn take_field(&mut self, object: &str, name: &str, key: &str, given: &mut Value) -> bool {
        let name = if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") };
        let pointer = format!("{object}/{}", key.replace('~', "~0").replace('/', "~1"));
        if self.at(object).get(key).is_some() {
            self.take(&pointer, &name, given);
        } else if let Err(cause) =
            self.take_new(object, &name, given, |place, value| place[key] = value, &pointer)
        {
            // A key that is itself unknown, such as a later version's action, is no fault and stays in the file.
            if !cause.starts_with(&format!("unknown variant `{key}`")) {
                self.faults.push(format!(
                    "{name} cannot be {} ({}); ignoring it",
                    brief(given),
                    plain(&cause)
                ));
                return false;
            }
        }
        true
    }

    fn take_item(&mut self, list: &str, name: &str, given: &mut Value) {
        let pointer = format!("{list}/{}", self.at(list).as_array().map_or(0, Vec::len));
        let push = |place: &mut Value, item| place.as_array_mut().expect("this is a list").push(item);
        if let Err(cause) = self.take_new(list, name, given, push, &pointer) {
            self.faults.push(format!(
                "{name} cannot be {} ({}); leaving it out",
                brief(given),
                plain(&cause)
            ));
        }
    }

    /// Has `put` add the value to `parent`, where it lands at `pointer`: whole if it can be, or else piece by piece.
    fn take_new(
        &mut self,
        parent: &str,
        name: &str,
        given: &mut Value,
        put: impl Fn(&mut Value, Value),
        pointer: &str,
    ) -> Result<(), String> {
        let Err(cause) = self.attempt(parent, |place| put(place, with_whole_numbers(given))) else {
            return Ok(());
        };
        let plainer = match given {
            Value::Object(_) => Value::Object(Map::new()),
            Value::Array(_) => Value::Array(Vec::new()),
            // "Hard" can only mean "hard".
            Value::String(text) => text.trim().to_lowercase().into(),
            _ => return Err(cause),
        };
        self.attempt(parent, |place| put(place, plainer)).map_err(|_| cause)?;
        match given {
            Value::Object(_) => self.take(pointer, name, given),
            Value::Array(items) => {
                for (item, number) in items.iter_mut().zip(1..) {
                    self.take_item(pointer, &format!("{name} {number}"), item);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps the edit only if the whole still reads.
    fn attempt(&mut self, pointer: &str, edit: impl FnOnce(&mut Value)) -> Result<(), String> {
        let before = self.at(pointer).clone();
        edit(self.at(pointer));
        (self.check)(&self.accepted).inspect_err(|_| *self.at(pointer) = before)
    }

    fn at(&mut self, pointer: &str) -> &mut Value {
        self.accepted.pointer_mut(pointer).expect("pointers are made only to accepted values")
    }
}

/// JSON has one kind of number, so `5.0` must do for `5`.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| (key.clone(), with_whole_numbers(value))).collect()
        }
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&number| (number as u64) as f64 == number);
            whole.map_or_else(|| value.clone(), |whole| Value::from(whole as u64))
        }
        _ => value.clone(),
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(40).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Serde's cause, less the part that repeats the value, and with no Rust in it.
fn plain(cause: &str) -> String {
    let Some((_, expected)) = cause.rsplit_once(", expected ") else { return cause.to_owned() };
    let expected = match expected {
        "f32" => "a number",
        "u32" | "u64" => "a whole number, 0 or more",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "a map" => "an object",
        other if other.starts_with("struct ") => "an object",
        "string or map" => "a name in quotes",
        other => other,
    };
    format!("it must be {}", expected.replace('`', "\""))
}
