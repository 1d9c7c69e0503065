//! The little language of conditions and amounts. It has no loops and no effects, and is compiled as it is read.

mod fact;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

pub use fact::{Attribute, Fact, Moment, Quality, Sense, Who};
use paperwick_api::id;
use paperwick_api::time::Millis;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

/// Every value stays within this, so that no rule can make a NaN or an infinity.
pub const LARGEST: f32 = 1e6;
/// The most values that are ever waiting for their operator.
const DEEPEST: usize = 16;

/// A number, or a text like `"self.health < 30 and not other.boss"`. False is 0, and true is 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// Each operator comes after its operands.
    steps: Vec<Step>,
    /// How each fact among the steps was written.
    names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Number(f32),
    Fact(Fact),
    One(Unary),
    Two(Binary),
    /// Of three values, the second if the first holds, and else the third.
    Choose,
    /// Over an index and the choice so far, takes a third value in that choice's place if the index has reached this.
    Offer(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Round,
    Sqrt,
    Sin,
    Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Second,
}

impl Expression {
    pub fn number(value: f32) -> Self {
        Self { steps: vec![Step::Number(value)], names: Vec::new() }
    }

    pub fn value(&self, fact: &dyn Fn(Fact) -> f32) -> f32 {
        let (mut stack, mut depth) = ([0.0; DEEPEST], 0);
        for step in &self.steps {
            let (used, value) = match *step {
                Step::Number(number) => (0, number),
                Step::Fact(wanted) => (0, fact(wanted)),
                Step::One(operator) => (1, operator.of(stack[depth - 1])),
                Step::Two(operator) => (2, operator.of(stack[depth - 2], stack[depth - 1])),
                Step::Choose => (3, stack[if stack[depth - 3] != 0.0 { depth - 2 } else { depth - 1 }]),
                Step::Offer(from) => {
                    (2, stack[if stack[depth - 3] >= from.into() { depth - 1 } else { depth - 2 }])
                }
            };
            depth = depth - used + 1;
            stack[depth - 1] = if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) };
        }
        stack[0]
    }

    pub fn holds(&self, fact: &dyn Fn(Fact) -> f32) -> bool {
        self.value(fact) != 0.0
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.steps.iter().filter_map(|step| if let Step::Fact(fact) = step { Some(*fact) } else { None })
    }

    /// Each fact once, as it was written.
    pub fn named_facts(&self) -> impl Iterator<Item = (&str, Fact)> {
        let all = self.names.iter().map(String::as_str).zip(self.facts()).enumerate();
        all.filter(|&(index, (name, _))| self.names[..index].iter().all(|it| it != name))
            .map(|(_, named)| named)
    }

    /// The value of a text that asks about nothing.
    pub fn work_out(text: &str) -> Result<f32, String> {
        let expression = parse::expression(text).map_err(|fault| fault.cause)?;
        expression
            .constant()
            .ok_or_else(|| "this is worked out as it is read, so it can ask about nothing".into())
    }

    /// Its value, if that depends on nothing.
    pub fn constant(&self) -> Option<f32> {
        self.facts().next().is_none().then(|| self.value(&|_| 0.0))
    }
}

impl Unary {
    fn of(self, value: f32) -> f32 {
        match self {
            Self::Negate => -value,
            Self::Not => f32::from(value == 0.0),
            Self::Abs => value.abs(),
            Self::Floor => value.floor(),
            Self::Round => (value + 0.5).floor(),
            Self::Sqrt => value.sqrt(),
            Self::Sin => libm::sinf(value),
            Self::Ticks => Millis(value as u32).ticks().0 as f32,
        }
    }
}

impl Binary {
    fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Or => f32::from(a != 0.0 || b != 0.0),
            Self::And => f32::from(a != 0.0 && b != 0.0),
            Self::Equal => f32::from(a == b),
            Self::Unequal => f32::from(a != b),
            Self::Less => f32::from(a < b),
            Self::AtMost => f32::from(a <= b),
            Self::More => f32::from(a > b),
            Self::AtLeast => f32::from(a >= b),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b == 0.0 => 0.0,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            // Not `min` and `max`, which may give either zero of 0 and -0.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
            Self::Second => b,
        }
    }
}

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl<'de> Visitor<'de> for NumberOrText {
    type Value = Expression;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, or an expression in quotes with no escapes")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Expression, E> {
        // An error from here would be placed at the string, and not inside it.
        Ok(parse::expression(text).unwrap_or_else(|fault| {
            id::note_fault(fault.at, fault.cause);
            Expression::number(0.0)
        }))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Expression, E> {
        Ok(Expression::number(number as f32))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Expression, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Expression, E> {
        self.visit_f64(number as f64)
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Expression, E> {
        self.visit_f64(truth.into())
    }
}
