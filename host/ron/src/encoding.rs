//! The encodings that the content's loader reads, told apart in the same way.

use crate::Error;

const MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, Default)]
pub struct Encoding {
    form: Form,
    has_mark: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum Form {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), Error> {
        let (form, text) = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => (Form::Utf16Little, from_utf16(bytes, u16::from_le_bytes)),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => (Form::Utf16Big, from_utf16(bytes, u16::from_be_bytes)),
            _ => (Form::Utf8, String::from_utf8(bytes.to_vec()).ok()),
        };
        let text = text.ok_or_else(|| Error("the file is not UTF-8 or UTF-16".into()))?;
        Ok(match text.strip_prefix(MARK) {
            Some(rest) => (Self { form, has_mark: true }, rest.to_owned()),
            None => (Self { form, has_mark: false }, text),
        })
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("{MARK}{text}") } else { text.to_owned() };
        match self.form {
            Form::Utf8 => text.into_bytes(),
            Form::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Form::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}
