//! Watches a fight for whoever is learning or tuning it. It reads the fight and can never change it.

mod draw;
pub mod meter;
mod parries;

pub use draw::{draw, verdict_in_words};
use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::staging::{ParryTiming, Staging};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use paperwick_state::training::{Touch, Training};

/// As many as there is room to show.
const INPUTS_KEPT: usize = 9;
const TIMINGS_KEPT: usize = 5;

/// Follows the tick just played, and adds the parries whose timing it made known to `timings`.
pub fn step(
    training: &mut Training,
    fight: &Fight,
    content: &Content,
    input: &MatchInput,
    report: &Report,
    timings: &mut Vec<ParryTiming>,
) {
    if matches!(input.staging, Some(Staging::Reset | Staging::Dummy(_))) {
        training.meter = Default::default();
    }
    meter::step(&mut training.meter, fight, content, report);
    note_input(&mut training.inputs, input.players[0]);

    training.timing_age.advance();
    for timing in parries::step(&mut training.watches, fight, content, input, report) {
        keep_latest(&mut training.timings, timing, TIMINGS_KEPT);
        training.timing_age = Ticks::ZERO;
        timings.push(timing);
    }

    if !fight.held {
        training.spent.clear();
    }
    training
        .spent
        .extend(report.arrivals.iter().filter_map(|it| it.swing).map(|swing| (swing.min, swing.max)));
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
