//! What a value may be, learnt from the others of its kind: the same field of any entry in the same folder.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use paperwick_ron::{Kind, Value};

use super::editor::Sheet;

/// What has been seen in one role.
#[derive(Default)]
pub struct Hint {
    has_fractions: bool,
    /// Words or strings, as RON.
    pub choices: BTreeSet<String>,
    /// Of a struct: each field, and its first value.
    pub fields: BTreeMap<String, String>,
    has_prose: bool,
}

impl Hint {
    /// How many decimal places a drag gives `value`. One that is written whole stays so, unless it is a
    /// small number among fractions, as a share of 1 is.
    pub fn places(&self, value: Value) -> usize {
        let size = value.number().unwrap_or(0.0).abs();
        match value.places() {
            0 if !self.has_fractions || size > 4.0 => 0,
            places if size >= 10.0 => places,
            places => places.max(2),
        }
    }

    pub fn offers_choices(&self) -> bool {
        !self.has_prose && self.choices.len() > 1
    }
}

/// By folder, and then by role. A folder is read when it is first looked at.
#[derive(Default)]
pub struct Hints(HashMap<String, HashMap<String, Hint>>);

impl Hints {
    pub fn of(&mut self, sheets: &[Sheet], file: &str, value: Value) -> &Hint {
        let roles = self.0.entry(family(file).to_owned()).or_insert_with(|| learn(sheets, family(file)));
        let mut steps: Vec<String> = value.lineage().map(step).collect();
        steps.reverse();
        roles.entry(steps.concat()).or_default()
    }
}

/// Its folder, or itself if it has none.
fn family(file: &str) -> &str {
    file.split_once('/').map_or(file, |(folder, _)| folder)
}

/// The last part of a value's role. The items of a list or a map all have the same.
fn step(value: Value) -> String {
    match value.parent() {
        Some(parent) if matches!(parent.kind(), Kind::Struct | Kind::Tuple) => {
            format!("{}.{}", parent.variant().unwrap_or_default(), value.key())
        }
        _ => "*".into(),
    }
}

/// The fields of `Panel(...)` are not those of `Flame(...)`, though the two stand in one list.
pub fn field_key(group: Value, field: &str) -> String {
    format!("{}.{field}", group.variant().unwrap_or_default())
}

fn learn(sheets: &[Sheet], folder: &str) -> HashMap<String, Hint> {
    let mut hints: HashMap<String, Hint> = HashMap::new();
    let kin = sheets.iter().filter(|sheet| family(&sheet.file.path) == folder);
    for document in kin.filter_map(|sheet| sheet.document.as_ref().ok()) {
        let mut roles: Vec<String> = Vec::new();
        for value in document.values() {
            let role = value.parent().map_or("", |parent| &roles[parent.index()]).to_owned() + &step(value);
            let hint = hints.entry(role.clone()).or_default();
            match value.kind() {
                Kind::Number => hint.has_fractions |= value.places() > 0,
                Kind::Name | Kind::Text => {
                    hint.has_prose |= value.source().contains(' ');
                    hint.choices.insert(value.source().to_owned());
                }
                Kind::Struct => {
                    for field in value.children() {
                        let key = field_key(value, &field.key());
                        hint.fields.entry(key).or_insert_with(|| field.source().to_owned());
                    }
                }
                _ => {}
            }
            roles.push(role);
        }
    }
    let names = names(sheets);
    for (role, hint) in hints.iter_mut().filter(|(_, hint)| !hint.choices.is_empty() && !hint.has_prose) {
        // Strings that are all names in one folder refer to it. `clip` and `cue` could be in more than one.
        let field = role.rsplit(['.', '_']).next().unwrap_or_default().trim_end_matches('*');
        let fitting = names.iter().filter(|(_, names)| hint.choices.is_subset(names));
        if let Some((_, names)) =
            fitting.min_by_key(|&(&other, _)| (!other.starts_with(field), other != folder))
        {
            hint.choices.clone_from(names);
        }
    }
    hints
}

/// What each folder defines, as RON strings.
fn names(sheets: &[Sheet]) -> BTreeMap<&str, BTreeSet<String>> {
    let mut names: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for sheet in sheets {
        let (Some((folder, file)), Ok(document)) = (sheet.file.path.split_once('/'), &sheet.document) else {
            continue;
        };
        let names = names.entry(folder).or_default();
        if document.root().kind() == Kind::Map {
            names.extend(document.root().children().map(|entry| paperwick_ron::quote(&entry.key())));
        } else {
            names.insert(paperwick_ron::quote(file.trim_end_matches(".ron")));
        }
    }
    names
}
