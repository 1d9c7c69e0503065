//! Edits. Each replaces one stretch of the text and parses it again, and one that fails changes nothing.

use std::ops::Range;

use crate::encoding::Encoding;
use crate::parse::{LINE_ENDS, line_end, line_start, word_length};
use crate::{Document, Error, Kind, Value};

impl Document {
    /// Writes `source`, which must be one RON value, at `path`. A field that is not there is added.
    pub fn set(&mut self, path: &[impl AsRef<str>], source: &str) -> Result<(), Error> {
        let source = source.trim();
        if lone(source)?.nodes[0].entry != (0..source.len()) {
            return Err(Error("a value cannot begin or end with a comment".into()));
        }
        let (span, text) = match (self.find(path), path) {
            (Some(value), _) => (value.span(), source.to_owned()),
            (None, [outer @ .., field]) => {
                let parent = self.find(outer).ok_or_else(|| missing(outer))?;
                let (at, text) = addition(parent, field.as_ref(), source).ok_or_else(|| missing(path))?;
                (at..at, text)
            }
            (None, []) => return Err(missing(path)),
        };
        self.splice(span, &text)
    }

    /// As [`Self::set`], but numbers that are right already keep their spelling, and a tuple its layout.
    pub fn merge(&mut self, path: &[impl AsRef<str>], source: &str) -> Result<(), Error> {
        let new = lone(source)?;
        let (Some(old), new) = (self.find(path), new.root()) else { return self.set(path, source) };
        let is_tuple_like = |value: Value| {
            value.kind() == Kind::Tuple
                && (value.variant(), value.children().count()) == (old.variant(), old.children().count())
        };
        if is_tuple_like(old) && is_tuple_like(new) {
            let (mut merged, outer) = (self.clone(), old.path());
            for item in new.children() {
                merged.merge(&[&outer[..], &[item.key().into_owned()]].concat(), item.source())?;
            }
            *self = merged;
        } else if old.number().is_none() || old.number() != new.number() {
            self.set(path, source)?;
        }
        Ok(())
    }

    /// Takes out an entry. For a field that `set` added, that gives back the bytes from before.
    pub fn remove(&mut self, path: &[impl AsRef<str>]) -> Result<(), Error> {
        let span = self.find(path).and_then(removal).ok_or_else(|| missing(path))?;
        self.splice(span, "")
    }

    fn splice(&mut self, span: Range<usize>, with: &str) -> Result<(), Error> {
        let text = [&self.text[..span.start], with, &self.text[span.end..]].concat();
        *self = Self::of_text(self.encoding, text)?;
        Ok(())
    }
}

fn lone(source: &str) -> Result<Document, Error> {
    Document::of_text(Encoding::default(), source.to_owned())
}

fn missing(path: &[impl AsRef<str>]) -> Error {
    Error(format!("there is no {}", path.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(".")))
}

/// The blanks from the start of a line up to `offset`, if there is nothing else.
fn indent(text: &str, offset: usize) -> Option<&str> {
    Some(&text[line_start(text, offset)..offset]).filter(|before| before.trim().is_empty())
}

/// What to insert where, to give `parent` one more field in the style of those that it has.
fn addition(parent: Value, field: &str, source: &str) -> Option<(usize, String)> {
    let is_name =
        !field.starts_with(|first: char| first.is_ascii_digit()) && word_length(field) == field.len();
    let (text, closing) = (&parent.document.text, parent.span().end - 1);
    let field = &*if parent.kind() == Kind::Map { crate::quote(field) } else { field.to_owned() };
    let last = match (parent.kind(), parent.children().last()) {
        (Kind::Map, Some(last)) => last.node(),
        (Kind::Map, None) if let Some(outer) = indent(text, closing) => {
            return Some((line_start(text, closing), format!("{outer}    {field}: {source},\n")));
        }
        (Kind::Map, None) => {
            let outer = &text[line_start(text, closing)..closing];
            let outer = &outer[..outer.len() - outer.trim_start().len()];
            return Some((closing, format!("\n{outer}    {field}: {source},\n{outer}")));
        }
        _ if !is_name || field.is_empty() => return None,
        (Kind::Tuple, None) => return Some((closing, format!("{field}: {source}"))),
        (Kind::Struct, Some(last)) => last.node(),
        _ => return None,
    };
    let has_own_lines = last.comma.is_some() && indent(text, closing).is_some();
    match parent.children().filter_map(|child| indent(text, child.node().entry.start)).last() {
        Some(indent) if has_own_lines => {
            let line = line_start(text, closing);
            let ending = if text[..line].ends_with("\r\n") { "\r\n" } else { &text[line - 1..line] };
            Some((line, format!("{indent}{field}: {source},{ending}")))
        }
        _ => Some((last.entry.end, format!(", {field}: {source}"))),
    }
}

fn removal(value: Value) -> Option<Range<usize>> {
    let (text, node) = (&value.document.text, value.node());
    let through_comma = value.span_with_comma();
    let end = line_end(text, through_comma.end);
    let ends_line = text[through_comma.end..end].trim().is_empty() && text[end..].starts_with(LINE_ENDS);
    let previous = value.parent()?.children().take_while(|child| child.index < value.index).last();
    let previous_end = previous.map(|previous| previous.node().entry.end);
    Some(match previous_end.filter(|&end| text[end..node.entry.start].trim_end_matches(' ') == ",") {
        Some(previous_end) => previous_end..node.entry.end,
        None if node.comma.is_some() && ends_line && indent(text, node.entry.start).is_some() => {
            line_start(text, node.entry.start)..end + if text[end..].starts_with("\r\n") { 2 } else { 1 }
        }
        None => through_comma,
    })
}
