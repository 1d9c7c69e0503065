//! Cuts a RON text into its words and marks, without knowing what they mean.

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// A name, a number, a string or a character.
    Word,
    /// One byte of punctuation.
    Mark(u8),
}

/// Each token with its span. Blanks and comments are left out.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, std::ops::Range<usize>)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let start = offset;
            let rest = &text.as_bytes()[start..];
            let (length, token) = match rest {
                [] => return None,
                [b' ' | b'\n', ..] => (1, None),
                [b'/', b'/', ..] => (text[start..].find('\n').unwrap_or(rest.len()), None),
                [b'/', b'*', ..] => (comment_length(rest), None),
                [b'"', ..] => (quoted_length(rest), Some(Token::Word)),
                [b'\'', b'\'', b'\'', ..] => (3, Some(Token::Word)),
                [b'\'', ..] => (quoted_length(rest), Some(Token::Word)),
                [b'r', b'#' | b'"', ..] if let Some(length) = raw_string_length(&text[start..]) => {
                    (length, Some(Token::Word))
                }
                // The `r#` of a raw identifier is no part of its name.
                [b'r', b'#', ..] => (2, None),
                _ if let length @ 1.. = word_length(rest) => (length, Some(Token::Word)),
                [first, ..] => (1, first.is_ascii_punctuation().then_some(Token::Mark(*first))),
            };
            offset += length;
            if let Some(token) = token {
                return Some((token, start..offset));
            }
        }
    })
}

/// The words alone, with their offsets.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens(text).filter(|(token, _)| *token == Token::Word).map(|(_, span)| (span.start, &text[span]))
}

fn word_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'+' | b'-', after @ ..] = rest {
        rest = after;
    }
    bytes.len() - rest.len()
}

/// Block comments nest.
fn comment_length(from_slash: &[u8]) -> usize {
    let mut index = 2;
    let mut depth = 1;
    while depth > 0 {
        (index, depth) = match from_slash.get(index..index + 2) {
            None => return from_slash.len(),
            Some(b"/*") => (index + 2, depth + 1),
            Some(b"*/") => (index + 2, depth - 1),
            Some(_) => (index + 1, depth),
        };
    }
    index
}

/// `None` for a raw identifier, which begins the same way.
fn raw_string_length(from_r: &str) -> Option<usize> {
    let hashes = from_r.bytes().skip(1).take_while(|&byte| byte == b'#').count();
    let inside = from_r[1 + hashes..].strip_prefix('"')?;
    let close = format!("\"{}", "#".repeat(hashes));
    Some(inside.find(&close).map_or(from_r.len(), |end| hashes + 2 + end + close.len()))
}

fn quoted_length(from_quote: &[u8]) -> usize {
    let mut index = 1;
    while let Some(&byte) = from_quote.get(index) {
        match byte {
            b'\\' => index += 2,
            _ if byte == from_quote[0] => return index + 1,
            _ => index += 1,
        }
    }
    from_quote.len()
}
