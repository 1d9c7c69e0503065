//! Rewrites one file, a template at a time.

use std::sync::Arc;

use paperwick_api::source::Problem;
use paperwick_ron::{Document, Kind, Value};

use super::arguments::{Arguments, Placed};
use super::{Library, Template};
use crate::sheet::{Edit, Sheet, Written};
use crate::text::nearest;

/// Templates that write one another's uses could otherwise double a file with each.
const MOST_BYTES: usize = 4 << 20;

#[derive(Debug, Default)]
pub struct Expansion {
    /// The file as it is to be parsed.
    pub sheet: Sheet,
    /// Each a folder, a name, and a map with that one entry.
    pub gifts: Vec<(String, String, Sheet)>,
}

/// `None` if the file uses no template, or is too broken to tell. `text_of` gives any file as it was written.
pub fn expand<'a>(
    path: &str,
    libraries: &[Arc<Library>],
    text_of: &dyn Fn(&str) -> Option<&'a str>,
) -> Result<Option<Expansion>, Vec<Problem>> {
    let open = |path: &str| {
        let text = text_of(path)?;
        let (document, fault) = Document::up_to_a_fault(text);
        let written = Written { file: path.into(), is_a_mods: false, text: text.into() };
        Some((Sheet::of(&Arc::new(written)), document, fault.is_none()))
    };
    let Some((sheet, mut document, is_whole)) = open(path) else { return Ok(None) };
    if !is_whole {
        // The schema words the fault better, unless it would first trip on a template.
        let is_used = |template: &Template| {
            let field = template.at.rsplit('.').next().unwrap_or_default();
            document.values().filter(|value| value.key_span().is_some()).any(|value| {
                value.key() == field && is_named(template, value)
                    || template.shared && template.takes.contains_key(&*value.key())
            })
        };
        let trips = libraries.iter().flat_map(|it| it.templates.values()).any(is_used);
        return if trips {
            crate::text::parse_ron::<serde::de::IgnoredAny>(path, &sheet.text).map(|_| None)
        } else {
            Ok(None)
        };
    }
    let (mut made, mut is_changed) = (Expansion { sheet, gifts: Vec::new() }, false);
    for library in libraries {
        for body in library.document.root().children() {
            let (template, mut edits) = (&library.templates[&*body.key()], Vec::new());
            for found in uses(template, path, &document).into_iter().filter(|it| is_named(template, it.value))
            {
                let site = Placed { value: found.value, sheet: &made.sheet };
                let read = template.reads.as_ref().and_then(|path| path.split_once('.'));
                let other = read.and_then(|(file, _)| open(&format!("{file}.ron")));
                if other.as_ref().is_some_and(|(.., is_whole)| !is_whole) {
                    // That file says why.
                    return Err(Vec::new());
                }
                let given = match read {
                    None => Some(Placed { value: found.value.unwrapped(), ..site }),
                    Some((_, inner)) => other
                        .as_ref()
                        .and_then(|(sheet, it, _)| Placed { value: it.root(), sheet }.get(inner)),
                };
                let lacks = || {
                    vec![
                        site.problem(format!("this needs {}", template.reads.as_deref().unwrap_or_default())),
                    ]
                };
                let body = Placed { value: body, sheet: &library.sheet };
                let arguments =
                    Arguments { template, given: given.ok_or_else(lacks)?, body, owner: &found.name };
                if template.shared && !arguments.are_all_there() {
                    continue;
                }
                Some(arguments.check()).filter(|it| !it.is_empty()).map_or(Ok(()), Err)?;
                apply(&arguments, &found, &mut edits, &mut made.gifts).map_err(|problem| vec![problem])?;
            }
            if !edits.is_empty() {
                made.sheet.edit(edits);
                let whole = Document::parse(made.sheet.text.as_bytes())
                    .ok()
                    .filter(|_| made.sheet.text.len() <= MOST_BYTES);
                let cause = || {
                    format!(
                        "this template makes of {path} what is not RON, or is over 4 MiB; it may not add what it stands for"
                    )
                };
                document = whole
                    .ok_or_else(|| vec![library.sheet.origin(body.entry_span().start).problem(cause())])?;
                is_changed = true;
            }
        }
    }
    match misspelt(path, libraries, &document) {
        Some((value, cause)) => Err(vec![made.sheet.origin(value.span().start).problem(cause)]),
        None => Ok((is_changed || !made.gifts.is_empty()).then_some(made)),
    }
}

struct Use<'a> {
    value: Value<'a>,
    /// The entry or the file that it is in, and the name of that.
    owner: Value<'a>,
    name: String,
}

