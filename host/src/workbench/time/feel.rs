//! How a take felt, in numbers.

use paperwick_api::take::Feel;
use serde::Serialize;

/// One measure of two takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gauge {
    pub name: &'static str,
    pub unit: &'static str,
    pub earlier: f32,
    pub latest: f32,
    /// From the span's start: the first tick on which they part.
    #[serde(skip)]
    pub parting: usize,
}

/// A name, a unit, what a tick has of it, and how two ticks' add up.
type Measure = (&'static str, &'static str, fn(&Feel) -> f32, fn(f32, f32) -> f32);

const MEASURES: [Measure; 6] = {
    let sum = |a, b| a + b;
    [
        ("distance", "px", |it| it.travel, sum),
        ("knockback", "px", |it| it.knockback, sum),
        ("time to act", "ticks", |it| it.is_busy.into(), sum),
        ("hit-stop", "ticks", |it| it.is_stopped.into(), sum),
        ("shake", "px", |it| it.shake, f32::max),
        ("shaking", "ticks", |it| (it.shake >= 0.5).into(), sum),
    ]
};

pub fn gauges(earlier: &[Feel], latest: &[Feel]) -> Vec<Gauge> {
    let gauge = |(name, unit, of, add): Measure| {
        let total = |feels: &[Feel]| (feels.iter().map(of).fold(0.0, add) * 10.0).round() / 10.0;
        let parting = earlier.iter().zip(latest).position(|(then, now)| of(then) != of(now));
        Gauge { name, unit, earlier: total(earlier), latest: total(latest), parting: parting.unwrap_or(0) }
    };
    MEASURES.map(gauge).into()
}
