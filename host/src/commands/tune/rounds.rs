//! The search: rounds of matches around the best values so far, each nearer and longer than the last.

use std::time::Instant;

use anyhow::Result;
use paperwick_app::content::Source;
use paperwick_mods::{Setting, value_at};
use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::model::{Model, Point, moved, snapped};
use crate::commands::balance::plan::Plan;
use crate::commands::balance::sweep::{Range, tidy};
use crate::commands::search::Pool;

/// A round's matches, at first and at most. Each has half as many again as the last.
const MATCHES: (f64, f64) = (120.0, 600.0);
/// How far a round's values lie from the best, as a share of their ranges, at first and at least.
const REACH: (f64, f64) = (0.5, 0.12);

/// A value that changes nothing in so many matches is taken to have no part in them.
const PROBES: usize = 20;

/// One value to vary.
pub struct Axis {
    range: Range,
    step: f64,
    /// As the content has it.
    pub now: Option<f64>,
}

impl Axis {
    pub fn new(range: &Range, source: &Source) -> Result<Self> {
        let fine = 10_f64.powf(((range.high - range.low) / 50.0).log10().floor());
        let step = fine.max(if range.is_whole(source)? { 1.0 } else { 1e-6 });
        let now = value_at(&source.files, &range.path)?.and_then(|text| text.replace('_', "").parse().ok());
        Ok(Self { range: range.clone(), step, now })
    }

    fn width(&self) -> f64 {
        self.range.high - self.range.low
    }

    /// Whether its two ends make any difference at all to a few matches.
    pub fn matters(&self, plan: &Plan, source: &Source) -> Result<bool> {
        let [low, high] =
            [self.range.low, self.range.high].map(|end| source.setting([Setting::new(self.path(), end)]));
        let (low, high) = (low?.open()?.content, high?.open()?.content);
        for seed in 0..PROBES.max(plan.groups.len()) {
            let run = plan.run(seed % plan.groups.len(), seed as u64);
            if plan.play(&run, source, &low)? != plan.play(&run, source, &high)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn value(&self, share: f64) -> f64 {
        tidy(self.range.low + share * self.width())
    }

    pub fn path(&self) -> &str {
        &self.range.path
    }
}

/// The matches of one round at one place.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    round: u32,
    at: Vec<f64>,
    /// A seed's index, and each goal's measure.
    pub runs: Vec<(u64, Vec<f64>)>,
}

pub struct Search<'a> {
    pub plan: &'a Plan,
    pub source: &'a Source,
    pub axes: &'a [Axis],
    pub goals: &'a [Goal],
    pub pool: &'a Pool,
    pub deadline: Instant,
    pub batches: Vec<Batch>,
    pub best: Vec<f64>,
    /// No match has had this seed, or any after it.
    pub next_seed: u64,
}

/// What the model makes of the best values, in slacks.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub miss: f64,
    pub doubt: f64,
    pub has_moved: bool,
}

