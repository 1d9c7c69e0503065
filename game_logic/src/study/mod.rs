//! Watches a fight for whoever is learning or tuning it. It reads the fight and can never change it.

mod draw;
pub mod meter;
mod parries;

pub use draw::{draw, verdict_in_words};

use crate::report::Report;
use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::staging::{ParryTiming, Staging};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::fight::Fight;
use paperwick_state::study::{Study, Touch};

/// As many as there is room to show.
const INPUTS_KEPT: usize = 9;
const TIMINGS_KEPT: usize = 5;

/// Follows the tick just played, and adds the parries whose timing it made known to `timings`.
pub fn step(
    study: &mut Study,
    fight: &Fight,
    content: &Content,
    input: &MatchInput,
    report: &Report,
    timings: &mut Vec<ParryTiming>,
) {
    if matches!(input.staging, Some(Staging::Reset | Staging::Dummy(_))) {
        study.meter = Default::default();
    }
    meter::step(&mut study.meter, fight, content, report);
    note_input(&mut study.inputs, input.players[0]);

    study.timing_age.advance();
    for timing in parries::step(&mut study.watches, fight, content, input, report) {
        keep_latest(&mut study.timings, timing, TIMINGS_KEPT);
        study.timing_age = Ticks::ZERO;
        timings.push(timing);
    }

    if !fight.held {
        study.spent.clear();
    }
    study.spent.extend(report.arrivals.iter().filter_map(|it| it.swing).map(|swing| (swing.min, swing.max)));
}

fn note_input(inputs: &mut Vec<Touch>, PlayerInput { mut held, mut pressed, .. }: PlayerInput) {
    held.remove(Action::Pause);
    pressed.remove(Action::Pause);
    match inputs.last_mut() {
        Some(last) if last.held == held && pressed.is_empty() => last.ticks.advance(),
        _ => keep_latest(inputs, Touch { held, pressed, ticks: Ticks(1) }, INPUTS_KEPT),
    }
}

fn keep_latest<T>(list: &mut Vec<T>, newest: T, most: usize) {
    list.push(newest);
    list.drain(..list.len().saturating_sub(most));
}
