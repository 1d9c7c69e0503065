//! What single words and strings mean.

use std::borrow::Cow;

use crate::Kind;

pub fn kind_of(word: &str) -> Option<Kind> {
    let first = word.chars().next()?;
    Some(match word {
        "true" | "false" => Kind::Bool,
        _ if first.is_alphabetic() || first == '_' => Kind::Name,
        _ if number(word).is_some() => Kind::Number,
        _ => Kind::Other,
    })
}

pub fn number(word: &str) -> Option<f64> {
    if let Ok(plain) = word.parse::<f64>() {
        return plain.is_finite().then_some(plain);
    }
    let (sign, unsigned) = word.strip_prefix('-').map_or((1.0, word), |rest| (-1.0, rest));
    let digits = unsigned.trim_start_matches('+').replace('_', "");
    let digits = digits.split(['i', 'u']).next()?;
    let whole = |radix| u128::from_str_radix(&digits[2..], radix).ok().map(|value| value as f64);
    let size = match digits.get(..2) {
        Some("0x") => whole(16),
        Some("0o") => whole(8),
        Some("0b") => whole(2),
        _ => digits.split('f').next()?.parse().ok(),
    };
    size.map(|size| size * sign).filter(|number| number.is_finite())
}

pub fn places(word: &str) -> usize {
    let fraction = |text: &str| {
        text.split_once('.').map_or(0, |(_, after)| after.bytes().take_while(u8::is_ascii_digit).count())
    };
    // The second is for a number with an exponent.
    fraction(word).max(number(word).map_or(0, |number| fraction(&number.to_string())))
}

/// `text` as a RON string.
pub fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => letter.escape_default().to_string(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A key as a path names it.
pub fn key(source: &str) -> Cow<'_, str> {
    let is_text = source.strip_prefix('r').unwrap_or(source).trim_start_matches('#').starts_with('"');
    if is_text { unquote(source) } else { source.strip_prefix("r#").unwrap_or(source).into() }
}

/// An escape that means nothing is left as it is written.
pub fn unquote(source: &str) -> Cow<'_, str> {
    let quoted = source.trim_start_matches('r').trim_matches('#');
    let inside = &quoted[1..quoted.len() - 1];
    if source.starts_with('r') || !inside.contains('\\') {
        return inside.into();
    }
    let (mut bytes, mut rest) = (Vec::new(), inside);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        rest = unescape(escaped, &mut bytes).unwrap_or_else(|| {
            bytes.push(b'\\');
            escaped
        });
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Takes one escape from after its backslash, and gives what follows it.
fn unescape<'a>(escaped: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let (first, mut rest) = escaped.split_at_checked(1)?;
    match first {
        "n" => bytes.push(b'\n'),
        "r" => bytes.push(b'\r'),
        "t" => bytes.push(b'\t'),
        "0" => bytes.push(0),
        "'" | "\"" | "\\" => bytes.extend(first.bytes()),
        "\n" | "\r" => rest = rest.trim_start_matches([' ', '\t', '\n', '\r']),
        "x" => {
            let (digits, after) = rest.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            rest = after;
        }
        "u" => {
            let (digits, after) = rest.strip_prefix('{')?.split_once('}')?;
            bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().bytes());
            rest = after;
        }
        _ => return None,
    }
    Some(rest)
}
