//! The figures that the runs come to, ready for a table or a plot.

use std::collections::BTreeSet;

use paperwick_api::Name;
use paperwick_api::setup::Mode;
use paperwick_app::content::Source;
use paperwick_linked::headless::{Ending, MatchSummary};

use super::moves::MoveTable;
use super::plan::{Plan, Run};
use super::stats::{self, Estimate, Sample, one};
use crate::commands::sim;

/// A table of causes is cut to this many rows for each group.
const MOST_CAUSES: usize = 6;

pub struct Findings {
    pub title: String,
    /// The name of each content.
    pub contents: Vec<String>,
    /// The path whose values they are named after.
    pub swept: Option<String>,
    pub tables: Vec<Table>,
    pub moves: Vec<MoveTable>,
    pub spreads: Vec<Spread>,
    /// For each run that reached the limit: its content, and a command that plays it again.
    pub stalls: Vec<(usize, String)>,
}

pub struct Table {
    pub title: &'static str,
    pub unit: Unit,
    /// The value of a fair contest.
    pub par: Option<f64>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    /// By content.
    pub estimates: Vec<Option<Estimate>>,
    pub change: Option<Estimate>,
}

/// The values that a histogram is made of, by content.
pub struct Spread {
    pub title: String,
    pub values: Vec<Vec<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// A yes or a no from each run.
    Odds,
    /// A share of many tries in each run.
    Rate,
    Mean,
    Median,
}

/// A label, and the indices of the runs that it covers.
type Set = (String, Vec<usize>);

struct Gatherer<'a> {
    plan: &'a Plan,
    trials: &'a [Vec<MatchSummary>],
    groups: Vec<Set>,
}

pub fn gather(
    plan: &Plan,
    sources: &[Source],
    contents: Vec<String>,
    trials: &[Vec<MatchSummary>],
) -> Findings {
    let groups = plan.groups.iter().enumerate();
    let groups =
        groups.map(|(group, (label, _))| (label.clone(), runs_where(plan, |run| run.group == group)));
    let gatherer = Gatherer { plan, trials, groups: groups.collect() };
    let (mut tables, spreads) = match plan.base.mode {
        Mode::Vigil => gatherer.vigil(),
        Mode::Night => gatherer.night(),
        _ => gatherer.contest(),
    };
    tables.retain(|table| !table.rows.is_empty());
    let mut stalls = Vec::new();
    for (content, trials) in trials.iter().enumerate() {
        let stalled = plan.runs.iter().zip(trials).filter(|(_, trial)| trial.ending == Ending::Stalled);
        let command = |run: &Run| sim::command(&run.setup, plan.limit.0, &sources[content]);
        stalls.extend(stalled.map(|(run, _)| (content, command(run))));
    }
    Findings { title: title(plan), contents, swept: None, tables, moves: Vec::new(), spreads, stalls }
}

fn title(plan: &Plan) -> String {
    let base = &plan.base;
    let (mode, difficulty): (&str, &str) = (base.mode.into(), base.difficulty.into());
    let place = if base.mode == Mode::Night { String::new() } else { format!(" in {}", base.arena) };
    let mut title = format!("{}{}{place}, on {difficulty}", mode[..1].to_uppercase(), &mode[1..]);
    match base.bot.filter(|_| !matches!(base.mode, Mode::Vigil | Mode::Night)) {
        Some(bot) => title += &format!(", by the {} bot", <&str>::from(bot)),
        None => title += &format!(", as {}", base.fighter),
    }
    title.extend(base.opponent.map(|opponent| format!(", against {opponent}")));
    title.extend((base.wave > 1).then(|| format!(", from wave {}", base.wave)));
    title.extend(base.night.vows.iter().chain(&base.night.lines).map(|line| format!(", with {line}")));
    title.extend(base.invincible.then_some(", invincible"));
    let last = base.seed.wrapping_add(u64::from(plan.runs_each) - 1);
    let all = plan.groups.len() * plan.runs_each as usize;
    let part = (plan.runs.len() < all).then(|| format!(", but only {} of their {all} runs", plan.runs.len()));
    format!("{title}: seeds {} to {last}{}", base.seed, part.unwrap_or_default())
}

fn runs_where(plan: &Plan, wanted: impl Fn(&Run) -> bool) -> Vec<usize> {
    (0..plan.runs.len()).filter(|&index| wanted(&plan.runs[index])).collect()
}

pub fn won(trial: &MatchSummary, as_first_player: bool) -> Sample {
    one(trial.ending == if as_first_player { Ending::Won } else { Ending::Lost })
}

fn parry_rate(_: &Run, trial: &MatchSummary) -> Sample {
    Sample { part: trial.parries.into(), whole: (trial.parries + trial.parries_missed).into() }
}

