//! What the matches should come to.

use std::fmt;
use std::str::FromStr;

use paperwick_api::setup::Mode;
use paperwick_linked::headless::MatchSummary;
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::commands::balance::findings::won;
use crate::commands::balance::plan::Run;
use crate::commands::balance::stats::{self, Estimate};
use crate::commands::balance::sweep::ends;

/// How near to a half the share of runs beyond a median must be.
const MEDIAN_SLACK: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    WinRate,
    MedianWave,
    MeanWave,
    Seconds,
    RoundSeconds,
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub measure: Measure,
    target: f64,
    /// Either way.
    slack: f64,
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let measure =
            name.trim().parse().map_err(|_| format!("a goal is one of {}", Measure::VARIANTS.join(", ")))?;
        let alone = |target: f64| match measure {
            Measure::WinRate => (target, 0.03),
            Measure::MedianWave => (target, 0.5),
            _ => (target, target * 0.05),
        };
        let ranged = ends(value).map(|(low, high)| (low.midpoint(high), (high - low) / 2.0));
        let most = if measure == Measure::WinRate { 1.0 } else { 1e6 };
        let given = ranged.or_else(|| value.trim().parse().ok().map(alone));
        let (target, slack) = given
            .filter(|&(target, slack)| (0.0..=most).contains(&target) && slack > 0.0)
            .ok_or_else(|| format!("give {name} a number up to {most}, or LOW..HIGH"))?;
        Ok(Self { measure, target, slack })
    }
}

impl Goal {
    pub fn name(&self) -> &'static str {
        self.measure.into()
    }

    pub fn suits(&self, mode: Mode) -> bool {
        match self.measure {
            Measure::WinRate => mode != Mode::Vigil,
            Measure::MedianWave | Measure::MeanWave => matches!(mode, Mode::Vigil | Mode::Night),
            Measure::RoundSeconds => matches!(mode, Mode::Duel | Mode::Procession),
            Measure::Seconds => true,
        }
    }

    pub fn of(&self, run: &Run, trial: &MatchSummary) -> f64 {
        match self.measure {
            Measure::WinRate => won(trial, !run.swapped).part,
            Measure::MedianWave | Measure::MeanWave => trial.wave.into(),
            Measure::RoundSeconds if !trial.rounds.is_empty() => {
                trial.rounds.iter().map(|round| f64::from(round.seconds())).sum::<f64>()
                    / trial.rounds.len() as f64
            }
            Measure::Seconds | Measure::RoundSeconds => trial.ticks.seconds().into(),
        }
    }

    /// How far one run is over the goal, in slacks. The goal is met where the mean of this is within 1 of 0.
    pub fn miss(&self, value: f64) -> f64 {
        if self.measure != Measure::MedianWave {
            return (value - self.target) / self.slack;
        }
        // A median moves in jumps, but the share of runs beyond it does not. The rest gives a slope far from it.
        let over = value - self.target;
        let side = (over / (self.slack + 0.5)).clamp(-1.0, 1.0) / 2.0;
        (side + 0.01 * over.clamp(-10.0, 10.0)) / MEDIAN_SLACK
    }

    pub fn estimate(&self, values: impl Iterator<Item = f64>) -> Option<Estimate> {
        let samples = Vec::from_iter(values.map(stats::one));
        match self.measure {
            Measure::WinRate => stats::rate(&samples),
            Measure::MedianWave => stats::median(&samples),
            _ => stats::mean(&samples),
        }
    }

    pub fn is_met_by(&self, value: f64) -> bool {
        (value - self.target).abs() <= self.slack + 1e-9
    }

    pub fn spelt(&self, value: f64) -> String {
        if self.measure == Measure::WinRate {
            format!("{:.1}%", value * 100.0)
        } else {
            format!("{value:.1}")
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} to {}",
            self.spelt((self.target - self.slack).max(0.0)),
            self.spelt(self.target + self.slack)
        )
    }
}
