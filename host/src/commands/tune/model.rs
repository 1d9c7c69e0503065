//! What the matches so far say of values that were not played, and the best of those.
//!
//! One match says almost nothing, so the optimiser works on a plane that is fitted to all those nearby.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use argmin::core::{CostFunction, Executor};
use argmin::solver::neldermead::NelderMead;

/// Among values that meet the goals, this favours the least change.
const THRIFT: f64 = 0.1;

/// The matches at one place, where each value runs from 0 to 1.
pub struct Point {
    pub at: Vec<f64>,
    /// A seed, and each goal's miss.
    pub misses: Vec<(u64, Vec<f64>)>,
}

pub struct Model<'a> {
    points: &'a [Point],
    /// For each point and each goal.
    means: Vec<Vec<f64>>,
    /// How far off a point still counts, for each value.
    reach: &'a [f64],
    /// Where the content is now.
    origin: &'a [f64],
}

impl<'a> Model<'a> {
    pub fn new(points: &'a [Point], reach: &'a [f64], origin: &'a [f64]) -> Self {
        let means = |point: &Point| {
            let mean = |goal| {
                point.misses.iter().map(|(_, it): &(_, Vec<f64>)| it[goal]).sum::<f64>()
                    / point.misses.len() as f64
            };
            (0..point.misses[0].1.len()).map(mean).collect()
        };
        Self { points, means: points.iter().map(means).collect(), reach, origin }
    }

    /// How much each point's mean counts towards the plane's height `at` a place.
    fn weights(&self, at: &[f64]) -> Vec<f64> {
        let offsets = |point: &Point| {
            let scaled =
                point.at.iter().zip(at).zip(self.reach).map(|((there, here), reach)| (there - here) / reach);
            Vec::from_iter([1.0].into_iter().chain(scaled))
        };
        let rows = Vec::from_iter(self.points.iter().map(offsets));
        let spread = (at.len() as f64).sqrt();
        let nearness = |(row, point): (&Vec<f64>, &Point)| {
            point.misses.len() as f64 * (-dot(&row[1..], &row[1..]) / spread).exp().max(1e-30)
        };
        let near = Vec::from_iter(rows.iter().zip(self.points).map(nearness));
        let total: f64 = near.iter().sum();
        let moment = |i: usize, j: usize| {
            let ridge = if i == j && i > 0 { 1e-3 } else { 0.0 };
            ridge + rows.iter().zip(&near).map(|(row, near)| near / total * row[i] * row[j]).sum::<f64>()
        };
        let column = first_of_inverse(
            (0..=at.len()).map(|i| (0..=at.len()).map(|j| moment(i, j)).collect()).collect(),
        );
        rows.iter().zip(near).map(|(row, near)| near / total * dot(row, &column)).collect()
    }

    pub fn misses(&self, at: &[f64]) -> Vec<f64> {
        let weights = self.weights(at);
        (0..self.means[0].len())
            .map(|goal| weights.iter().zip(&self.means).map(|(it, means)| it * means[goal]).sum())
            .collect()
    }

    /// The largest standard error of those. Matches that share a seed are not independent, so they count as one.
    pub fn doubt(&self, at: &[f64]) -> f64 {
        let mut pulls = BTreeMap::<(usize, u64), f64>::new();
        for ((point, means), weight) in self.points.iter().zip(&self.means).zip(self.weights(at)) {
            for (seed, misses) in &point.misses {
                for (goal, (miss, mean)) in misses.iter().zip(means).enumerate() {
                    *pulls.entry((goal, *seed)).or_default() +=
                        weight * (miss - mean) / point.misses.len() as f64;
                }
            }
        }
        let error =
            |goal| pulls.range((goal, 0)..=(goal, u64::MAX)).map(|(_, it)| it * it).sum::<f64>().sqrt();
        (0..self.means[0].len()).map(error).fold(0.0, f64::max)
    }

    fn badness(&self, at: &[f64]) -> f64 {
        let (misses, change) =
            (self.misses(at), Vec::from_iter(at.iter().zip(self.origin).map(|(a, b)| a - b)));
        dot(&misses, &misses) + THRIFT * dot(&change, &change)
    }

