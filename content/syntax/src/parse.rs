//! Finds where each value and comment of a RON text begins and ends.

use std::ops::Range;

use crate::{Error, Key, Kind, MOST_DEPTH, Node, literal};

/// The loader takes a lone carriage return for a line's end too.
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

struct Parser<'a> {
    text: &'a str,
    at: usize,
    nodes: Vec<Node>,
    comments: Vec<Range<usize>>,
}

/// All that comes before the first fault.
pub struct Parsed {
    pub nodes: Vec<Node>,
    pub comments: Vec<Range<usize>>,
    /// With its offset.
    pub fault: Option<(usize, Error)>,
}

pub fn document(text: &str) -> Parsed {
    let mut parser = Parser { text, at: 0, nodes: Vec::new(), comments: Vec::new() };
    let fault = parser.whole().err().map(|error| (parser.at, error));
    Parsed { nodes: parser.nodes, comments: parser.comments, fault }
}

pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = before.matches(LINE_ENDS).count() - before.matches("\r\n").count() + 1;
    (line, before[line_start(text, offset)..].chars().count() + 1)
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

pub fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(LINE_ENDS).map_or(text.len(), |length| offset + length)
}

fn is_blank(letter: char) -> bool {
    matches!(letter, '\t'..='\r' | ' ' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

/// Of the name, number or range that `text` begins with.
pub fn word_length(text: &str) -> usize {
    let is_part = |letter: char| {
        letter.is_ascii_alphanumeric() || "_.+-=".contains(letter) || !letter.is_ascii() && !is_blank(letter)
    };
    let prefix = if text.starts_with("r#") { 2 } else { 0 };
    text[prefix..].find(|letter| !is_part(letter)).map_or(text.len(), |length| prefix + length)
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<(), Error> {
        while self.eat("#")? {
            self.attribute()?;
        }
        self.value(None, 0)?;
        self.skip_blanks()?;
        if self.rest().is_empty() { Ok(()) } else { Err(self.error("expected nothing more")) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, cause: &str) -> Error {
        let (line, column) = line_and_column(self.text, self.at);
        Error(format!("{cause} at line {line}, column {column}"))
    }

    fn skip_blanks(&mut self) -> Result<(), Error> {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(self.at), Some(b' ' | b'\n')) {
            self.at += 1;
        }
        // The usual case, and a launch waits on this.
        if matches!(bytes.get(self.at), Some(b'!'..=b'.' | b'0'..=b'~')) {
            return Ok(());
        }
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
            let end = match self.rest().as_bytes() {
                [b'/', b'/', ..] => line_end(self.text, self.at),
                [b'/', b'*', ..] => {
                    self.block_end().ok_or_else(|| self.error("a comment is never closed"))?
                }
                _ => return Ok(()),
            };
            self.comments.push(self.at..end);
            self.at = end;
        }
    }

    fn block_end(&self) -> Option<usize> {
        let (mut at, mut depth) = (self.at + 2, 1);
        while depth > 0 {
            (at, depth) = match self.text.as_bytes().get(at..at + 2)? {
                b"/*" => (at + 2, depth + 1),
                b"*/" => (at + 2, depth - 1),
                _ => (at + 1, depth),
            };
        }
        Some(at)
    }

    fn eat(&mut self, token: &str) -> Result<bool, Error> {
        self.skip_blanks()?;
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        Ok(found)
    }

    fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.eat(token)? { Ok(()) } else { Err(self.error(&format!("expected `{token}`"))) }
    }

    /// Passes over the rest of `#![enable(...)]` or `#![type = "..."]`.
    fn attribute(&mut self) -> Result<(), Error> {
        self.expect("!")?;
        self.expect("[")?;
        while !self.eat("]")? {
            if self.quoted()?.is_none() {
                self.at += self.rest().chars().next().ok_or_else(|| self.error("expected `]`"))?.len_utf8();
            }
        }
        Ok(())
    }

    /// Passes over a string or a character, if one begins here.
    fn quoted(&mut self) -> Result<Option<Kind>, Error> {
        let unprefixed = self.rest().strip_prefix('b').unwrap_or(self.rest());
        let raw = unprefixed.strip_prefix('r').map(|after| after.trim_start_matches('#'));
        let opening = raw.unwrap_or(unprefixed);
        let length = match opening.as_bytes() {
            [b'"', ..] if raw.is_some() => {
                let closing = format!("\"{}", "#".repeat(unprefixed.len() - opening.len() - 1));
                opening[1..].find(&closing).map(|length| 1 + length + closing.len())
            }
            [quote @ (b'"' | b'\''), inside @ ..] if raw.is_none() => {
                let mut escaped = false;
                let closes = |(index, byte): (usize, &u8)| {
                    // `ron` reads three apostrophes as a character.
                    let closes = !escaped && byte == quote && (index > 0 || *quote == b'"');
                    escaped = !escaped && *byte == b'\\';
                    closes
                };
                inside.iter().enumerate().position(closes).map(|length| length + 2)
            }
            _ => return Ok(None),
        };
        let is_text = opening.starts_with('"') && !self.rest().starts_with('b');
        let length = length.ok_or_else(|| self.error("a quotation is never closed"))?;
        self.at = self.text.len() - opening.len() + length;
        Ok(Some(if is_text { Kind::Text } else { Kind::Other }))
    }

    /// Gives the index of its node.
    fn value(&mut self, parent: Option<usize>, depth: usize) -> Result<usize, Error> {
        self.skip_blanks()?;
        if depth > MOST_DEPTH {
            return Err(self.error(&format!("values are nested more than {MOST_DEPTH} deep")));
        }
        let (index, start) = (self.nodes.len(), self.at);
        let (kind, span, key) = (Kind::Other, start..start, Key::Index(0));
        self.nodes.push(Node { kind, entry: span.clone(), span, key, comma: None, parent, end: index });
        let kind = if let Some(kind) = self.quoted()? {
            kind
        } else if self.eat("[")? {
            self.entries(index, "]", depth)?;
            Kind::List
        } else if self.eat("{")? {
            // Known at once, so that a map which a fault cuts short is still a map.
            self.nodes[index].kind = Kind::Map;
            self.entries(index, "}", depth)?;
            Kind::Map
        } else {
            let word = &self.rest()[..word_length(self.rest())];
            self.at += word.len();
            let (word_end, comments) = (self.at, self.comments.len());
            if !self.eat("(")? {
                self.at = word_end;
                self.comments.truncate(comments);
                literal::kind_of(word).ok_or_else(|| self.error("expected a value"))?
            } else if word == "Some" {
                self.nodes.pop();
                self.value(parent, depth + 1)?;
                self.eat(",")?;
                self.expect(")")?;
                self.nodes[index].entry = start..self.at;
                return Ok(index);
            } else if self.entries(index, ")", depth)? {
                Kind::Struct
            } else {
                Kind::Tuple
            }
        };
        let (end, span) = (self.nodes.len(), start..self.at);
        let node = &mut self.nodes[index];
        (node.kind, node.entry, node.span, node.end) = (kind, span.clone(), span, end);
        Ok(index)
    }

    /// Reads up to and past `closing`, and says whether the entries had keys.
    fn entries(&mut self, parent: usize, closing: &str, depth: usize) -> Result<bool, Error> {
        let (mut count, mut has_keys) = (0, closing == "}");
        while !self.eat(closing)? {
            let index = self.value(Some(parent), depth + 1)?;
            self.skip_blanks()?;
            has_keys |= count == 0 && closing == ")" && self.rest().starts_with(':');
            if has_keys {
                self.expect(":")?;
                let key = self.nodes[index].entry.clone();
                self.nodes.truncate(index);
                self.value(Some(parent), depth + 1)?;
                (self.nodes[index].entry.start, self.nodes[index].key) = (key.start, Key::Written(key));
            } else {
                self.nodes[index].key = Key::Index(count);
            }
            count += 1;
            if !self.eat(",")? {
                self.expect(closing)?;
                break;
            }
            self.nodes[index].comma = Some(self.at - 1);
        }
        Ok(has_keys)
    }
}
