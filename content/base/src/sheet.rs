//! A text made of stretches of other texts, which remembers where each came from.

use std::ops::Range;
use std::sync::Arc;

use paperwick_api::source::Problem;
use paperwick_ron::{Document, Value};
use serde::de::DeserializeOwned;

use crate::text;

/// A file as somebody wrote it.
#[derive(Debug, PartialEq)]
pub struct Written {
    /// A mod's is its whole path. The content's own is from its folder.
    pub file: String,
    pub is_a_mods: bool,
    pub text: String,
}

impl Written {
    /// Checks that it is a `T`, for the sake of the messages.
    pub fn parse_as<T: DeserializeOwned>(&self) -> Result<Document, Vec<Problem>> {
        text::parse_ron::<T>(&self.file, &self.text)?;
        Document::parse(self.text.as_bytes()).map_err(|error| vec![self.problem(0, error.to_string())])
    }

    /// Who is likelier to have made a mistake: a mod than the content, and that than a template.
    fn layer(&self) -> u8 {
        if self.is_a_mods { 2 } else { u8::from(!self.file.starts_with(crate::template::FOLDER)) }
    }

    pub fn problem(&self, offset: usize, cause: impl Into<String>) -> Problem {
        text::problem_at(&self.file, &self.text, self.text.floor_char_boundary(offset), cause)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub written: Arc<Written>,
    pub offset: usize,
}

impl Origin {
    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        self.written.problem(self.offset, cause)
    }
}

/// Puts another text in place of `span`.
pub struct Edit {
    pub span: Range<usize>,
    pub with: Sheet,
}

impl Edit {
    pub fn replacing(old: Value, with: Sheet) -> Self {
        Self { span: old.span(), with }
    }

    /// Adds entries to the end of a group. `key` goes before the first.
    pub fn adding(group: Value, key: &str, entries: impl IntoIterator<Item = Sheet>) -> Self {
        let last = group.children().last().map(|last| last.entry_span().end);
        let (at, mut with) = (last.unwrap_or(group.span().end - 1), Sheet::default());
        for (index, entry) in entries.into_iter().enumerate() {
            let comma = if index == 0 && last.is_none() { "" } else { ",\n" };
            with.write(&format!("{comma}{}", if index == 0 { key } else { "" }), entry.origin(0));
            with.copy(&entry, 0..entry.text.len());
        }
        Self { span: at..at, with }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub text: String,
    /// By where each begins in the text, the first at 0.
    pieces: Vec<(usize, Origin)>,
}

impl Sheet {
    pub fn of(written: &Arc<Written>) -> Self {
        Self::of_part(written, 0..written.text.len())
    }

    pub fn of_part(written: &Arc<Written>, span: Range<usize>) -> Self {
        let origin = Origin { written: written.clone(), offset: span.start };
        Self { text: written.text[span].to_owned(), pieces: vec![(0, origin)] }
    }

    /// A map with nothing in it yet.
    pub fn empty_map(written: &Arc<Written>) -> Self {
        Self { text: "{\n}\n".into(), ..Self::of_part(written, 0..0) }
    }

    pub fn part(&self, span: Range<usize>) -> Self {
        let mut part = Self::default();
        part.copy(self, span);
        part
    }

    /// They must not overlap. Those at one place go in in their order.
    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut made, mut kept) = (Self::default(), 0);
        for Edit { span, with } in edits {
            made.copy(self, kept.min(span.start)..span.start);
            if !with.text.is_empty() {
                made.copy(&with, 0..with.text.len());
            }
            kept = kept.max(span.end);
        }
        made.copy(self, kept..self.text.len());
        *self = made;
    }

    /// Appends a text that nobody wrote, whose faults are put down to `origin`.
    pub fn write(&mut self, text: &str, origin: Origin) {
        self.pieces.push((self.text.len(), origin));
        self.text.push_str(text);
    }

    pub fn copy(&mut self, other: &Self, span: Range<usize>) {
        let at = self.text.len();
        self.pieces.push((at, other.origin(span.start)));
        let later = &other.pieces[other.pieces.partition_point(|&(start, _)| start <= span.start)..];
        let inside = later.iter().take_while(|&&(start, _)| start < span.end);
        self.pieces.extend(inside.map(|(start, origin)| (at + start - span.start, origin.clone())));
        self.text.push_str(&other.text[span]);
    }

    pub fn origin(&self, offset: usize) -> Origin {
        let (start, origin) = &self.pieces[self.pieces.partition_point(|&(start, _)| start <= offset) - 1];
        Origin { offset: origin.offset + offset - start, ..origin.clone() }
    }

    /// Where what is at a problem's line and column was written.
    pub fn origin_of(&self, problem: &Problem) -> Origin {
        let line: usize =
            self.text.split_inclusive('\n').take(problem.line.saturating_sub(1)).map(str::len).sum();
        let letters = self.text[line..].chars().take(problem.column.saturating_sub(1));
        let offset = line + letters.map(char::len_utf8).sum::<usize>();
        // A fault is often reported at a key or a group, of which a mod or an argument has given only the inside.
        let (own, (document, _)) = (self.origin(offset), Document::up_to_a_fault(&self.text));
        let value =
            document.values().find(|value| [value.entry_span().start, value.span().start].contains(&offset));
        let span = value.map_or(0..if offset == 0 { self.text.len() } else { 0 }, Value::span);
        let inside = self.pieces.iter().filter(|(start, _)| span.contains(start)).map(|(_, origin)| origin);
        let latest = inside.clone().rev().max_by_key(|it| it.written.layer());
        let Some(latest) = latest.filter(|it| it.written.layer() > own.written.layer()) else { return own };
        let offsets = inside.filter(|it| Arc::ptr_eq(&it.written, &latest.written)).map(|it| it.offset);
        let (document, _) = Document::up_to_a_fault(&latest.written.text);
        let around =
            document.values().filter(|it| offsets.clone().all(|offset| it.entry_span().contains(&offset)));
        let offset = around.last().map_or(latest.offset, |it| it.span().start.min(latest.offset));
        Origin { offset, ..latest.clone() }
    }
}
