//! Which comments are about which value.

use crate::parse::{line_end, line_start};
use crate::{Document, Value};

impl Value<'_> {
    /// The comments on the lines just above it and at the end of its line, as one text.
    ///
    /// The root has all that come before it. What shares a line with the start of the value that it is in has none of its own.
    pub fn comment(self) -> String {
        let (document, start) = (self.document, self.node().entry.start);
        let (text, comments) = (&document.text, &document.comments);
        let line = line_start(text, start);
        if self.parent().is_some_and(|parent| parent.span().start >= line) {
            return String::new();
        }
        let from = comments.partition_point(|comment| comment.start < line);
        if self.parent().is_none() {
            return document.words(0..from);
        }
        let is_above = from > 0 && are_neighbours(text, comments[from - 1].end, start);
        let above =
            is_above.then(|| document.block(from - 1)).filter(|block| document.stands_alone(block.start));
        let beside = comments.get(from).filter(|comment| comment.start < line_end(text, start));
        document
            .words(above.into_iter().flatten().chain(beside.into_iter().flat_map(|_| document.block(from))))
    }

    /// Each run of comment lines, anywhere in the file, that names its key in backticks.
    pub fn mentions(self) -> Vec<String> {
        let (document, name) = (self.document, format!("`{}`", self.key()));
        let names = |&index: &usize| document.text[document.comments[index].clone()].contains(&name);
        let naming = (0..document.comments.len()).filter(names);
        let mut found: Vec<String> = naming.map(|index| document.words(document.block(index))).collect();
        found.dedup();
        found
    }
}

/// Whether `end` is on the line before `start`, with nothing after it on its own.
fn are_neighbours(text: &str, end: usize, start: usize) -> bool {
    let between = text.get(end..line_start(text, start)).unwrap_or_default();
    matches!(between.trim_matches([' ', '\t']), "\n" | "\r" | "\r\n")
}

impl Document {
    fn column(&self, comment: usize) -> usize {
        let start = self.comments[comment].start;
        self.text[line_start(&self.text, start)..start].chars().count()
    }

    fn stands_alone(&self, comment: usize) -> bool {
        let start = self.comments[comment].start;
        self.text[line_start(&self.text, start)..start].trim().is_empty()
    }

    /// The comments that are written one under another with this one.
    fn block(&self, comment: usize) -> std::ops::Range<usize> {
        let continues = |&index: &usize| {
            are_neighbours(&self.text, self.comments[index - 1].end, self.comments[index].start)
                && self.stands_alone(index)
                && self.column(index) == self.column(index - 1)
        };
        let before = (1..=comment).rev().take_while(continues).count();
        let after = (comment + 1..self.comments.len()).take_while(continues).count();
        comment - before..comment + after + 1
    }

    fn words(&self, comments: impl Iterator<Item = usize>) -> String {
        let inside = |index: usize| {
            let comment = &self.text[self.comments[index].clone()];
            comment.strip_suffix("*/").unwrap_or(comment).trim_start_matches(['/', '*'])
        };
        comments.map(inside).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}
