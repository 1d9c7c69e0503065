//! Pictures as data: paths and the coats laid on them. The host paints each once and then stamps it.

use kurbo::BezPath;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Vec2;
use crate::color::Rgba;
use crate::decoded::Bitmap;
use crate::id::PictureId;

/// An outline in SVG path syntax, in view units around the shape's origin.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Path(String);

impl Path {
    pub fn curves(&self) -> BezPath {
        BezPath::from_svg(&self.0).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // What crosses to the host as bytes was checked when it was read as text.
        let is_checked = !deserializer.is_human_readable();
        let text = String::deserialize(deserializer)?;
        if is_checked || is_drawable(&text) {
            Ok(Self(text))
        } else {
            Err(D::Error::custom("this is not an SVG path like \"M 0 0 L 10 0 Q 10 10 0 10 Z\""))
        }
    }
}

fn is_drawable(text: &str) -> bool {
    BezPath::from_svg(text).is_ok_and(|curves| !curves.is_empty() && curves.is_finite())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// From the bottom up.
    pub coats: Vec<Coat>,
    /// Scales the resolution that it is painted at, which at 1 is sharp up to 1.5 times its size. Use less
    /// for what is big and soft, and more for what is enlarged.
    #[serde(default = "one")]
    pub detail: f32,
}

impl Shape {
    /// Nothing is painted further than this from the origin.
    pub const REACH: f32 = 4000.0;
}

fn one() -> f32 {
    1.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Coat {
    /// A panel of fibrous paper on a dark frame, with a candle behind it. Give it a deep, saturated `shade`.
    Paper {
        path: Path,
        /// The colour nearest the candle.
        color: Rgba,
        /// The colour at the frame.
        shade: Rgba,
        /// Where the candle is; the middle of the panel if left out.
        #[serde(default)]
        heart: Option<Vec2>,
        #[serde(default)]
        ribs: Option<Ribs>,
        /// How deeply the outline is frayed.
        #[serde(default)]
        ragged: f32,
        /// The width of the frame.
        #[serde(default = "frame_width")]
        frame: f32,
    },
    /// Dye on the last `Paper`: lit by its candle, under its ribs, and cut to its outline.
    Print {
        /// The whole panel if left out.
        #[serde(default)]
        path: Option<Path>,
        color: Rgba,
        /// Solid dye if left out.
        #[serde(default)]
        pattern: Option<Pattern>,
    },
    /// Flat colour.
    Fill {
        path: Path,
        color: Rgba,
        /// Shades from `color` to another.
        #[serde(default)]
        fade: Option<Fade>,
        /// The radius that the edge is softened over.
        #[serde(default)]
        blur: f32,
        #[serde(default)]
        ragged: f32,
        /// From 0 to 1: level streaks, as in wood or a dry brush stroke.
        #[serde(default)]
        grain: f32,
    },
    /// A stroke with round ends.
    Line {
        path: Path,
        color: Rgba,
        width: f32,
        #[serde(default)]
        blur: f32,
    },
    /// A round light that falls off smoothly to nothing.
    Glow { at: Vec2, radius: f32, color: Rgba },
    /// `pictures/NAME.png`.
    Picture {
        picture: PictureId,
        /// Its top left corner.
        at: Vec2,
        size: Vec2,
        /// Multiplies its own.
        #[serde(default = "white")]
        color: Rgba,
        /// Filled in from the file.
        #[serde(default)]
        bitmap: Bitmap,
    },
}

fn white() -> Rgba {
    Rgba::WHITE
}

fn frame_width() -> f32 {
    1.6
}

/// Thin bamboo hoops behind paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ribs {
    pub gap: f32,
    /// In degrees clockwise from level.
    #[serde(default)]
    pub angle: f32,
    /// How far each sags in the middle, which makes the panel look round.
    #[serde(default)]
    pub bow: f32,
}

/// A tile of line work, repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub tile: Path,
    /// From one tile to the next. Every other row is shifted by half.
    pub step: Vec2,
    /// The width of the tile's lines; it is filled if 0.
    #[serde(default)]
    pub line: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fade {
    pub from: Vec2,
    pub to: Vec2,
    pub color: Rgba,
}