impl Search<'_> {
    pub fn rounds(&self) -> u32 {
        self.batches.iter().map(|batch| batch.round + 1).max().unwrap_or(0)
    }

    pub fn matches(&self) -> usize {
        self.batches.iter().map(|batch| batch.runs.len()).sum()
    }

    pub fn settings(&self, at: &[f64]) -> Vec<Setting> {
        self.axes.iter().zip(at).map(|(axis, &share)| Setting::new(axis.path(), axis.value(share))).collect()
    }

    fn steps(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.step / axis.width()).collect()
    }

    fn reach(&self, round: u32) -> Vec<f64> {
        let share = (REACH.0 * 0.65_f64.powi(round as i32)).max(REACH.1);
        self.steps().into_iter().map(|step| share.max(step)).collect()
    }

    pub fn play_a_round(&mut self) -> Result<()> {
        let (round, steps) = (self.rounds(), self.steps());
        let ways: &[f64] = if round == 0 { &[-1.0, -0.5, 0.5, 1.0] } else { &[-0.7, 0.7] };
        let mut places = vec![self.best.clone()];
        for (axis, reach) in self.reach(round).into_iter().enumerate() {
            places.extend(ways.iter().map(|way| moved(&self.best, axis, way * reach)));
        }
        places = places.iter().map(|at| snapped(at, &steps)).collect();
        places.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        places.dedup();
        let matches = (MATCHES.0 * 1.5_f64.powi(round as i32)).min(MATCHES.1);
        let batches = self.play(&places, (matches as u64 / places.len() as u64).max(12))?;
        self.batches.extend(batches);
        Ok(())
    }

    /// The same new seeds at each place. Values that the content refuses together are passed over.
    pub fn play(&mut self, places: &[Vec<f64>], seeds: u64) -> Result<Vec<Batch>> {
        let mut tunings = Vec::new();
        for at in places {
            let source = self.source.setting(self.settings(at))?;
            tunings.extend(source.open().ok().map(|session| (at, source, session.content)));
        }
        // Every pairing, from both seats.
        let groups = self.plan.groups.len() as u64;
        let seeds = self.next_seed..self.next_seed + seeds.next_multiple_of(2 * groups);
        self.next_seed = seeds.end;
        let jobs =
            Vec::from_iter(seeds.flat_map(|seed| (0..tunings.len()).map(move |tuning| (seed, tuning))));
        let played = self.pool.until_interrupted(&jobs, |&(seed, tuning)| {
            if Instant::now() >= self.deadline {
                return Ok(None);
            }
            let (run, (_, source, content)) =
                (self.plan.run((seed / 2 % groups) as usize, seed), &tunings[tuning]);
            let trial = self.plan.play(&run, source, content)?;
            self.pool.bar.inc(1);
            Ok(Some(Vec::from_iter(self.goals.iter().map(|goal| goal.of(&run, &trial)))))
        })?;
        let round = self.rounds();
        let mut batches =
            Vec::from_iter(tunings.iter().map(|&(at, ..)| Batch { round, at: at.clone(), runs: Vec::new() }));
        for (&(seed, tuning), measures) in jobs.iter().zip(played) {
            batches[tuning].runs.extend(measures.flatten().map(|measures| (seed, measures)));
        }
        batches.retain(|batch| !batch.runs.is_empty());
        Ok(batches)
    }

    fn point(&self, batch: &Batch) -> Point {
        let misses =
            |measures: &[f64]| self.goals.iter().zip(measures).map(|(goal, &it)| goal.miss(it)).collect();
        Point {
            at: batch.at.clone(),
            misses: batch.runs.iter().map(|(seed, it)| (*seed, misses(it))).collect(),
        }
    }

    /// The largest standard error of these batches' mean misses.
    pub fn doubt_in(&self, batches: &[Batch]) -> f64 {
        let points = Vec::from_iter(batches.iter().map(|batch| self.point(batch)));
        Model::new(&points, &self.reach(0), &self.best).doubt(&self.best)
    }

    /// Moves `best` to where the first so many rounds put it.
    pub fn settle(&mut self, rounds: u32) -> Result<Forecast> {
        let points =
            Vec::from_iter(self.batches.iter().filter(|it| it.round < rounds).map(|it| self.point(it)));
        anyhow::ensure!(
            !points.is_empty(),
            "no match was played in time, or the content refuses these values together"
        );
        let share = |axis: &Axis| axis.now.map_or(0.5, |now| (now - axis.range.low) / axis.width());
        let (origin, reach) = (Vec::from_iter(self.axes.iter().map(share)), self.reach(rounds - 1));
        let model = Model::new(&points, &reach, &origin);
        let best = model.best(&self.best, &self.steps())?;
        let has_moved = best
            .iter()
            .zip(&self.best)
            .zip(&reach)
            .any(|((new, old), reach)| (new - old).abs() > reach / 2.0);
        let miss = model.misses(&best).into_iter().map(f64::abs).fold(0.0, f64::max);
        let forecast = Forecast { miss, doubt: model.doubt(&best), has_moved };
        self.best = best;
        Ok(forecast)
    }
}
