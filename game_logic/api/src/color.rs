//! Colours, written in content as `"#rrggbb"` or `"#rrggbbaa"`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An sRGB colour with straight alpha. As a tint, a channel may exceed 1 to brighten.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgba {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Rgba {
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0, 1.0);
    pub const CLEAR: Self = Self::new(0.0, 0.0, 0.0, 0.0);

    #[inline]
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// Multiplies the alpha.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: self.a * opacity, ..self }
    }

    /// Multiplies the colour and leaves the alpha.
    #[inline]
    pub fn brightened(self, factor: f32) -> Self {
        Self::new(self.r * factor, self.g * factor, self.b * factor, self.a)
    }

    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        let bytes = match digits.len() {
            6 => (value << 8 | 0xff).to_be_bytes(),
            8 => value.to_be_bytes(),
            _ => return None,
        };
        let [r, g, b, a] = bytes.map(|byte| f32::from(byte) / 255.0);
        Some(Self::new(r, g, b, a))
    }
}

impl Serialize for Rgba {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let channels = [self.r, self.g, self.b, self.a];
        if serializer.is_human_readable() {
            let value = u32::from_be_bytes(channels.map(|channel| (channel * 255.0 + 0.5) as u8));
            serializer.collect_str(&format_args!("#{value:08x}"))
        } else {
            channels.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Rgba {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return <[f32; 4]>::deserialize(deserializer).map(|[r, g, b, a]| Self::new(r, g, b, a));
        }
        let text = String::deserialize(deserializer)?;
        Self::from_hex(&text).ok_or_else(|| {
            D::Error::custom(format!("\"{text}\" is not a colour like \"#rrggbb\" or \"#rrggbbaa\""))
        })
    }
}
