//! Brings what an earlier release saved up to date.

use paperwick_api::profile::{Category, Records};
use serde_json::Value;

/// Assisted runs used to set the same five bests as plain ones, and `assisted` listed those that they held.
/// Each of those moves to `assisted_bests`, and the best plain run in the table takes its place.
pub fn part_assisted_bests(file: &mut Value, records: &mut Records) {
    let Some(marked) = file.as_object_mut().and_then(|fields| fields.remove("assisted")) else { return };
    let is_marked = |measure: &str| marked.as_array().is_some_and(|all| all.iter().any(|it| it == measure));
    let mut assisted = records.assisted_bests;
    if is_marked("score") {
        assisted.score = std::mem::take(&mut records.best_score);
    }
    for (measure, from, to) in [
        ("wave", &mut records.best_wave, &mut assisted.wave),
        ("kills", &mut records.best_kills, &mut assisted.kills),
        ("combo", &mut records.best_combo, &mut assisted.combo),
        ("flow", &mut records.best_flow, &mut assisted.flow),
    ] {
        if is_marked(measure) {
            *to = std::mem::take(from);
        }
    }
    records.raise(Category::Assisted, assisted);
    for run in records.best_runs.clone() {
        records.raise(run.category(), run.figures());
    }
}
