//! Plots, as SVG or in characters.

use super::findings::{Row, Spread, Table};
use super::stats::Estimate;

/// The shape of each content's points, so that colour is not needed to tell them apart.
pub const MARKS: [&str; 2] = ["&#9679;", "&#9632;"];
pub const COLORS: [&str; 2] = ["#b5451b", "#27507f"];
const INK: &str = "#6f6250";
const GRID: &str = "#e6dbc2";
const WIDTH: f64 = 330.0;
const MARGIN: f64 = 24.0;

/// The least of 1, 2, 5, 10, 20 and so on, down as well as up, that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.max(1e-3).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|&step| step >= size).unwrap_or(10.0 * power)
}

fn short(value: f64) -> String {
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    match value {
        1e6.. => format!("{}M", rounded(value / 1e6)),
        1e4.. => format!("{}k", rounded(value / 1e3)),
        _ => rounded(value).to_string(),
    }
}

fn svg(height: f64, body: &str) -> String {
    format!(
        "<svg width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" role=\"img\">{body}</svg>"
    )
}

fn line(color: &str, [x1, y1, x2, y2]: [f64; 4]) -> String {
    format!("<line stroke=\"{color}\" x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\"/>")
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(
        "<text fill=\"{INK}\" font-size=\"11\" x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>"
    )
}

fn rect(content: usize, [x, y, width, height]: [f64; 4]) -> String {
    let color = COLORS[content];
    format!("<rect fill=\"{color}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>")
}

/// The scale that the rows of one table share, from 0.
pub struct Axis {
    step: f64,
    steps: u32,
    is_share: bool,
}

impl Axis {
    pub fn of(table: &Table) -> Self {
        let estimates = table.rows.iter().flat_map(|row| row.estimates.iter().flatten());
        let highest = estimates.map(|it| it.interval.map_or(it.value, |(_, high)| high)).fold(0.0, f64::max);
        let step = if table.par.is_some() { 0.25 } else { round_step(highest / 5.0) };
        let steps = if table.par.is_some() { 4 } else { (highest / step).ceil().max(1.0) as u32 };
        Self { step, steps, is_share: table.unit.is_share() }
    }

    fn x(&self, value: f64) -> f64 {
        MARGIN + value / (self.step * f64::from(self.steps)) * (WIDTH - 2.0 * MARGIN)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|step| f64::from(step) * self.step)
    }

    fn name(&self, value: f64) -> String {
        if self.is_share { short(value * 100.0) + "%" } else { short(value) }
    }

    fn share(&self, value: f64) -> f64 {
        (value / (self.step * f64::from(self.steps))).clamp(0.0, 1.0)
    }

    /// An estimate and its interval in characters, with a bar at `par`.
    pub fn in_text(&self, estimate: Option<Estimate>, par: Option<f64>) -> String {
        const COLUMNS: usize = 41;
        let (mut line, at) =
            ([' '; COLUMNS], |value| (self.share(value) * (COLUMNS - 1) as f64).round() as usize);
        if let Some((low, high)) = estimate.and_then(|it| it.interval) {
            line[at(low)..=at(high)].fill('-');
        }
        par.into_iter().for_each(|par| line[at(par)] = '|');
        estimate.into_iter().for_each(|it| line[at(it.value)] = 'o');
        format!("[{}]", String::from_iter(line))
    }

    /// One row of a sweep, over the names of its `values`.
    pub fn curve(&self, row: &Row, par: Option<f64>, values: &[String]) -> String {
        const FLOOR: f64 = 150.0;
        const LEFT: f64 = 42.0;
        let y = |value: f64| FLOOR - self.share(value) * (FLOOR - 8.0);
        let x = |place: usize| LEFT + (place as f64 + 0.5) * (WIDTH - LEFT) / values.len() as f64;
        let level = |color, value| line(color, [LEFT, y(value), WIDTH, y(value)]);
        let ruled = |value| level(GRID, value) + &label(LEFT - 6.0, y(value) + 4.0, "end", &self.name(value));
        let mut body: String = self.ticks().map(ruled).chain(par.map(|par| level(INK, par))).collect();
        let mut last = None;
        for (place, (name, estimate)) in values.iter().zip(&row.estimates).enumerate() {
            if place % values.len().div_ceil(9) == 0 {
                body += &label(x(place), FLOOR + 15.0, "middle", &super::html::escape(name));
            }
            let Some(estimate) = estimate else { continue };
            let (x, top) = (x(place), y(estimate.value));
            body.extend(estimate.interval.map(|(low, high)| line(INK, [x, y(low), x, y(high)])));
            body.extend(
                last.replace((x, top)).map(|(from_x, from_y)| line(COLORS[0], [from_x, from_y, x, top])),
            );
            body += &rect(0, [x - 2.5, top - 2.5, 5.0, 5.0]);
        }
        svg(FLOOR + 20.0, &body)
    }

    pub fn ruler(&self) -> String {
        svg(
            16.0,
            &self
                .ticks()
                .map(|value| label(self.x(value), 11.0, "middle", &self.name(value)))
                .collect::<String>(),
        )
    }

    pub fn whiskers(&self, row: &Row, par: Option<f64>) -> String {
        const HEIGHT: f64 = 26.0;
        let upright = |color, value| line(color, [self.x(value), 0.0, self.x(value), HEIGHT]);
        let mut body: String = self.ticks().map(|value| upright(GRID, value)).collect();
        body.extend(par.map(|par| upright(INK, par)));
        for (content, estimate) in row.estimates.iter().enumerate() {
            let Some(estimate) = estimate else { continue };
            let (x, y) =
                (self.x(estimate.value), HEIGHT * (content + 1) as f64 / (row.estimates.len() + 1) as f64);
            let whisker = |(low, high)| line(COLORS[content], [self.x(low), y, self.x(high), y]);
            body.extend(estimate.interval.map(whisker));
            body += &match content {
                0 => format!("<circle fill=\"{}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\"/>", COLORS[0]),
                _ => rect(content, [x - 2.5, y - 2.5, 5.0, 5.0]),
            };
        }
        svg(HEIGHT, &body)
    }
}

