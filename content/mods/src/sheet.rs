//! A text made of stretches of other texts, which remembers where each came from.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use paperwick_api::source::Problem;
use paperwick_base::text;
use paperwick_ron::{Document, Value};
use serde::de::DeserializeOwned;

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
    pub fn parse_as<T: DeserializeOwned>(&self) -> Result<Document> {
        text::parse_ron::<T>(&self.file, &self.text).map_err(listed)?;
        Document::parse(self.text.as_bytes()).map_err(|error| anyhow!("{}: {error}", self.file))
    }

    pub fn problem(&self, offset: usize, cause: impl Into<String>) -> Problem {
        text::problem_at(&self.file, &self.text, self.text.floor_char_boundary(offset), cause)
    }
}

pub fn listed(problems: Vec<Problem>) -> anyhow::Error {
    anyhow!("{}", Vec::from_iter(problems.iter().map(Problem::to_string)).join("\n"))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub written: Arc<Written>,
    pub offset: usize,
}

/// Puts `lead` and a stretch of another text in place of `span`.
pub struct Edit {
    span: Range<usize>,
    lead: String,
    from: Arc<Written>,
    stretch: Range<usize>,
}

impl Edit {
    pub fn replacing(old: Value, from: &Arc<Written>, stretch: Range<usize>) -> Self {
        Self { span: old.span(), lead: String::new(), from: from.clone(), stretch }
    }

    /// Adds entries to the end of a group. `key` goes before the first.
    pub fn adding(group: Value, key: &str, from: &Arc<Written>, stretches: Vec<Range<usize>>) -> Vec<Self> {
        let last = group.children().last().map(|last| last.entry_span().end);
        let at = last.unwrap_or(group.span().end - 1);
        let edit = |(index, stretch)| {
            let lead = match (index, last) {
                (0, None) => key.to_owned(),
                (0, Some(_)) => format!(",\n{key}"),
                _ => ",\n".to_owned(),
            };
            Self { span: at..at, lead, from: from.clone(), stretch }
        };
        stretches.into_iter().enumerate().map(edit).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub text: String,
    /// By where each begins in the text, the first at 0.
    pieces: Vec<(usize, Origin)>,
}

impl Sheet {
    pub fn of(written: &Arc<Written>) -> Self {
        Self { text: written.text.clone(), pieces: vec![(0, Origin { written: written.clone(), offset: 0 })] }
    }

    /// A map with nothing in it yet.
    pub fn empty_map(written: &Arc<Written>) -> Self {
        Self { text: "{\n}\n".into(), ..Self::of(written) }
    }

    /// They must not overlap. Those at one place go in in their order.
    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| edit.span.start);
        let (mut made, mut kept) = (Self { text: String::new(), pieces: Vec::new() }, 0);
        for Edit { span, lead, from, stretch } in edits {
            made.copy(self, kept..span.start);
            let origin = Origin { written: from.clone(), offset: stretch.start };
            for text in [&lead[..], &from.text[stretch]] {
                made.pieces.push((made.text.len(), origin.clone()));
                made.text.push_str(text);
            }
            kept = span.end;
        }
        made.copy(self, kept..self.text.len());
        *self = made;
    }

    fn copy(&mut self, other: &Self, span: Range<usize>) {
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
        // A fault in a value is often reported at its key, which a mod's change has left as it was.
        let (document, _) = Document::up_to_a_fault(&self.text);
        let keyed = document.values().find(|value| value.key_span().is_some_and(|key| key.start == offset));
        let (own, values) = (self.origin(offset), keyed.map(|value| self.origin(value.span().start)));
        values.filter(|values| !Arc::ptr_eq(&values.written, &own.written)).unwrap_or(own)
    }
}
