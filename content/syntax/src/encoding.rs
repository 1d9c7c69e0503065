//! How a file was encoded, so that it is written back the same way.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::Error;

const MARK: char = '\u{feff}';

/// The encoding that its byte-order mark names. With no mark it is UTF-8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), Error> {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err(Error("this is not UTF-8 text; save as UTF-8".into()));
        }
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Ok((Self(marked), text.into_owned()))
    }

    /// `encoding_rs` writes no UTF-16.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.0 else { return text.into() };
        let text = format!("{MARK}{text}");
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
