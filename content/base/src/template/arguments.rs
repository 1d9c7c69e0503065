//! Finds and checks the arguments of one use of a template.

use paperwick_api::source::Problem;
use paperwick_ron::{Kind, Value};

use super::{Parameter, Template};
use crate::sheet::Sheet;
use crate::text::nearest;

/// A value, and the text that it lies in.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub value: Value<'a>,
    pub sheet: &'a Sheet,
}

impl Placed<'_> {
    pub fn problem(self, cause: impl Into<String>) -> Problem {
        self.sheet.origin(self.value.entry_span().start).problem(cause)
    }

    pub fn get(self, path: &str) -> Option<Self> {
        let value = path.split('.').try_fold(self.value, |value, key| value.child(key))?;
        Some(Self { value, ..self })
    }
}

pub struct Arguments<'a> {
    pub template: &'a Template,
    pub given: Placed<'a>,
    /// The template as it is written.
    pub body: Placed<'a>,
    pub owner: &'a str,
}

impl<'a> Arguments<'a> {
    pub fn get(&self, path: &str) -> Option<Placed<'a>> {
        let usual = || Some(Placed { value: self.body.value.child("defaults")?.child(path)?, ..self.body });
        self.given.get(path).or_else(usual)
    }

    pub fn are_all_there(&self) -> bool {
        self.template.takes.keys().all(|path| self.get(path).is_some())
    }

    pub fn check(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if !self.template.shared && self.template.reads.is_none() {
            self.find_strays(self.given, "", &mut problems);
        }
        // What seems to be missing is most likely what was misspelt.
        let has_strays = !problems.is_empty();
        for (path, &parameter) in &self.template.takes {
            problems.extend(match self.get(path) {
                Some(it) => why_unfit(it.value, parameter).map(|why| it.problem(format!("{path} {why}"))),
                None => {
                    (!has_strays).then(|| self.given.problem(format!("this needs a field named `{path}`")))
                }
            });
        }
        problems
    }

    fn find_strays(&self, group: Placed, prefix: &str, problems: &mut Vec<Problem>) {
        if group.value.kind() != Kind::Struct {
            return;
        }
        let known =
            || self.template.takes.keys().filter_map(|path| path.strip_prefix(prefix)?.split('.').next());
        let mut seen = Vec::new();
        for value in group.value.children() {
            let (key, field) = (value.key(), Placed { value, ..group });
            if seen.contains(&key) {
                problems.push(field.problem(format!("`{key}` is here twice")));
            } else if !known().any(|name| name == key) {
                let hint = nearest(&key, known()).map(|near| format!("; did you mean `{near}`?"));
                problems.push(
                    field
                        .problem(format!("there is no field named `{key}` here{}", hint.unwrap_or_default())),
                );
            } else if !self.template.takes.contains_key(&format!("{prefix}{key}")) {
                self.find_strays(field, &format!("{prefix}{key}."), problems);
            }
            seen.push(key);
        }
    }
}

fn why_unfit(value: Value, parameter: Parameter) -> Option<String> {
    let all = |kind, fits: fn(f64) -> bool| {
        value.kind() == kind && value.children().all(|item| item.number().is_some_and(fits))
    };
    let number = |fits: &dyn Fn(f64) -> bool| value.number().is_some_and(fits);
    let (fits, wanted) = match parameter {
        Parameter::Value => return None,
        Parameter::Number => (number(&|_| true), "must be a number".into()),
        Parameter::Positive => (number(&|it| it > 0.0), "must be more than 0".into()),
        Parameter::NotNegative => (number(&|it| it >= 0.0), "must be a number that is not negative".into()),
        Parameter::Within(low, high) => {
            (number(&|it| (low..=high).contains(&(it as f32))), format!("must be from {low} to {high}"))
        }
        Parameter::Whole(least) => (
            number(&|it| it >= least.into() && it.fract() == 0.0),
            format!("must be a whole number of at least {least}"),
        ),
        Parameter::Pair => (
            all(Kind::Tuple, |_| true) && value.children().count() == 2,
            "must be two numbers in brackets".into(),
        ),
        Parameter::Amounts => {
            (all(Kind::List, |it| it >= 0.0), "must be a list of numbers, none negative".into())
        }
    };
    (!fits).then(|| format!("{wanted}, but is {}", value.source()))
}
