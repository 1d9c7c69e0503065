//! The findings as tables for a terminal, and the runs as CSV.

use anyhow::Result;
use paperwick_linked::headless::MatchSummary;

use super::findings::{Findings, Row, Unit};
use super::moves::{HEADS, MoveTable};
use super::plan::Plan;
use super::plots::Axis;
use super::stats::Estimate;
use crate::commands::columns::{Align, columns};

pub const LETTERS: [&str; 2] = ["A", "B"];
const MOST_STALLS: usize = 5;
/// So many of the first tables are plotted in a terminal.
const PLOTTED: usize = 2;

impl Unit {
    pub fn is_share(self) -> bool {
        matches!(self, Self::Odds | Self::Rate)
    }
}

/// The value and the interval of each content, and then of the change.
pub fn cells(row: &Row, unit: Unit) -> Vec<[String; 2]> {
    let largest = row.estimates.iter().flatten().map(|it| it.value).fold(0.0, f64::max);
    let (scale, mark, places) = match unit {
        Unit::Odds | Unit::Rate => (100.0, "%", 1),
        _ if largest >= 100.0 => (1.0, "", 0),
        Unit::Mean if largest < 10.0 => (1.0, "", 2),
        _ => (1.0, "", 1),
    };
    let cell = |estimate: Option<Estimate>, signed: bool| {
        let number = |value: f64| {
            let digits = format!("{:.places$}", value.abs() * scale);
            let is_zero = !digits.contains(|digit| ('1'..='9').contains(&digit));
            let sign = if is_zero || value > 0.0 && !signed {
                ""
            } else if value > 0.0 {
                "+"
            } else {
                "-"
            };
            format!("{sign}{digits}")
        };
        let interval = estimate.and_then(|it| it.interval);
        [
            estimate.map_or("-".into(), |it| number(it.value) + mark),
            interval.map(|(low, high)| format!("({} to {})", number(low), number(high))).unwrap_or_default(),
        ]
    };
    let change = (row.estimates.len() == 2).then(|| cell(row.change, true));
    row.estimates.iter().map(|&estimate| cell(estimate, false)).chain(change).collect()
}

impl Row {
    pub fn has_changed(&self) -> bool {
        self.change.is_some_and(|change| change.excludes(0.0))
    }
}

impl Findings {
    /// What tells one content from the others, in a table.
    pub fn mark(&self, content: usize) -> &str {
        if self.swept.is_some() { &self.contents[content] } else { LETTERS[content] }
    }

    pub fn title_of(&self, table: &MoveTable) -> String {
        let mark = (self.contents.len() > 1).then(|| format!(", in {}", self.mark(table.content)));
        format!("Moves of {}{}", table.fighter, mark.unwrap_or_default())
    }
}

pub fn tables(findings: &Findings) -> String {
    let mut text = findings
        .swept
        .as_ref()
        .map_or_else(|| figures(findings) + &moves(findings), |path| sweep(findings, path));
    if !findings.stalls.is_empty() {
        text +=
            &format!("\nRuns that reached the tick limit: {}. To play one again:\n", findings.stalls.len());
        text.extend(findings.stalls.iter().take(MOST_STALLS).map(|(_, command)| format!("  {command}\n")));
    }
    text
}

fn sweep(findings: &Findings, path: &str) -> String {
    let mut text = format!(
        "{}\nFor each {path}. In brackets and as dashes, 95% confidence intervals.\n",
        findings.title
    );
    for table in findings.tables.iter().take(PLOTTED) {
        let axis = Axis::of(table);
        for row in &table.rows {
            let each = findings.contents.iter().zip(cells(row, table.unit)).zip(&row.estimates);
            let lines = each.map(|((name, [value, interval]), &estimate)| {
                vec![format!("  {name}"), value, interval, axis.in_text(estimate, table.par)]
            });
            let lines =
                columns(&Vec::from_iter(lines), |column| if column < 2 { Align::Right } else { Align::Left });
            text += &format!("\n{}: {}\n{lines}", table.title, row.label);
        }
    }
    text
}

fn moves(findings: &Findings) -> String {
    let mut lines = Vec::new();
    for table in &findings.moves {
        lines.extend([
            Vec::new(),
            [findings.title_of(table)].into_iter().chain(HEADS.map(String::from)).collect(),
        ]);
        lines.extend(table.rows.iter().map(|row| [&[format!("  {}", row[0])], &row[1..]].concat()));
    }
    columns(&lines, |column| if column == 0 { Align::Left } else { Align::Right })
}

fn figures(findings: &Findings) -> String {
    let compares = findings.contents.len() > 1;
    let mut text = format!("{}\n", findings.title);
    let mut lines: Vec<Vec<String>> = Vec::new();
    if compares {
        text.extend(
            LETTERS.iter().zip(&findings.contents).map(|(letter, name)| format!("{letter}: {name}\n")),
        );
        text += "In brackets, 95% confidence intervals. A star marks a change whose interval leaves out 0.\n";
    } else {
        text += &format!("With {}. In brackets, 95% confidence intervals.\n", findings.contents[0]);
    }
    for table in &findings.tables {
        let heads = ["A", "", "B", "", "B - A"].into_iter().filter(|_| compares);
        lines.extend([Vec::new(), [table.title].into_iter().chain(heads).map(String::from).collect()]);
        for row in &table.rows {
            let mut line = vec![format!("  {}", row.label)];
            line.extend(cells(row, table.unit).into_iter().flatten());
            line.extend(row.has_changed().then(|| "*".into()));
            lines.push(line);
        }
    }
    text + &columns(&lines, |column| if column % 2 == 1 { Align::Right } else { Align::Left })
}

pub fn csv(plan: &Plan, findings: &Findings, trials: &[Vec<MatchSummary>]) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = "content,bot,fighter,opponent,seed,ending,ticks,rounds,wave,score,kills,parries,parries_missed,\
        felled_by,checksum";
    table.write_record(headings.split(','))?;
    for (content, trials) in trials.iter().enumerate() {
        let mark = findings.mark(content);
        for (run, trial) in plan.runs.iter().zip(trials) {
            let setup = &run.setup;
            table.serialize((
                if mark.parse::<f64>().is_ok() { mark.to_owned() } else { as_text(mark) },
                setup.bot.map_or("", <&str>::from),
                as_text(&setup.fighter),
                as_text(&setup.opponent.unwrap_or_default()),
                setup.seed,
                format!("{:?}", trial.ending).to_lowercase(),
                trial.ticks.0,
                trial.rounds.len(),
                trial.wave,
                trial.score,
                trial.kills,
                trial.parries,
                trial.parries_missed,
                as_text(&trial.felled_by.unwrap_or_default()),
                &trial.checksum,
            ))?;
        }
    }
    Ok(table.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from taking `=1+1` for a formula, or `1-2` for a date.
fn as_text(name: &str) -> String {
    let is_plain = name.chars().next().is_none_or(|first| first.is_alphabetic() || first == '_');
    // Where the separator is a semicolon or a tab, a spreadsheet would begin a new cell after one.
    let name = name.replace(';', ";'").replace('\t', "\t'");
    if is_plain { name } else { format!("'{name}") }
}
