//! Reports faults in values that have been parsed.

use std::fmt;

use super::Loader;
use crate::text;

/// Reports faults in the values of one file or one entry.
pub struct Checker<'a> {
    pub(super) loader: &'a mut Loader,
    pub(super) file: &'a str,
    pub(super) entry: Option<&'a str>,
}

impl Checker<'_> {
    /// Unless `holds`, reports `cause` at `field`, a path like `"hit.damage"`.
    pub fn require(&mut self, holds: bool, field: &str, cause: impl fmt::Display) {
        if !holds {
            let keys: Vec<&str> = self.entry.into_iter().chain(field.split('.')).collect();
            self.loader.report(self.file, &keys, cause.to_string());
        }
    }

    /// Reports `cause` at a whole path, with places in lists: `"rules.2.on"`.
    pub fn report_at(&mut self, path: &str, cause: impl Into<String>) {
        if self.loader.problems.len() < text::MOST_PROBLEMS {
            let (keys, text) =
                (Vec::from_iter(self.entry.into_iter().chain(path.split('.'))), self.loader.text(self.file));
            let problem = text::problem_at(self.file, text, text::locate_exactly(text, &keys), cause);
            self.loader.report_at(problem);
        }
    }

    /// For a list that is looked up by key, in which only one of two alike would count.
    pub fn once_each<K: PartialEq>(&mut self, field: &str, keys: impl Iterator<Item = K>, what: &str) {
        let keys: Vec<K> = keys.collect();
        let repeat = (0..keys.len()).find(|&index| keys[..index].contains(&keys[index]));
        if let Some(index) = repeat {
            self.require(
                false,
                field,
                format_args!("entry {} has the same {what} as an earlier one", index + 1),
            );
        }
    }

    pub fn positive(&mut self, field: &str, value: f32) {
        self.require(value > 0.0, field, format_args!("{field} must be more than 0, but is {value}"));
    }

    pub fn not_negative(&mut self, field: &str, value: f32) {
        self.require(value >= 0.0, field, format_args!("{field} cannot be negative, but is {value}"));
    }

    pub fn within(&mut self, field: &str, value: f32, low: f32, high: f32) {
        let holds = (low..=high).contains(&value);
        self.require(holds, field, format_args!("{field} must be from {low} to {high}, but is {value}"));
    }
}
