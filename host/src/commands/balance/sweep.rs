//! One value of the content, over a range or a list.

use std::str::FromStr;

use anyhow::Result;
use paperwick_app::content::Source;
use paperwick_mods::Setting;

use super::plots::round_step;

const MOST_VALUES: usize = 40;
/// A range is cut into at most this many steps.
const STEPS: f64 = 8.0;

/// `PATH=LOW..HIGH`.
#[derive(Clone, Debug)]
pub struct Range {
    pub path: String,
    pub low: f64,
    pub high: f64,
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Setting { path, value } = text.parse()?;
        let (low, high) = ends(&value)
            .ok_or("give a path and two numbers, the lower first: fighters.heron.health=70..130")?;
        Ok(Self { path, low, high })
    }
}

pub fn ends(text: &str) -> Option<(f64, f64)> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() <= 1e9);
    let (low, high) = text.split_once("..")?;
    number(low).zip(number(high.trim_start_matches('='))).filter(|(low, high)| low < high)
}

impl Range {
    /// Fails if the content refuses either end. Only its schema knows whether it takes a fraction.
    pub fn is_whole(&self, source: &Source) -> Result<bool> {
        let takes = |value: f64| source.setting([Setting::new(&self.path, value)])?.open().map(drop);
        takes(self.low).and_then(|()| takes(self.high))?;
        Ok(self.low.fract() == 0.0 && self.high.fract() == 0.0 && takes(self.low + 0.5).is_err())
    }
}

/// Without the dust that adding up tenths leaves.
pub fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

#[derive(Clone, Debug)]
pub struct Sweep {
    pub path: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    Range(Range),
    List(Vec<String>),
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Setting { path, value } = text.parse()?;
        if value.contains("..") {
            return Ok(Self { path, values: Values::Range(text.parse()?) });
        }
        let list = Vec::from_iter(value.split(',').map(|value| value.trim().to_owned()));
        let fits = (2..=MOST_VALUES).contains(&list.len());
        fits.then_some(Self { path, values: Values::List(list) })
            .ok_or("give LOW..HIGH, or 2 to 40 values with commas")
    }
}

impl Sweep {
    pub fn tunings(&self, source: &Source) -> Result<Vec<(String, Source)>> {
        let values = match &self.values {
            Values::List(list) => list.clone(),
            Values::Range(range) => {
                let least = if range.is_whole(source)? { 1.0 } else { 0.0 };
                let step = round_step((range.high - range.low) / STEPS).max(least);
                let inner = (0..).map(|index| tidy(range.low + f64::from(index) * step));
                inner.take_while(|&it| it < range.high).chain([range.high]).map(|it| it.to_string()).collect()
            }
        };
        values
            .into_iter()
            .map(|value| Ok((value.clone(), source.setting([Setting::new(&self.path, value)])?)))
            .collect()
    }
}
