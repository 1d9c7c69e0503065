//! A RON file as a tree of values that know their places, so that an edit changes one value and keeps
//! every other byte: comments, layout, line ends, byte-order mark and encoding.
//!
//! It knows no schema. Whether a value makes sense where it stands is for the content's loader to say.

mod comments;
mod edit;
mod encoding;
mod literal;
mod parse;
mod search;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use encoding::Encoding;
pub use literal::quote;
pub use parse::word_length;
pub use search::Found;

/// A larger file is refused.
pub const MOST_BYTES: usize = 16 << 20;
/// Values nested deeper are refused. The `ron` crate gives up no later.
pub const MOST_DEPTH: usize = 128;

#[derive(Clone, Debug)]
pub struct Document {
    encoding: Encoding,
    text: String,
    /// Each before its children, and the root first.
    nodes: Vec<Node>,
    comments: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Bool,
    Text,
    /// A bare word: a variant, or `None`.
    Name,
    /// A character, a byte string or a range.
    Other,
    Struct,
    Tuple,
    List,
    Map,
}

#[derive(Clone, Debug)]
struct Node {
    kind: Kind,
    /// A `Some(...)` around a value is no part of it.
    span: Range<usize>,
    /// From its key, if it has one, to the end of any `Some(...)`.
    entry: Range<usize>,
    key: Key,
    /// Where the comma after it is.
    comma: Option<usize>,
    parent: Option<usize>,
    /// One past its last descendant.
    end: usize,
}

#[derive(Clone, Debug)]
enum Key {
    Index(usize),
    Written(Range<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let (encoding, text) = Encoding::decode(bytes)?;
        Self::of_text(encoding, text)
    }

    fn of_text(encoding: Encoding, text: String) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error(format!("the file is larger than {} MiB", MOST_BYTES >> 20)));
        }
        match parse::document(&text) {
            parse::Parsed { nodes, comments, fault: None } => Ok(Self { encoding, text, nodes, comments }),
            parse::Parsed { fault: Some((_, error)), .. } => Err(error),
        }
    }

    /// As much as can be read, and the offset of the fault that stopped it. For messages, and not for editing.
    pub fn up_to_a_fault(text: &str) -> (Self, Option<usize>) {
        let parse::Parsed { nodes, comments, fault } = parse::document(text);
        (
            Self { encoding: Encoding::default(), text: text.into(), nodes, comments },
            fault.map(|(offset, _)| offset),
        )
    }

    /// Until an edit, just the bytes that were parsed.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// What spans refer to: the file as UTF-8, with its own line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Value<'_> {
        self.value(0)
    }

    /// By its [`Value::index`].
    pub fn value(&self, index: usize) -> Value<'_> {
        Value { document: self, index }
    }

    /// In the order written.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'_>> {
        (0..self.nodes.len()).map(|index| self.value(index))
    }

    /// `path` is field names, map keys and indices, from the outside in.
    pub fn find(&self, path: &[impl AsRef<str>]) -> Option<Value<'_>> {
        path.iter().try_fold(self.root(), |value, key| value.child(key.as_ref()))
    }
}

/// One value in a document, with all that is inside it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document,
    index: usize,
}

impl<'a> Value<'a> {
    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }

    /// Its place in [`Document::values`].
    pub fn index(self) -> usize {
        self.index
    }

    /// The indices of itself and of all that is inside it.
    pub fn extent(self) -> Range<usize> {
        self.index..self.node().end
    }

    /// Itself and all that is inside it.
    pub fn inside(self) -> impl Iterator<Item = Self> {
        self.extent().map(|index| self.document.value(index))
    }

    pub fn kind(self) -> Kind {
        self.node().kind
    }

    pub fn is_group(self) -> bool {
        matches!(self.kind(), Kind::Struct | Kind::Tuple | Kind::List | Kind::Map)
    }

    pub fn span(self) -> Range<usize> {
        self.node().span.clone()
    }

    /// With its key, and any `Some(...)` around it.
    pub fn entry_span(self) -> Range<usize> {
        self.node().entry.clone()
    }

    /// The same with the comma after it, if it has one.
    pub fn span_with_comma(self) -> Range<usize> {
        let Node { entry, comma, .. } = self.node();
        entry.start..comma.map_or(entry.end, |comma| comma + 1)
    }

    /// The struct in `Douse((lasts: 90))`, or else itself.
    pub fn unwrapped(self) -> Self {
        let is_wrapper =
            self.kind() == Kind::Tuple && self.variant().is_some() && self.children().count() == 1;
        self.children().next().filter(|inner| is_wrapper && inner.is_group()).unwrap_or(self)
    }

    pub fn source(self) -> &'a str {
        &self.document.text[self.span()]
    }

    /// From 1.
    pub fn line(self) -> usize {
        parse::line_and_column(&self.document.text, self.node().entry.start).0
    }

    /// The word before its bracket, as in `Sweep(0.8, 1.8)`.
    pub fn variant(self) -> Option<&'a str> {
        let name = &self.source()[..parse::word_length(self.source())];
        (self.is_group() && !name.is_empty()).then_some(name)
    }

    pub fn number(self) -> Option<f64> {
        literal::number(self.source()).filter(|_| self.kind() == Kind::Number)
    }

    /// How many decimal places a number is written with.
    pub fn places(self) -> usize {
        if self.kind() == Kind::Number { literal::places(self.source()) } else { 0 }
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        (self.kind() == Kind::Text).then(|| literal::unquote(self.source()))
    }

    /// Of its field name or map key, as written.
    pub fn key_span(self) -> Option<Range<usize>> {
        match &self.node().key {
            Key::Index(_) => None,
            Key::Written(span) => Some(span.clone()),
        }
    }

    /// Its field name, map key or index.
    pub fn key(self) -> Cow<'a, str> {
        match &self.node().key {
            Key::Index(index) => index.to_string().into(),
            Key::Written(span) => literal::key(&self.document.text[span.clone()]),
        }
    }

    pub fn path(self) -> Vec<String> {
        let inner = self.lineage().filter(|value| value.parent().is_some());
        let mut path: Vec<String> = inner.map(|value| value.key().into_owned()).collect();
        path.reverse();
        path
    }

    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| self.document.value(index))
    }

    /// Itself, and then each value that it is inside.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |value| value.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index: usize| (index < self.node().end).then(|| self.document.value(index));
        std::iter::successors(at(self.index + 1), move |child| at(child.node().end))
    }

    /// Of a key that is written twice, the later, which is the one that a map keeps.
    pub fn child(self, key: &str) -> Option<Self> {
        self.children().filter(|child| child.key() == key).last()
    }
}
