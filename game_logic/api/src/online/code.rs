//! A room's code: ten letters and digits, none of which can be taken for another.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Nine symbols of five bits hold the relay's number and the secret. A tenth checks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    Length(usize),
    Symbol(char),
    Mistyped,
}

impl Code {
    /// Crockford's base 32.
    pub const SYMBOLS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    pub const LENGTH: usize = 10;
    pub const MOST_RELAYS: usize = 4;
    /// What comes before it in a link.
    pub const IN_A_LINK: &str = "join=";
    const SECRET_BITS: u32 = 43;

    pub fn new(random: u64, relay: usize) -> Self {
        Self((((relay % Self::MOST_RELAYS) as u64) << Self::SECRET_BITS) + random % (1 << Self::SECRET_BITS))
    }

    pub fn secret(self) -> u64 {
        self.0 % (1 << Self::SECRET_BITS)
    }

    pub fn relay(self) -> usize {
        (self.0 >> Self::SECRET_BITS) as usize % Self::MOST_RELAYS
    }

    /// The symbol that `letter` is, or looks like.
    pub fn symbol(letter: char) -> Option<char> {
        let letter = match letter.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            'U' => 'V',
            other => other,
        };
        Self::SYMBOLS.contains(letter).then_some(letter)
    }

    /// The part of `text` that should be a code, if it is a link.
    pub fn within(text: &str) -> &str {
        text.split_once(Self::IN_A_LINK).map_or(text, |(_, rest)| rest.split('&').next().unwrap_or(rest))
    }

    fn digits(self) -> impl Iterator<Item = u8> {
        (0..Self::LENGTH - 1).rev().map(move |place| (self.0 >> (5 * place)) as u8 % 32)
    }

    /// A sum in the field of 32 elements, which any one wrong symbol and any two that are swapped will change.
    fn check(self) -> u8 {
        let doubled = |sum: u8| if sum < 16 { sum << 1 } else { sum << 1 ^ 0b100101 };
        self.digits().fold(0, |sum, digit| doubled(sum ^ digit))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let symbols =
            self.digits().chain([self.check()]).map(|it| char::from(Self::SYMBOLS.as_bytes()[it as usize]));
        let text = String::from_iter(symbols);
        write!(formatter, "{}-{}", &text[..5], &text[5..])
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let digit = |letter| {
            Self::symbol(letter).and_then(|it| Self::SYMBOLS.find(it)).ok_or(CodeError::Symbol(letter))
        };
        let letters = Self::within(text).chars().filter(|letter| letter.is_alphanumeric());
        let digits = letters.map(digit).collect::<Result<Vec<_>, _>>()?;
        let Some((&check, digits)) = digits.split_last().filter(|_| digits.len() == Self::LENGTH) else {
            return Err(CodeError::Length(digits.len()));
        };
        let code = Self(digits.iter().fold(0, |bits, &digit| bits << 5 | digit as u64));
        if usize::from(code.check()) == check { Ok(code) } else { Err(CodeError::Mistyped) }
    }
}

impl fmt::Display for CodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(count) => {
                write!(formatter, "a code has ten letters and digits, and this has {count}")
            }
            Self::Symbol(letter) => write!(formatter, "no code has \"{letter}\" in it"),
            Self::Mistyped => formatter.write_str("this code has a wrong letter or digit in it"),
        }
    }
}

impl std::error::Error for CodeError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_forgives_case_spaces_look_alikes_and_a_link_around_it() {
        let code = Code::new(0b00001_00000_11011, 2);
        let text = code.to_string();
        assert!(text.starts_with("G0000-010V"), "{text}");
        let sloppy =
            format!(" {}\u{a0}", text.to_lowercase().replace('0', "o").replace('1', "l").replace('v', "u"));
        for typed in
            [sloppy, text.replace('-', " \u{2013} "), format!("https://example.test/play/#join={text}&x=1")]
        {
            assert_eq!(typed.parse(), Ok(code), "{typed}");
        }
        assert_eq!((code.relay(), code.secret()), (2, 1051));
        assert_eq!(text[1..].parse::<Code>(), Err(CodeError::Length(9)));
    }

    #[test]
    fn every_wrong_symbol_and_every_swap_is_noticed() {
        for seed in 1..40_u64 {
            let code = Code::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), seed as usize);
            let right = Vec::from_iter(code.to_string().replace('-', "").chars());
            for place in 0..Code::LENGTH {
                let mut swapped = right.clone();
                swapped.swap(place, (place + 1) % Code::LENGTH);
                let wrong = Code::SYMBOLS
                    .chars()
                    .map(|symbol| [&right[..place], &[symbol], &right[place + 1..]].concat());
                for typed in wrong.chain([swapped]).filter(|typed| *typed != right) {
                    assert_eq!(String::from_iter(typed).parse::<Code>(), Err(CodeError::Mistyped));
                }
            }
        }
    }
}
