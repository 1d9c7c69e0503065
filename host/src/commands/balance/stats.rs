//! Estimates with 95% confidence intervals.
//!
//! Every figure is a ratio of two sums over runs. Runs are independent, but the blows or rounds within
//! one are not, so the spread is always measured between runs.

const Z: f64 = 1.959_964;

/// What one run adds to a figure. A plain mean has a `whole` of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub part: f64,
    pub whole: f64,
}

pub fn one(part: impl Into<f64>) -> Sample {
    Sample { part: part.into(), whole: 1.0 }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// `None` when there are too few runs to give one.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    fn around(value: f64, error: Option<f64>) -> Self {
        Self { value, interval: error.map(|error| (value - error, value + error)) }
    }

    pub fn excludes(&self, value: f64) -> bool {
        self.interval.is_some_and(|(low, high)| value < low || value > high)
    }
}

/// The ratio, and how far each run pulls it. The pulls sum to 0.
fn ratio(samples: &[Sample]) -> Option<(f64, Vec<f64>)> {
    let whole: f64 = samples.iter().map(|sample| sample.whole).sum();
    let value = samples.iter().map(|sample| sample.part).sum::<f64>() / whole;
    let pull = |sample: &Sample| (sample.part - value * sample.whole) / whole;
    (whole > 0.0).then(|| (value, samples.iter().map(pull).collect()))
}

fn squares(pulls: &[f64]) -> f64 {
    pulls.iter().map(|pull| pull * pull).sum()
}

/// Half of Student's interval.
fn margin(pulls: &[f64]) -> Option<f64> {
    let count = pulls.len() as f64;
    (pulls.len() > 1).then(|| student(pulls.len() - 1) * (squares(pulls) * count / (count - 1.0)).sqrt())
}

