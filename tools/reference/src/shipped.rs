//! What the comments in the game's own RON say of each field.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use paperwick_ron::{Document, Kind, Value};

use crate::markdown::{choices, sentence};
use crate::schema::{Body, Field, Shape};
use crate::source::Source;

#[derive(Default)]
pub struct Comments {
    /// By type, variant (empty for a struct) and field. The first that is found is kept.
    fields: BTreeMap<(usize, String, String), String>,
    /// Kept, as a walk meets each type thousands of times.
    bodies: BTreeMap<usize, Rc<Body>>,
}

/// A walk down one file and its type together.
struct Walk<'a> {
    comments: &'a mut Comments,
    source: &'a Source,
    /// Named beside a comment if it is one of a folder, as the comment may be about that entry alone.
    one_of_many: Option<&'a str>,
}

impl Comments {
    pub fn of(&self, owner: usize, variant: &str, field: &str) -> Option<&String> {
        self.fields.get(&(owner, variant.to_owned(), field.to_owned()))
    }

    /// Takes in one file, and gives the comment at its head.
    pub fn read(
        &mut self,
        data: &Path,
        file: &str,
        root: &str,
        shape: &Shape,
        source: &Source,
    ) -> Result<String> {
        let document = Document::parse(&fs::read(data.join(file))?).with_context(|| file.to_owned())?;
        let one_of_many = file.strip_prefix(root).filter(|name| !name.is_empty());
        Walk { comments: self, source, one_of_many }.value(document.root(), shape);
        Ok(sentences(&document.root().comment(), |sentence| !sentence.contains("docs/")))
    }
}

impl Walk<'_> {
    fn value(&mut self, value: Value, shape: &Shape) {
        match shape {
            Shape::Plain(_) => {}
            Shape::Optional(inner) => self.value(value, inner),
            Shape::List(inner, _) | Shape::Map(_, inner) => {
                value.children().for_each(|child| self.value(child, inner));
            }
            Shape::Tuple(parts) => {
                value.children().zip(parts).for_each(|(child, part)| self.value(child, part))
            }
            Shape::Named(index, _) => match &*self.body(*index) {
                Body::Opaque => {}
                Body::Same(inner) => self.value(value, inner),
                Body::Struct(fields) => self.fields(value, *index, "", fields),
                Body::Enum(variants) => {
                    if let Some(variant) =
                        variants.iter().find(|it| Some(it.name.as_str()) == value.variant())
                    {
                        self.fields(value, *index, &variant.name, &variant.fields);
                    }
                }
            },
        }
    }

    fn body(&mut self, index: usize) -> Rc<Body> {
        self.comments.bodies.entry(index).or_insert_with(|| Body::of(index, self.source).into()).clone()
    }

    fn fields(&mut self, value: Value, owner: usize, variant: &str, fields: &[Field]) {
        // RON lets a variant that holds one struct leave out that struct's brackets.
        if let [only] = fields
            && !only.is_named()
            && value.kind() == Kind::Struct
        {
            return self.value(value, &only.shape);
        }
        for field in fields {
            let Some(child) = value.child(&field.name) else { continue };
            let key = (owner, variant.to_owned(), field.name.clone());
            if !self.comments.fields.contains_key(&key)
                && let Some(comment) = self.comment_on(child)
            {
                self.comments.fields.insert(key, comment);
            }
            self.value(child, &field.shape);
        }
    }

    /// The comment beside it, or else what is said of it by name over something that it is in.
    fn comment_on(&self, value: Value) -> Option<String> {
        let beside = sentence(&value.comment());
        if !beside.is_empty() {
            // Nothing says which of several fields on a line its comment is about.
            let line = value.line();
            let fellows = value.parent()?.children().filter(|other| other.line() == line);
            let keys: Vec<_> = fellows.map(Value::key).collect();
            return Some(match (self.one_of_many, keys.len()) {
                (None, 1) => beside,
                (None, _) => format!("Beside {}: {beside}", choices(keys)),
                (Some(file), 1) => format!("In `{file}`: {beside}"),
                (Some(file), _) => format!("In `{file}`, beside {}: {beside}", choices(keys)),
            });
        }
        let name = format!("`{}`", value.key());
        let mut above = value.lineage().map(|outer| sentences(&outer.comment(), |it| it.contains(&name)));
        above.find(|text| !text.is_empty())
    }
}

fn sentences(text: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    text.split_inclusive(". ").filter(|sentence| is_wanted(sentence)).collect::<String>().trim().to_owned()
}