fn top_rank(_: &Run, trial: &MatchSummary) -> Sample {
    Sample { part: trial.scorings.1.into(), whole: trial.scorings.0.into() }
}

impl Gatherer<'_> {
    fn night(&self) -> (Vec<Table>, Vec<Spread>) {
        let all = &self.groups;
        let minutes = |_: &Run, trial: &MatchSummary| {
            let whole = won(trial, true).part;
            Sample { part: whole * f64::from(trial.ticks.seconds() / 60.0), whole }
        };
        let mut tables = vec![
            self.table("Dawns", Unit::Odds, all, |_, trial| won(trial, true)),
            self.table("Median fight reached", Unit::Median, all, |_, trial| one(trial.wave)),
            self.table("Minutes to dawn", Unit::Mean, all, minutes),
            self.table("Score", Unit::Mean, all, |_, trial| one(trial.score as f64)),
            self.table("Blows parried", Unit::Rate, all, parry_rate),
            self.table("Times scored at the top rank", Unit::Rate, all, top_rank),
        ];
        tables.extend(self.harms(all));
        let fights = |set: &Set| {
            self.spread(format!("Fight reached: {}", set.0), set, |trial| vec![trial.wave.into()])
        };
        (tables, all.iter().map(fights).collect())
    }

    fn vigil(&self) -> (Vec<Table>, Vec<Spread>) {
        let all = &self.groups;
        let mut tables = vec![
            self.table("Median wave", Unit::Median, all, |_, trial| one(trial.wave)),
            self.table("Mean wave", Unit::Mean, all, |_, trial| one(trial.wave)),
            self.table("Score", Unit::Mean, all, |_, trial| one(trial.score as f64)),
            self.table("Minutes", Unit::Mean, all, |_, trial| one(trial.ticks.seconds() / 60.0)),
            self.table("Blows parried", Unit::Rate, all, parry_rate),
            self.table("Times scored at the top rank", Unit::Rate, all, top_rank),
        ];
        tables.extend(self.harms(all));
        let shown =
            BTreeSet::from_iter(self.trials.iter().flatten().flat_map(|trial| trial.finishers.keys()));
        let finishers = Vec::from_iter(shown.into_iter().map(|name| (name.as_str(), name)));
        tables.push(self.causes(
            "Finishers",
            Unit::Rate,
            &self.overall(),
            &finishers,
            usize::MAX,
            |trial, kind| Sample {
                part: trial.finishers.get(kind).map_or(0.0, |&times| times.into()),
                whole: trial.finishers.values().sum::<u32>().into(),
            },
        ));
        let waves =
            |set: &Set| self.spread(format!("Wave reached: {}", set.0), set, |trial| vec![trial.wave.into()]);
        (tables, all.iter().map(waves).collect())
    }

    fn contest(&self) -> (Vec<Table>, Vec<Spread>) {
        let (plan, overall) = (self.plan, self.overall());
        let all =
            if self.groups.len() > 1 { [&self.groups[..], &overall].concat() } else { self.groups.clone() };
        let fair = |table| Table { par: Some(0.5), ..table };
        let mut tables = Vec::new();
        if plan.is_even {
            let first_named = |run: &Run, trial: &MatchSummary| won(trial, !run.swapped);
            tables.push(fair(self.table("Wins of the first named", Unit::Odds, &self.groups, first_named)));
            tables.push(fair(self.each_fighter()));
            let seat = |_: &Run, trial: &MatchSummary| won(trial, true);
            tables.push(fair(self.table("Wins from the first player's seat", Unit::Odds, &overall, seat)));
        } else {
            tables
                .push(fair(self.table("Wins of the first player", Unit::Odds, &all, |_, it| won(it, true))));
        }
        tables.push(self.table("Seconds a round", Unit::Mean, &all, |_, trial| Sample {
            part: trial.rounds.iter().map(|round| f64::from(round.seconds())).sum(),
            whole: trial.rounds.len() as f64,
        }));
        tables.push(self.table("Rounds that ran out of time", Unit::Rate, &overall, |_, trial| Sample {
            part: trial.burnt_down.into(),
            whole: trial.rounds.len() as f64,
        }));
        tables
            .push(self.table("Seconds a match", Unit::Mean, &overall, |_, trial| one(trial.ticks.seconds())));
        for (title, ending) in [("Draws", Ending::Drawn), ("Stalls", Ending::Stalled)] {
            tables.push(self.table(title, Unit::Odds, &overall, |_, trial| one(trial.ending == ending)));
        }
        tables.extend(self.harms(&overall));
        let rounds = self.spread("Seconds a round".into(), &overall[0], |trial| {
            trial.rounds.iter().map(|round| round.seconds().into()).collect()
        });
        let matches =
            self.spread("Seconds a match".into(), &overall[0], |trial| vec![trial.ticks.seconds().into()]);
        (
            tables,
            [rounds, matches].into_iter().filter(|it| it.values.iter().any(|it| !it.is_empty())).collect(),
        )
    }

    fn overall(&self) -> Vec<Set> {
        vec![("all".into(), (0..self.plan.runs.len()).collect())]
    }

    fn each_fighter(&self) -> Table {
        let runs = self.plan.runs.iter().filter(|_| self.groups.len() > 1);
        let fighters: BTreeSet<Name> =
            runs.flat_map(|run| [Some(run.setup.fighter), run.setup.opponent]).flatten().collect();
        let rows = fighters.into_iter().filter_map(|name| {
            let runs =
                runs_where(self.plan, |run| run.setup.fighter == name || run.setup.opponent == Some(name));
            self.row(Unit::Odds, name.to_string(), &runs, |run, trial| won(trial, run.setup.fighter == name))
        });
        Table { title: "Wins over all pairings", unit: Unit::Odds, par: None, rows: rows.collect() }
    }

    fn harms(&self, sets: &[Set]) -> [Table; 2] {
        let sources: BTreeSet<&Name> =
            self.trials.iter().flatten().flat_map(|trial| trial.hurts.keys()).collect();
        let sources: Vec<_> = sources.into_iter().map(|name| (name.as_str(), name)).collect();
        let damage =
            |trial: &MatchSummary, source: &Name| one(trial.hurts.get(source).copied().unwrap_or(0.0));
        let felled = |trial: &MatchSummary, source: &Name| one(trial.felled_by.as_ref() == Some(source));
        [
            self.causes("Most damage taken in a run", Unit::Mean, sets, &sources, MOST_CAUSES, damage),
            self.causes("Most often put out by", Unit::Odds, sets, &sources, MOST_CAUSES, felled),
        ]
    }

    /// For each set, its greatest causes.
    fn causes<T: Copy>(
        &self,
        title: &'static str,
        unit: Unit,
        sets: &[Set],
        causes: &[(&str, T)],
        most: usize,
        sample: impl Fn(&MatchSummary, T) -> Sample,
    ) -> Table {
        let size = |row: &Row| row.estimates.iter().flatten().map(|it| it.value).fold(0.0, f64::max);
        let mut rows = Vec::new();
        for (label, runs) in sets {
            let row = |&(name, cause): &(&str, T)| {
                let label = if sets.len() > 1 { format!("{label}: {name}") } else { name.to_owned() };
                self.row(unit, label, runs, |_, trial| sample(trial, cause))
            };
            let mut found: Vec<Row> = causes.iter().filter_map(row).filter(|row| size(row) > 0.0).collect();
            found.sort_by(|a, b| size(b).total_cmp(&size(a)));
            rows.extend(found.into_iter().take(most));
        }
        Table { title, unit, par: None, rows }
    }

    fn table(
        &self,
        title: &'static str,
        unit: Unit,
        sets: &[Set],
        sample: impl Fn(&Run, &MatchSummary) -> Sample,
    ) -> Table {
        let rows = sets.iter().filter_map(|(label, runs)| self.row(unit, label.clone(), runs, &sample));
        Table { title, unit, par: None, rows: rows.collect() }
    }

    /// `None` if nothing happened that it could be measured by.
    fn row(
        &self,
        unit: Unit,
        label: String,
        runs: &[usize],
        sample: impl Fn(&Run, &MatchSummary) -> Sample,
    ) -> Option<Row> {
        let of = |trials: &Vec<MatchSummary>| {
            runs.iter().map(|&run| sample(&self.plan.runs[run], &trials[run])).collect()
        };
        let samples: Vec<Vec<Sample>> = self.trials.iter().map(of).collect();
        let estimate = |samples: &Vec<Sample>| match unit {
            Unit::Odds | Unit::Rate => stats::rate(samples),
            Unit::Mean => stats::mean(samples),
            Unit::Median => stats::median(samples),
        };
        let estimates: Vec<_> = samples.iter().map(estimate).collect();
        let change = match (&samples[..], &estimates[..]) {
            (_, [Some(before), Some(after)]) if unit == Unit::Median => {
                Some(Estimate { value: after.value - before.value, interval: None })
            }
            ([before, after], _) if unit == Unit::Odds => stats::change_of_odds(before, after),
            ([before, after], _) => stats::change(before, after),
            _ => None,
        };
        estimates.iter().any(Option::is_some).then_some(Row { label, estimates, change })
    }

    fn spread(&self, title: String, (_, runs): &Set, values: impl Fn(&MatchSummary) -> Vec<f64>) -> Spread {
        let of = |trials: &Vec<MatchSummary>| runs.iter().flat_map(|&run| values(&trials[run])).collect();
        Spread { title, values: self.trials.iter().map(of).collect() }
    }
}
