//! The open rules at a glance: what each fighter bears, and which rules have just fired.

use egui::{RichText, Ui};
use paperwick_api::event::{Event, TimedEvent};
use serde_json::Value;

use super::{Subject, theme};

const TICKS_BACK: u32 = 120;
const MOST_LINES: usize = 10;

/// Shows nothing for content that has no rules. `name` spells a value of the state.
pub fn show(ui: &mut Ui, subject: &Subject, fight: &Value, name: impl Fn(&Value) -> String) {
    let items = |value: &'_ Value| value.as_array().cloned().unwrap_or_default();
    for fighter in fight["fighters"].as_array().into_iter().flatten() {
        let statuses = items(&fighter["marks"]["statuses"]).into_iter();
        let statuses =
            statuses.map(|it| format!("{} x{} (age {})", name(&it["status"]), it["stacks"], it["age"]));
        let variables = items(&fighter["marks"]["variables"])
            .into_iter()
            .map(|it| format!("{} = {}", name(&it[0]), name(&it[1])));
        if let Some(marks) = statuses.chain(variables).reduce(|all, one| format!("{all}, {one}")) {
            ui.label(format!("Fighter {}, {}: {marks}", fighter["id"], name(&fighter["kind"])));
        }
    }
    let Some(now) = subject.time.tick(subject.game) else { return };
    let fired = Vec::from_iter(subject.game.history().rules(now.saturating_sub(TICKS_BACK)..=now));
    let mut shown = Vec::new();
    for TimedEvent { tick, event } in fired.into_iter().rev() {
        // Only the latest of each, or one that fires on every tick would hide the rest.
        if let Some(text) = describe(event).filter(|text| shown.len() < MOST_LINES && !shown.contains(text)) {
            let color = if tick.0 == now { theme::GOLD } else { theme::CREAM };
            ui.label(RichText::new(format!("{}  {text}", tick.0)).color(color));
            shown.push(text);
        }
    }
}

fn describe(event: &Event) -> Option<String> {
    let Event::Rule { of, rule, on, id, other } = event else { return None };
    let fighters = [("self", id), ("other", other)].map(|(who, id)| id.map(|id| format!(", {who} {}", id.0)));
    Some(format!("{of}, rule {rule}: on {on}{}", String::from_iter(fighters.into_iter().flatten())))
}