/// How many values fall in each span, with the contents side by side.
pub fn histogram(spread: &Spread) -> String {
    const TOP: f64 = 8.0;
    const FLOOR: f64 = 130.0;
    const LEFT: f64 = 36.0;
    let all = || spread.values.iter().flatten().copied();
    let (lowest, highest) = (all().reduce(f64::min).unwrap_or(0.0), all().fold(0.0, f64::max));
    let span = round_step((highest - lowest) / 16.0).max(1.0);
    let first = (lowest / span).floor();
    let bin = |value: f64| ((value / span).floor() - first) as usize;
    let mut counts = vec![vec![0.0; spread.values.len()]; bin(highest) + 1];
    for (content, values) in spread.values.iter().enumerate() {
        values.iter().for_each(|&value| counts[bin(value)][content] += 1.0);
    }
    let most = counts.iter().flatten().copied().fold(1.0, f64::max);
    let step = round_step(most / 4.0).max(1.0);
    let steps = (most / step).ceil();
    let y = |count: f64| FLOOR - count / (steps * step) * (FLOOR - TOP);

    let mut body = String::new();
    for count in (0..=steps as u32).map(|index| f64::from(index) * step) {
        body += &line(GRID, [LEFT, y(count), WIDTH, y(count)]);
        body += &label(LEFT - 6.0, y(count) + 4.0, "end", &short(count));
    }
    let room = (WIDTH - LEFT) / counts.len().max(5) as f64;
    let width = room * 0.8 / spread.values.len() as f64;
    for (index, bars) in counts.iter().enumerate() {
        let left = LEFT + index as f64 * room;
        for (content, &count) in bars.iter().enumerate().filter(|&(_, &count)| count > 0.0) {
            let x = left + room * 0.1 + content as f64 * width;
            body += &rect(content, [x, y(count), (width - 1.0).max(1.0), FLOOR - y(count)]);
        }
        if counts.len() <= 10 || index % 2 == 0 {
            // A bar for one whole number stands over it; a wider one starts at its label.
            let x = if span == 1.0 { left + room / 2.0 } else { left };
            body += &label(x, FLOOR + 15.0, "middle", &short((first + index as f64) * span));
        }
    }
    svg(FLOOR + 20.0, &body)
}
