//! The small kinds of value that effects are written in.

use std::fmt;

use paperwick_api::color::Rgba;
use serde::de::value::StrDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A number, or a pair of numbers between which each particle draws its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span(pub f32, pub f32);

impl Span {
    #[inline(always)]
    pub fn at(self, share: f32) -> f32 {
        self.0 + (self.1 - self.0) * share
    }

    pub fn least(self) -> f32 {
        self.0.min(self.1)
    }

    pub fn most(self) -> f32 {
        self.0.max(self.1)
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpanVisitor)
    }
}

struct SpanVisitor;

impl<'de> Visitor<'de> for SpanVisitor {
    type Value = Span;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, or a pair like (2, 5)")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Span, E> {
        Ok(Span(value as f32, value as f32))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Span, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Span, E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Span, A::Error> {
        match (numbers.next_element()?, numbers.next_element()?, numbers.next_element::<f32>()?) {
            (Some(from), Some(to), None) => Ok(Span(from, to)),
            _ => Err(A::Error::custom("a span is two numbers, like (2, 5)")),
        }
    }
}

/// Values spaced evenly over a life. An empty one is 1 throughout.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Curve(pub Vec<f32>);

impl Curve {
    #[inline(always)]
    pub fn at(&self, share: f32) -> f32 {
        match self.0[..] {
            [] => 1.0,
            [only] => only,
            ref keys => {
                let (&[before, after], between) = around(keys, share);
                Span(before, after).at(between)
            }
        }
    }

    pub(super) fn stays_within(&self, low: f32, high: f32) -> bool {
        self.0.iter().all(|value| (low..=high).contains(value))
    }
}

/// The two of several evenly spaced `keys` on either side of `share`, and how far it lies between them.
#[inline(always)]
pub(super) fn around<T>(keys: &[T], share: f32) -> (&[T; 2], f32) {
    let last = keys.len() as i32 - 1;
    let place = share * last as f32;
    let before = (place as i32).min(last - 1);
    (keys[before as usize..].first_chunk().expect("there are two keys or more"), place - before as f32)
}

/// The colours of whoever an effect is about.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    pub light: Rgba,
    pub dye: Rgba,
}

/// A colour, or `"light"` or `"dye"` for the subject's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Light,
    Dye,
    Fixed(Rgba),
}

impl Default for Paint {
    fn default() -> Self {
        Self::Fixed(Rgba::WHITE)
    }
}

impl Paint {
    #[inline(always)]
    pub fn of(self, colors: &Colors) -> Rgba {
        match self {
            Self::Light => colors.light,
            Self::Dye => colors.dye,
            Self::Fixed(color) => color,
        }
    }
}

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "light" => Ok(Self::Light),
            "dye" => Ok(Self::Dye),
            text => {
                Rgba::deserialize(StrDeserializer::<D::Error>::new(text)).map(Self::Fixed).map_err(|_| {
                    D::Error::custom(format!(
                        "\"{text}\" is not \"light\", \"dye\" or a colour like \"#rrggbb\""
                    ))
                })
            }
        }
    }
}