    /// The best place on a grid of these `steps`, within reach of `centre`.
    pub fn best(&self, centre: &[f64], steps: &[f64]) -> Result<Vec<f64>> {
        let ends = |(centre, reach): (&f64, &f64)| {
            ((centre - 1.5 * reach).max(0.0), (centre + 1.5 * reach).min(1.0))
        };
        let region = Region { model: self, bounds: centre.iter().zip(self.reach).map(ends).collect() };
        let starts = self
            .points
            .iter()
            .map(|point| &point.at[..])
            .chain([centre, self.origin])
            .map(|at| region.holding(at));
        let start = starts.min_by(|a, b| self.badness(a).total_cmp(&self.badness(b))).unwrap_or_default();
        let inwards = |axis: usize| {
            let (low, high) = region.bounds[axis];
            moved(&start, axis, (low.midpoint(high) - start[axis]).signum() * self.reach[axis] / 2.0)
        };
        let simplex = [start.clone()].into_iter().chain((0..start.len()).map(inwards)).collect();
        let solver = NelderMead::new(simplex).with_sd_tolerance(1e-7)?;
        let found = Executor::new(&region, solver).configure(|state| state.max_iters(300)).run()?;
        let mut best =
            snapped(&region.holding(&found.state.best_param.context("the search found nothing")?), steps);
        // What rounding one value costs, another may make up.
        loop {
            let neighbours =
                (0..best.len()).flat_map(|axis| [-1.0, 1.0].map(|way| moved(&best, axis, way * steps[axis])));
            let nearest = neighbours.map(|it| snapped(&region.holding(&it), steps));
            match nearest.min_by(|a, b| self.badness(a).total_cmp(&self.badness(b))) {
                Some(next) if self.badness(&next) < self.badness(&best) => best = next,
                _ => return Ok(best),
            }
        }
    }
}

struct Region<'a> {
    model: &'a Model<'a>,
    bounds: Vec<(f64, f64)>,
}

impl Region<'_> {
    fn holding(&self, at: &[f64]) -> Vec<f64> {
        at.iter().zip(&self.bounds).map(|(value, &(low, high))| value.clamp(low, high)).collect()
    }
}

impl CostFunction for &Region<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, at: &Vec<f64>) -> Result<f64> {
        let inside = self.holding(at);
        Ok(self.model.badness(&inside) + at.iter().zip(&inside).map(|(a, b)| (a - b).abs()).sum::<f64>())
    }
}

pub fn moved(at: &[f64], axis: usize, by: f64) -> Vec<f64> {
    at.iter().enumerate().map(|(index, value)| if index == axis { value + by } else { *value }).collect()
}

pub fn snapped(at: &[f64], steps: &[f64]) -> Vec<f64> {
    at.iter().zip(steps).map(|(value, step)| ((value.max(0.0) / step).round() * step).min(1.0)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The matrix is positive definite, so it needs no pivots.
fn first_of_inverse(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let size = rows.len();
    rows.iter_mut().enumerate().for_each(|(index, row)| row.push(f64::from(index == 0)));
    for index in 0..size {
        let pivot = Vec::from_iter(rows[index].iter().map(|cell| cell / rows[index][index]));
        for row in &mut rows {
            let times = row[index];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= times * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[size]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(misses: fn(f64, f64) -> Vec<f64>) -> Vec<Point> {
        let places = (0..25).map(|index| (f64::from(index / 5) / 4.0, f64::from(index % 5) / 4.0));
        places.map(|(x, y)| Point { at: vec![x, y], misses: vec![(1, misses(x, y))] }).collect()
    }

    fn best(points: &[Point], origin: [f64; 2], steps: [f64; 2]) -> Vec<f64> {
        let best = Model::new(points, &[0.5; 2], &origin).best(&[0.5; 2], &steps).unwrap();
        best.into_iter().map(|value| (value * 100.0).round()).collect()
    }

    #[test]
    fn two_goals_are_met_by_two_values_between_those_that_were_played() {
        let points = grid(|x, y| vec![20.0 * (x + y - 0.9), 20.0 * (x - y - 0.3)]);
        assert_eq!(best(&points, [0.0; 2], [0.01; 2]), [60.0, 30.0]);
    }

    #[test]
    fn a_value_that_does_not_matter_stays_and_a_fine_one_makes_up_for_a_coarse_one() {
        assert_eq!(best(&grid(|x, _| vec![20.0 * (x - 0.8)]), [0.1, 0.3], [0.01; 2]), [80.0, 30.0]);
        assert_eq!(best(&grid(|x, y| vec![20.0 * (x + y - 0.8)]), [0.0; 2], [0.5, 0.01]), [50.0, 30.0]);
    }

    #[test]
    fn matches_on_one_seed_are_no_surer_for_being_many() {
        let doubt = |seed: fn(u64, u64) -> u64| {
            let misses = |point| (0..8).map(|run| (seed(point, run), vec![(run % 2) as f64])).collect();
            let points = Vec::from_iter((0..4).map(|point| Point { at: vec![0.5], misses: misses(point) }));
            Model::new(&points, &[0.5], &[0.5]).doubt(&[0.5])
        };
        assert!((doubt(|_, run| run) / doubt(|point, run| point * 8 + run) - 2.0).abs() < 1e-6);
    }
}
