//! Turns an expression's text into steps.

use paperwick_api::id::{ContentId, note_mention};
use strum::{VariantArray, VariantNames};

use super::{Binary, DEEPEST, Expression, Fact, LARGEST, Moment, Quality, Sense, Step, Unary, Who};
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
const FUNCTIONS: [(&str, Step); 9] = [
    ("min", Step::Two(Binary::Min)),
    ("max", Step::Two(Binary::Max)),
    ("abs", Step::One(Unary::Abs)),
    ("floor", Step::One(Unary::Floor)),
    ("round", Step::One(Unary::Round)),
    ("sqrt", Step::One(Unary::Sqrt)),
    ("sin", Step::One(Unary::Sin)),
    ("ticks", Step::One(Unary::Ticks)),
    ("if", Step::Choose),
];

#[derive(Debug)]
pub struct Fault<'a> {
    /// The text from the fault on.
    pub at: &'a str,
    pub cause: String,
}

pub fn expression(text: &str) -> Result<Expression, Fault<'_>> {
    let mut parser = Parser { rest: text, steps: Vec::new(), names: Vec::new(), depth: 0, brackets: 0 };
    if text.len() > LONGEST {
        return Err(parser.fault(format!("an expression has at most {LONGEST} bytes")));
    }
    parser.level(0)?;
    match parser.peek() {
        "" => Ok(Expression { steps: parser.steps, names: parser.names }),
        "=" => Err(parser.fault("write == to compare")),
        token => Err(parser.fault(format!("an operator is missing before `{token}`"))),
    }
}

struct Parser<'a> {
    rest: &'a str,
    steps: Vec<Step>,
    names: Vec<String>,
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
            Step::Two(_) | Step::Offer(_) => self.depth -= 1,
            Step::Choose => self.depth -= 2,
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
        let from = self.rest.trim_start();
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
        if matches!(step, Step::Fact(_)) {
            self.names.push(from[..from.len() - self.rest.len()].trim_end().to_owned());
        }
        self.push(step)
    }

    fn named(&mut self, word: &'a str) -> Parsed<'a, Step> {
        // `round` is a function and a fact.
        if let Some(step) = look_up(&FUNCTIONS, word).filter(|_| word != "round" || self.peek() == "(") {
            return self.call(step);
        }
        let fact = match word {
            "nth" => return self.nth(),
            "style" => Fact::Style(self.one_of("style")?),
            "ours" | "theirs" => Fact::Placed(mentioned(self.argument()?), word == "ours"),
            "standing" => match self.argument()? {
                "0" => Fact::Standing(0),
                "1" => Fact::Standing(1),
                at => return Err(Fault { at, cause: "a side is 0 or 1".into() }),
            },
            "seen" => {
                let at = self.expect(".").and_then(|()| self.name())?;
                let cause = || format!("the AI sees only these: {}", Sense::VARIANTS.join(", "));
                Fact::Seen(at.parse().map_err(|_| Fault { at, cause: cause() })?)
            }
            _ if let Ok(who) = word.parse() => Fact::Of(who, self.expect(".").and_then(|()| self.quality())?),
            _ => Fact::Now(word.parse().map_err(|_| Fault { at: word, cause: why_unknown(word) })?),
        };
        Ok(Step::Fact(fact))
    }

    fn call(&mut self, step: Step) -> Parsed<'a, Step> {
        let separators: &[&str] = match step {
            Step::Choose => &["(", ",", ","],
            Step::Two(_) => &["(", ","],
            _ => &["("],
        };
        for separator in separators {
            self.expect(separator)?;
            self.inner()?;
        }
        self.expect(")").map(|()| step)
    }

    /// `nth(index, first, ...)` counts from 0, and stays on the last.
    fn nth(&mut self) -> Parsed<'a, Step> {
        for separator in ["(", ","] {
            self.expect(separator)?;
            self.inner()?;
        }
        let mut place = 0_u8;
        while self.takes(",") && self.peek() != ")" {
            place = place.saturating_add(1);
            self.inner()?;
            self.push(Step::Offer(place))?;
        }
        self.expect(")").map(|()| Step::Two(Binary::Second))
    }

    fn quality(&mut self) -> Parsed<'a, Quality> {
        let word = self.name()?;
        Ok(match word {
            "has" => Quality::Status(mentioned(self.argument()?)),
            "since" => Quality::Since(mentioned(self.argument()?)),
            "left" => Quality::Left(mentioned(self.argument()?)),
            "is" => Quality::Is(mentioned(self.argument()?)),
            "doing" => Quality::Doing(mentioned(self.argument()?)),
            "holds" => Quality::Holds(self.one_of("button")?),
            "in" => Quality::In(self.one_of("stun")?),
            _ => word.parse().map_or_else(|_| Quality::Variable(mentioned(word)), Quality::Plain),
        })
    }

    fn one_of<T: VariantArray + Copy + Into<&'static str>>(&mut self, what: &str) -> Parsed<'a, T> {
        let at = self.argument()?;
        let found = T::VARIANTS.iter().copied().find(|&it| it.into() == at);
        found.ok_or_else(|| Fault { at, cause: format!("there is no {what} named \"{at}\"") })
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
    let known = Moment::VARIANTS.iter().chain(Who::VARIANTS).copied().chain(FUNCTIONS.map(|it| it.0));
    if !word.starts_with(char::is_alphabetic) {
        "a value is missing here".into()
    } else if let Some(near) = nearest(word, known).filter(|_| !Quality::is_taken(word)) {
        format!("nothing is named \"{word}\"; did you mean \"{near}\"?")
    } else {
        format!("nothing is named \"{word}\"; for a fighter's, write self.{word}")
    }
}