/// Whatever is at a template's path.
fn uses<'a>(template: &Template, path: &str, document: &'a Document) -> Vec<Use<'a>> {
    let (mut keys, root) = (template.at.split('.'), document.root());
    let (folder, stem) =
        path.trim_end_matches(".ron").split_once('/').unwrap_or(("", path.trim_end_matches(".ron")));
    let fits = |wanted: &str, key: &str| wanted == "*" || wanted == key;
    let whole = |owner: Value<'a>, name: &str| Use { value: owner, owner, name: name.into() };
    let mut found = match (keys.next(), folder) {
        (Some(first), "") if first == stem => vec![whole(root, stem)],
        (Some(first), _) if first == folder => {
            let wanted = keys.next().unwrap_or("*");
            let mut all = match root.kind() {
                Kind::Map => root.children().map(|entry| whole(entry, &entry.key())).collect(),
                _ => vec![whole(root, stem)],
            };
            all.retain(|it| fits(wanted, &it.name));
            all
        }
        _ => Vec::new(),
    };
    for wanted in keys {
        let inside = |Use { value, owner, name }: Use<'a>| {
            let children = value.children().filter(move |child| fits(wanted, &child.key()));
            children.map(move |value| Use { value, owner, name: name.clone() })
        };
        found = found.into_iter().flat_map(inside).collect();
    }
    found.retain(|it| it.value.source() != "None");
    found
}

/// `Douse`, or with its bare word, `Cast(crease)`.
fn name_of(value: Value) -> String {
    match (value.variant(), value.children().next()) {
        (Some(variant), Some(word)) if value.kind() == Kind::Tuple && word.kind() == Kind::Name => {
            format!("{variant}({})", word.source())
        }
        (Some(variant), _) => variant.into(),
        (None, _) if value.kind() == Kind::Name => value.source().into(),
        (None, _) => String::new(),
    }
}

fn is_named(template: &Template, value: Value) -> bool {
    template.named.as_ref().is_none_or(|name| *name == name_of(value))
}

/// What is left where templates are written, and is nearly the name of one.
fn misspelt<'a>(
    path: &str,
    libraries: &[Arc<Library>],
    document: &'a Document,
) -> Option<(Value<'a>, String)> {
    libraries.iter().flat_map(|library| library.templates.values()).find_map(|template| {
        let name = template.named.as_deref()?;
        let found = uses(template, path, document).into_iter().map(|it| (it.value, name_of(it.value)));
        let (value, word) =
            found.into_iter().find(|(_, word)| nearest(word, [name].into_iter()).is_some())?;
        let cause = if word == name {
            format!("one template cannot write a use of another, here {name}")
        } else {
            format!("there is no template named {word}; did you mean {name}?")
        };
        Some((value, cause))
    })
}

fn apply(
    arguments: &Arguments,
    found: &Use,
    edits: &mut Vec<Edit>,
    gifts: &mut Vec<(String, String, Sheet)>,
) -> Result<(), Problem> {
    let (body, removal) =
        (arguments.body.value, |it: Value| Edit { span: it.span_with_comma(), with: Sheet::default() });
    if let Some(becomes) = body.child("becomes") {
        edits.push(Edit::replacing(found.value, arguments.fill(becomes, becomes.span())?));
    } else if arguments.template.shared {
        let taken = arguments.template.takes.keys().filter_map(|path| arguments.given.get(path));
        edits.extend(taken.map(|it| removal(it.value)));
    } else {
        edits.push(removal(found.value));
    }
    if let Some(adds) = body.child("adds") {
        merge(arguments, found.owner, adds, edits)?;
    }
    for folder in body.child("gives").into_iter().flat_map(Value::children) {
        for entry in folder.children() {
            let (filled, mut map) = (arguments.fill(entry, entry.entry_span())?, Sheet::default());
            map.write("{", filled.origin(0));
            map.copy(&filled, 0..filled.text.len());
            map.write("}", filled.origin(0));
            let name = filled.text.split('"').nth(1).unwrap_or_default();
            gifts.push((folder.key().into_owned(), name.to_owned(), map));
        }
    }
    Ok(())
}

fn merge(arguments: &Arguments, into: Value, adds: Value, edits: &mut Vec<Edit>) -> Result<(), Problem> {
    for field in adds.children() {
        match (into.child(&field.key()), field.kind()) {
            (Some(old), Kind::Struct) if old.is_group() => merge(arguments, old, field, edits)?,
            (Some(old), Kind::List) if old.kind() == Kind::List => {
                let items = field.children().map(|item| arguments.fill(item, item.span()));
                edits.push(Edit::adding(old, "", items.collect::<Result<Vec<_>, _>>()?));
            }
            (Some(old), _) => edits.push(Edit::replacing(old, arguments.fill(field, field.span())?)),
            // At the front, where no comma has to be looked for.
            (None, _) => {
                let mut with = arguments.fill(field, field.entry_span())?;
                with.write(",", with.origin(0));
                let at = into.span().start + into.source().find(['(', '{']).map_or(0, |bracket| bracket + 1);
                edits.push(Edit { span: at..at, with });
            }
        }
    }
    Ok(())
}
