//! `changes.ron`: single values to set, and lists to add to, by paths like `fighters.heron.health`.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use paperwick_api::source::SourceFile;
use paperwick_base::sheet::{Edit, Sheet, Written};
use paperwick_base::text::nearest;
use paperwick_ron::{Document, Kind, Value, quote, word_length};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Setting;
use crate::layers::{Stack, stem};

pub const CHANGES: &str = "changes.ron";

/// A path is a file or a folder, and then names, fields, and places in a list from 0, with dots between. Its
/// last field may be one that the file leaves out.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Changes {
    /// Single values, by path.
    set: BTreeMap<String, IgnoredAny>,
    /// Entries to add to lists, by path.
    append: BTreeMap<String, Vec<IgnoredAny>>,
}

/// Where a path leads.
struct Target {
    file: String,
    document: Rc<Document>,
    /// Of the value, or with a `lead`, of the group that lacks it.
    index: usize,
    lead: Option<String>,
}

/// What is written at `path`, unless that is left to its default.
pub fn value_at(files: &[SourceFile], path: &str) -> Result<Option<String>> {
    let Target { document, index, lead, .. } = Stack::over(files).target(path)?;
    Ok(lead.is_none().then(|| document.value(index).source().to_owned()))
}

fn putting(old: Value, lead: Option<String>, new: Sheet) -> Edit {
    match lead {
        Some(lead) => Edit::adding(old, &lead, [new]),
        None => Edit::replacing(old, new),
    }
}

impl Stack {
    pub(crate) fn change(&mut self, written: &Arc<Written>) -> Result<()> {
        let document = written.parse_as::<Changes>().map_err(crate::listed)?;
        for (field, appends) in [("set", false), ("append", true)] {
            for change in document.find(&[field]).into_iter().flat_map(Value::children) {
                self.apply(change, appends, written)
                    .map_err(|cause| written.problem(change.entry_span().start, cause.to_string()))?;
            }
        }
        Ok(())
    }

    pub(crate) fn set(&mut self, setting: &Setting) -> Result<()> {
        let file = format!("--set {}", setting.path);
        let Target { file: target, document, index, lead } =
            self.target(&setting.path).context(file.clone())?;
        let old = document.value(index);
        let text = setting.spelt_like(lead.is_none().then_some(old));
        let written = Arc::new(Written { file, is_a_mods: true, text });
        let value = Sheet::of_part(
            &written,
            written.parse_as::<IgnoredAny>().map_err(crate::listed)?.root().entry_span(),
        );
        self.edit(&target, vec![putting(old, lead, value)])
    }

    fn apply(&mut self, change: Value, appends: bool, written: &Arc<Written>) -> Result<()> {
        let path = change.key();
        let Target { file, document, index, lead } = self.target(&path)?;
        let value = document.value(index);
        if !appends || lead.is_some() {
            self.claim(&path);
            return self.edit(&file, vec![putting(value, lead, Sheet::of_part(written, change.span()))]);
        }
        ensure!(value.kind() == Kind::List, "{path} is not a list");
        self.claim_share(&path);
        let items = change.children().map(|item| Sheet::of_part(written, item.entry_span()));
        self.edit(&file, vec![Edit::adding(value, "", items)])
    }

    fn target(&mut self, path: &str) -> Result<Target> {
        let keys: Vec<&str> = path.split('.').collect();
        let (file, inner) = self.file_of(&keys)?;
        let document = self.document(&file)?;
        let (mut value, mut lead) = (document.root(), None);
        for (index, &key) in inner.iter().enumerate() {
            // A path need not mention the variant around a value.
            let group = if key == "0" { value } else { value.unwrapped() };
            let is_last = index + 1 == inner.len();
            (value, lead) = match (group.child(key), new_key(group, key).filter(|_| is_last)) {
                (Some(child), _) => (child, None),
                // Whether there is such a field is for the schema to say.
                (None, Some(lead)) => (group, Some(lead)),
                (None, None) => {
                    let outer = keys[..keys.len() - inner.len() + index].join(".");
                    return Err(lacks(&outer, key, group.children().map(|child| child.key().into_owned())));
                }
            };
        }
        Ok(Target { index: value.index(), file, document, lead })
    }

    /// The file that a path leads into, and the keys that are left.
    fn file_of<'a>(&mut self, keys: &'a [&'a str]) -> Result<(String, &'a [&'a str])> {
        for length in 1..=keys.len().min(2) {
            let file = format!("{}.ron", keys[..length].join("/"));
            // In a folder of maps, a name is an entry's before it is a file's.
            if length == 2
                && let Some((file, _)) =
                    self.maps_in(keys[0])?.into_iter().find(|(_, map)| map.find(&keys[1..2]).is_some())
            {
                return Ok((file, &keys[1..]));
            } else if self.has(&file) {
                return Ok((file, &keys[length..]));
            }
        }
        let prefix = format!("{}/", keys[0]);
        let mut names: Vec<String> =
            self.paths().filter_map(|path| Some(stem(path).strip_prefix(&prefix)?.to_owned())).collect();
        if names.is_empty() {
            let tops = self.paths().filter_map(|path| stem(path).split('/').next()).map(str::to_owned);
            return Err(lacks("the content", keys[0], tops));
        }
        let Some(name) = keys.get(1) else {
            bail!("{0} is a folder; name something in it, as in {0}.NAME", keys[0])
        };
        for (_, map) in self.maps_in(keys[0])? {
            names.extend(map.root().children().map(|entry| entry.key().into_owned()));
        }
        Err(lacks(keys[0], name, names.into_iter()))
    }
}

/// How `key` is written before a value that is new to `group`, if it can have one.
fn new_key(group: Value, key: &str) -> Option<String> {
    let is_word = !key.starts_with(|first: char| first.is_ascii_digit())
        && !key.is_empty()
        && word_length(key) == key.len();
    let first = group.children().next();
    let is_quoted = |entry: Value| entry.key_span().is_some_and(|span| span.len() != entry.key().len());
    match group.kind() {
        Kind::Map if first.is_none_or(is_quoted) => Some(format!("{}: ", quote(key))),
        Kind::Tuple if first.is_some() => None,
        Kind::Map | Kind::Struct | Kind::Tuple if is_word => Some(format!("{key}: ")),
        _ => None,
    }
}

fn lacks(outer: &str, key: &str, names: impl Iterator<Item = String>) -> anyhow::Error {
    let names: Vec<String> = names.collect();
    let hint =
        nearest(key, names.iter().map(String::as_str)).map(|near| format!("; did you mean \"{near}\"?"));
    anyhow!("{outer} has no \"{key}\"{}", hint.unwrap_or_default())
}
