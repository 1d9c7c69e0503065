//! Pictures and sounds that came as files, decoded.

use std::fmt;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Cheap to copy, and crosses to the host in one piece.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Blob(pub Arc<[u8]>);

impl fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} bytes", self.0.len())
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Err(D::Error::custom("this is filled in from a file, and cannot be written"));
        }
        <&[u8]>::deserialize(deserializer).map(|bytes| Self(bytes.into()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Rows from the top, of RGBA with straight alpha.
    pub pixels: Blob,
}

impl Bitmap {
    /// The nearest pixel that it has.
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        let within = |place: i32, side: u32| (place.max(0) as u32).min(side.saturating_sub(1)) as usize;
        let index = within(y, self.height) * self.width as usize + within(x, self.width);
        self.pixels.0.as_chunks().0.get(index).copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    /// In Hz.
    pub rate: u32,
    /// One channel, of little-endian `i16`.
    pub frames: Blob,
}

impl Sample {
    /// From -1 to 1, and 0 past its end.
    pub fn at(&self, frame: usize) -> f32 {
        self.frames
            .0
            .as_chunks()
            .0
            .get(frame)
            .map_or(0.0, |&bytes| f32::from(i16::from_le_bytes(bytes)) / 32768.0)
    }

    pub fn millis(&self) -> f32 {
        (self.frames.0.len() / 2) as f32 * 1000.0 / self.rate.max(1) as f32
    }
}
