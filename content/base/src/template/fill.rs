//! Writes out a part of a template with its arguments in place.

use std::ops::Range;

use paperwick_api::source::Problem;
use paperwick_ron::{Kind, Value};

use super::arguments::{Arguments, Placed};
use crate::expression::Expression;
use crate::sheet::{Edit, Sheet};

const OWNER: &str = "owner";

impl Arguments<'_> {
    /// `span` is that of `part`, with or without its key.
    pub fn fill(&self, part: Value, span: Range<usize>) -> Result<Sheet, Problem> {
        let (source, mut edits) = (self.body.sheet, Vec::new());
        let texts = part.inside().filter(|it| it.kind() == Kind::Text).map(Value::span);
        let keys = part.inside().filter_map(Value::key_span).filter(|key| key.start >= span.start);
        for at in texts
            .chain(keys)
            .filter(|at| source.text[at.clone()].contains('$') || source.text[at.clone()].starts_with("\"="))
        {
            let with = self.fill_text(at.clone())?;
            edits.push(Edit { span: at.start - span.start..at.end - span.start, with });
        }
        let mut sheet = source.part(span);
        sheet.edit(edits);
        Ok(sheet)
    }

    /// `span` is of a text with its quotes.
    fn fill_text(&self, span: Range<usize>) -> Result<Sheet, Problem> {
        let source = self.body.sheet;
        let inner = source.text[span.clone()].trim_matches('"');
        if let Some(Placed { value, sheet }) = inner.strip_prefix('$').and_then(|path| self.get(path)) {
            return Ok(sheet.part(value.span()));
        }
        let (mut filled, mut at, mut blamed) = (Sheet::default(), span.start, source.origin(span.start));
        while let Some(dollar) = source.text[at..span.end].find('$').map(|found| at + found) {
            filled.copy(source, at..dollar);
            let rest = &source.text[dollar + 1..span.end];
            let length =
                rest.find(|it: char| !it.is_alphanumeric() && !"_.".contains(it)).unwrap_or(rest.len());
            match self.get(&rest[..length]) {
                Some(Placed { value, sheet }) => {
                    blamed = sheet.origin(value.span().start);
                    filled.write(&spelling(value), blamed.clone());
                    at = dollar + 1 + length;
                }
                None if rest.starts_with(OWNER) => {
                    filled.write(self.owner, source.origin(dollar));
                    at = dollar + 1 + OWNER.len();
                }
                None => {
                    let cause = format!("this template takes nothing named `{}`", &rest[..length]);
                    return Err(source.origin(dollar).problem(cause));
                }
            }
        }
        filled.copy(source, at..span.end);
        let Some(sum) = filled.text.trim_matches('"').strip_prefix('=') else { return Ok(filled) };
        let (number, mut worked) =
            (Expression::work_out(sum).map_err(|cause| blamed.problem(cause))?, Sheet::default());
        worked.write(&number.to_string(), blamed);
        Ok(worked)
    }
}

/// As it reads inside an expression or a name.
fn spelling(value: Value) -> String {
    match (value.number(), value.text()) {
        (Some(number), _) if number < 0.0 => format!("({number})"),
        (Some(number), _) => number.to_string(),
        (_, Some(text)) => text.into_owned(),
        _ if value.is_group() => Vec::from_iter(value.children().map(spelling)).join(", "),
        _ => value.source().into(),
    }
}
