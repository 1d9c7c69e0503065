//! The open rules at a glance: what each fighter bears, and which rules have just fired.

use egui::{RichText, Ui};
use serde_json::Value;

use super::theme;

const TICKS_BACK: u64 = 120;

/// `name` spells a value of the state.
pub fn show(ui: &mut Ui, run: &Value, name: impl Fn(&Value) -> String) {
    let fight = &run["fight"];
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
    let now = fight["tick"].as_u64().unwrap_or(0).saturating_sub(1);
    for fired in items(&run["training"]["fired"]).iter().rev() {
        let tick = fired["tick"].as_u64().unwrap_or(0);
        if tick + TICKS_BACK >= now {
            let color = if tick == now { theme::GOLD } else { theme::CREAM };
            ui.label(RichText::new(format!("{tick}  {}", describe(fired))).color(color));
        }
    }
}

fn describe(fired: &Value) -> String {
    let text = |field: &str| fired[field].as_str().unwrap_or_default();
    let fighters = [("self", "id"), ("other", "other")]
        .map(|(who, id)| fired[id].as_u64().map(|id| format!(", {who} {id}")));
    let why = if text("why").is_empty() { String::new() } else { format!(": {}", text("why")) };
    format!(
        "{}, rule {}, on {}{}{why}",
        text("of"),
        fired["rule"],
        text("on"),
        String::from_iter(fighters.into_iter().flatten())
    )
}
