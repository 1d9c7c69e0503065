//! Turns an expression's text into steps.

use paperwick_api::id::{ContentId, note_mention};
use paperwick_api::input::Action;
use strum::VariantArray;

use super::fact::{FACTS, FIGHTERS, QUALITIES};
use super::{Binary, DEEPEST, Expression, Fact, LARGEST, Quality, Step, Unary};
use crate::text::nearest;

const LONGEST: usize = 400;

/// From the loosest to the tightest. `not` comes between `and` and the comparisons.
const LEVELS: [&[(&str, Binary)]; 5] = [
    &[("or", Binary::Or), ("||", Binary::Or)],
    &[("and", Binary::And), ("&&", Binary::And)],
    &[
        ("==", Binary::Equal),
        ("!=", Binary::Unequal),
        ("<=", Binary::AtMost),
        (">=", Binary::AtLeast),
        ("<", Binary::Less),
        (">", Binary::More),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];
const COMPARISONS: usize = 2;
const FUNCTIONS: [(&str, Step); 4] = [
    ("min", Step::Two(Binary::Min)),
    ("max", Step::Two(Binary::Max)),
    ("abs", Step::One(Unary::Abs)),
    ("floor", Step::One(Unary::Floor)),
];

#[derive(Debug)]
pub struct Fault<'a> {
    /// The text from the fault on.
    pub at: &'a str,
    pub cause: String,
}

pub fn expression(text: &str) -> Result<Expression, Fault<'_>> {
    let mut parser = Parser { rest: text, steps: Vec::new(), depth: 0, brackets: 0 };
    if text.len() > LONGEST {
        return Err(parser.fault(format!("an expression has at most {LONGEST} bytes")));
    }
    parser.level(0)?;
    match parser.peek() {
        "" => Ok(Expression { steps: parser.steps }),
        "=" => Err(parser.fault("write == to compare")),
        token => Err(parser.fault(format!("an operator is missing before `{token}`"))),
    }
}

struct Parser<'a> {
    rest: &'a str,
    steps: Vec<Step>,
    /// How many values the steps so far leave.
    depth: usize,
    brackets: usize,
}

type Parsed<'a, T = ()> = Result<T, Fault<'a>>;

impl<'a> Parser<'a> {
    fn fault(&self, cause: impl Into<String>) -> Fault<'a> {
        Fault { at: self.rest, cause: cause.into() }
    }

    /// The next word, number or sign, which is empty at the end.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let is_number = self.rest.starts_with(|first: char| first.is_ascii_digit());
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '_' || is_number && letter == '.';
        let pair = ["==", "!=", "<=", ">=", "&&", "||"].iter().any(|pair| self.rest.starts_with(pair));
        &self.rest[..match self.rest.find(|letter| !is_part(letter)).unwrap_or(self.rest.len()) {
            0 if pair => 2,
            0 => self.rest.chars().next().map_or(0, char::len_utf8),
            length => length,
        }]
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn takes(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    fn expect(&mut self, token: &str) -> Parsed<'a> {
        if self.takes(token) { Ok(()) } else { Err(self.fault(format!("a `{token}` is missing here"))) }
    }

    fn push(&mut self, step: Step) -> Parsed<'a> {
        match step {
            Step::Number(_) | Step::Fact(_) => self.depth += 1,
            Step::One(_) => {}
            Step::Two(_) => self.depth -= 1,
        }
        self.steps.push(step);
        if self.depth > DEEPEST { Err(self.fault("this is nested too deeply")) } else { Ok(()) }
    }

    fn level(&mut self, level: usize) -> Parsed<'a> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        if level == COMPARISONS && (self.takes("not") || self.takes("!")) {
            self.level(level)?;
            return self.push(Step::One(Unary::Not));
        }
        self.level(level + 1)?;
        let mut is_first = true;
        while let Some(operator) = look_up(operators, self.peek()) {
            if level == COMPARISONS && !std::mem::take(&mut is_first) {
                return Err(self.fault("join two comparisons with `and`"));
            }
            self.take();
            self.level(level + 1)?;
            self.push(Step::Two(operator))?;
        }
        Ok(())
    }

    fn inner(&mut self) -> Parsed<'a> {
        self.brackets += 1;
        if self.brackets > DEEPEST {
            return Err(self.fault("this is nested too deeply"));
        }
        self.level(0)?;
        self.brackets -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Parsed<'a> {
        let token = self.take();
        let step = match token {
            "(" => return self.inner().and_then(|()| self.expect(")")),
            "-" => self.operand().map(|()| Step::One(Unary::Negate))?,
            "true" | "false" => Step::Number(f32::from(token == "true")),
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => {
                let number = token.parse().ok().filter(|&number| number <= LARGEST);
                Step::Number(number.ok_or_else(|| Fault {
                    at: token,
                    cause: "this is not a number of up to a million".into(),
                })?)
            }
            _ => self.named(token)?,
        };
        self.push(step)
    }

    fn named(&mut self, word: &'a str) -> Parsed<'a, Step> {
        if let Some(step) = look_up(&FUNCTIONS, word) {
            self.expect("(")?;
            self.inner()?;
            if matches!(step, Step::Two(_)) {
                self.expect(",")?;
                self.inner()?;
            }
            self.expect(")").map(|()| step)
        } else if let Some(who) = look_up(&FIGHTERS, word) {
            self.expect(".")?;
            Ok(Step::Fact(Fact::Of(who, self.quality()?)))
        } else {
            look_up(&FACTS, word).map(Step::Fact).ok_or_else(|| Fault { at: word, cause: why_unknown(word) })
        }
    }

    fn quality(&mut self) -> Parsed<'a, Quality> {
        let word = self.name()?;
        Ok(match word {
            "has" => Quality::Status(mentioned(self.argument()?)),
            "is" => Quality::Is(mentioned(self.argument()?)),
            "doing" => Quality::Doing(mentioned(self.argument()?)),
            "holds" => {
                let at = self.argument()?;
                let action = Action::VARIANTS.iter().find(|&&action| <&str>::from(action) == at);
                Quality::Holds(
                    *action
                        .ok_or_else(|| Fault { at, cause: format!("there is no button named \"{at}\"") })?,
                )
            }
            _ => look_up(&QUALITIES, word).unwrap_or_else(|| Quality::Variable(mentioned(word))),
        })
    }

    fn argument(&mut self) -> Parsed<'a, &'a str> {
        self.expect("(")?;
        let name = self.name()?;
        self.expect(")").map(|()| name)
    }

    fn name(&mut self) -> Parsed<'a, &'a str> {
        let is_word = self.peek().starts_with(|first: char| first.is_alphanumeric() || first == '_');
        if is_word { Ok(self.take()) } else { Err(self.fault("a name is missing here, with no quotes")) }
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, value)| value)
}

fn mentioned<I: ContentId>(name: &str) -> I {
    note_mention(I::KIND, name);
    I::of(name)
}

fn why_unknown(word: &str) -> String {
    let known =
        FACTS.map(|it| it.0).into_iter().chain(FIGHTERS.map(|it| it.0)).chain(FUNCTIONS.map(|it| it.0));
    if !word.starts_with(char::is_alphabetic) {
        "a value is missing here".into()
    } else if let Some(near) = nearest(word, known).filter(|_| !Quality::is_taken(word)) {
        format!("nothing is named \"{word}\"; did you mean \"{near}\"?")
    } else {
        format!("nothing is named \"{word}\"; for a fighter's, write self.{word}")
    }
}