/// The 97.5th percentile of Student's t: exact where the series in 1/freedom is poor.
fn student(freedom: usize) -> f64 {
    let series =
        |n: f64| Z + 2.372_272 / n + 2.822_5 / n.powi(2) + 2.555_85 / n.powi(3) + 1.589_5 / n.powi(4);
    [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or_else(|| series(freedom as f64))
}

/// Student's interval, for an amount that cannot be negative.
pub fn mean(samples: &[Sample]) -> Option<Estimate> {
    let (value, pulls) = ratio(samples)?;
    Some(Estimate { value, interval: margin(&pulls).map(|error| ((value - error).max(0.0), value + error)) })
}

/// Wilson's interval. Where a run has many tries, it counts as many as their spread is worth.
pub fn rate(samples: &[Sample]) -> Option<Estimate> {
    let (value, pulls) = ratio(samples)?;
    let tries: f64 = samples.iter().map(|sample| sample.whole).sum();
    let runs = samples.iter().filter(|sample| sample.whole > 0.0).count() as f64;
    let variance = squares(&pulls);
    let worth = if variance > 1e-18 { (value * (1.0 - value) / variance).min(tries) } else { runs };
    let shrink = Z * Z / worth;
    let middle = (value + shrink / 2.0) / (1.0 + shrink);
    let error = Z * (value * (1.0 - value) / worth + shrink / worth / 4.0).sqrt() / (1.0 + shrink);
    Some(Estimate { value, interval: Some(((middle - error).max(0.0), (middle + error).min(1.0))) })
}

/// With the interval between two of the sorted values, which holds for any distribution.
pub fn median(samples: &[Sample]) -> Option<Estimate> {
    let mut values: Vec<f64> = samples.iter().map(|sample| sample.part).collect();
    values.sort_by(f64::total_cmp);
    let count = values.len();
    let value = (values.get(count / 2)? + values[(count - 1) / 2]) / 2.0;
    // The binomial's tail, in logarithms because a half to the power of thousands is 0.
    let (mut log_chance, mut tail, mut outside) = (-(count as f64) * std::f64::consts::LN_2, 0.0, 0);
    loop {
        tail += log_chance.exp();
        if tail > 0.025 {
            break;
        }
        outside += 1;
        log_chance += ((count + 1 - outside) as f64 / outside as f64).ln();
    }
    Some(Estimate { value, interval: (outside > 0).then(|| (values[outside - 1], values[count - outside])) })
}

/// `after` less `before`, where the samples at each place share a seed.
pub fn change(before: &[Sample], after: &[Sample]) -> Option<Estimate> {
    let ((old, old_pulls), (new, new_pulls)) = (ratio(before)?, ratio(after)?);
    let pulls: Vec<f64> = new_pulls.iter().zip(old_pulls).map(|(new, old)| new - old).collect();
    Some(Estimate::around(new - old, margin(&pulls)))
}

/// Likewise for a yes or a no from each run, by Agresti and Min's interval: a few seeds that all agree
/// do not prove that nothing changed.
pub fn change_of_odds(before: &[Sample], after: &[Sample]) -> Option<Estimate> {
    let count = |rose: bool| {
        let pairs = before.iter().zip(after);
        pairs.filter(|(old, new)| old.part != new.part && (new.part > old.part) == rose).count() as f64
    };
    let (gained, lost, padded) = (count(true), count(false), before.len() as f64 + 2.0);
    let error = Z * (gained + lost + 1.0 - (gained - lost).powi(2) / padded).sqrt() / padded;
    let (value, middle) = ((gained - lost) / before.len() as f64, (gained - lost) / padded);
    let interval = Some(((middle - error).clamp(-1.0, value), (middle + error).clamp(value, 1.0)));
    (!before.is_empty()).then_some(Estimate { value, interval })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each(values: impl IntoIterator<Item = f64>) -> Vec<Sample> {
        values.into_iter().map(|part| Sample { part, whole: 1.0 }).collect()
    }

    fn wins(wins: usize, of: usize) -> Vec<Sample> {
        each((0..of).map(|index| f64::from(index < wins)))
    }

    #[track_caller]
    fn spans(estimate: Option<Estimate>, low: f64, high: f64) {
        let (from, to) = estimate.unwrap().interval.unwrap();
        assert!((from - low).abs() < 1e-3 && (to - high).abs() < 1e-3, "{from} to {to}");
    }

    #[test]
    fn a_win_rate_has_wilsons_interval_even_when_nobody_wins() {
        spans(rate(&wins(81, 263)), 0.2553, 0.3662);
        spans(rate(&wins(0, 20)), 0.0, 0.1611);
        spans(rate(&wins(20, 20)), 0.8389, 1.0);
    }

    #[test]
    fn many_tries_in_runs_that_go_all_one_way_count_as_one_try_each() {
        let times_fifty = |sample: Sample| Sample { part: sample.part * 50.0, whole: 50.0 };
        let clumped: Vec<_> = wins(81, 263).into_iter().map(times_fifty).collect();
        spans(rate(&clumped), 0.2553, 0.3662);
    }

    #[test]
    fn a_mean_has_students_interval_and_one_run_has_none() {
        spans(mean(&each([11.0, 12.0, 13.0, 14.0, 15.0])), 11.037, 14.963);
        spans(mean(&each((1..=10).map(f64::from))), 3.334, 7.666);
        assert_eq!(mean(&each([4.0])), Some(Estimate { value: 4.0, interval: None }));
        assert_eq!(mean(&[Sample { part: 0.0, whole: 0.0 }]), None);
    }

    #[test]
    fn a_median_lies_between_the_ranks_that_the_binomial_gives() {
        spans(median(&each((1..=20).map(f64::from))), 6.0, 15.0);
        spans(median(&each((1..=10_000).map(f64::from))), 4902.0, 5099.0);
        assert_eq!(median(&each([1.0, 2.0, 9.0])), Some(Estimate { value: 2.0, interval: None }));
    }

    #[test]
    fn a_change_is_judged_seed_by_seed_and_not_by_the_spread_between_seeds() {
        let (before, after) =
            (each([10.0, 200.0, 3000.0, 40.0, 500.0]), each([11.0, 202.0, 3003.0, 44.0, 505.0]));
        spans(change(&before, &after), 1.037, 4.963);
        spans(change_of_odds(&wins(5, 18), &wins(5, 18)), -0.098, 0.098);
        assert!(change_of_odds(&wins(10, 40), &wins(20, 40)).unwrap().excludes(0.0));
    }
}
