//! The whole state as a tree, read from the logic's save, so that a new field shows with no code here.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Button, CollapsingHeader, DragValue, Frame, Panel, ScrollArea, TextEdit, Ui};
use paperwick_api::id::{ContentId, MoveId};
use paperwick_app::history::Revision;
use serde_json::Value;

use super::{Subject, rules, theme};
use crate::workbench::Wish;
use crate::workbench::time::Order;

/// While the fight runs. A save is too slow for every frame, and nobody reads faster.
const REFRESH: Duration = Duration::from_millis(250);
const MOST_MATCHES: usize = 200;

#[derive(Default)]
pub struct Inspector {
    filter: String,
    state: Value,
    /// The reading before, so that what changed can be lit.
    before: Value,
    read: Option<(Instant, Option<u32>, Arc<Revision>)>,
    /// The state holds content by the hash of its name.
    names: HashMap<u64, String>,
    is_editable: bool,
    /// A JSON pointer, and what was put there in this frame.
    change: Cell<Option<(String, Value)>>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject) {
        self.refresh(subject);
        self.is_editable = subject.time.is_paused;
        slots(ui, subject);
        ui.add(
            TextEdit::singleline(&mut self.filter)
                .hint_text("Find a field, such as: fighters.0 timers")
                .desired_width(f32::INFINITY),
        );
        ui.weak("Pause to change a value. The fight's tick is one after the top bar's.");
        // Below the tree, which would otherwise jump as its lines come and go.
        Panel::bottom("rules").frame(Frame::NONE).show_separator_line(false).resizable(false).show(
            ui,
            |ui| {
                rules::show(ui, &self.state["run"], |value| self.short(value).unwrap_or_default());
            },
        );
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 18.0;
            if self.filter.trim().is_empty() {
                self.branch(
                    ui,
                    "/run/fight",
                    &self.state["run"]["fight"],
                    &self.before["run"]["fight"],
                    true,
                );
                self.branch(ui, "", &self.state, &self.before, false);
            } else {
                let mut room = MOST_MATCHES;
                self.matches(ui, "", &self.state["run"], &self.before["run"], &mut room);
                if room == MOST_MATCHES {
                    ui.weak("No field of the match has all of those words in its path.");
                }
            }
        });
        if let Some((pointer, value)) = self.change.take() {
            subject.wishes.push(Wish::ChangeState(pointer, value));
            self.read.iter_mut().for_each(|(_, tick, _)| *tick = None);
        }
    }

    fn refresh(&mut self, subject: &mut Subject) {
        let (tick, revision) = (subject.time.tick(subject.game), subject.game.revision().clone());
        let is_edited = self.read.as_ref().is_none_or(|(_, _, then)| !Arc::ptr_eq(then, &revision));
        let is_due = self.read.as_ref().is_none_or(|(when, then, _)| {
            if subject.time.is_paused && *then != tick { true } else { when.elapsed() > REFRESH }
        });
        if is_edited {
            self.names = names(&revision);
        }
        if is_edited || is_due {
            let saved = subject.game.logic().save().unwrap_or_default();
            let state = serde_json::from_slice(&saved).unwrap_or_default();
            if self.read.is_none() {
                self.state = Value::clone(&state);
                self.before = state;
            } else if state != self.state {
                self.before = std::mem::replace(&mut self.state, state);
            }
            self.read = Some((Instant::now(), tick, revision));
        }
    }

    fn branch(&self, ui: &mut Ui, pointer: &str, value: &Value, before: &Value, is_open: bool) {
        let key = pointer.rsplit_once('/').map_or("everything", |(_, key)| key);
        if let Some(text) = self.short(value) {
            return self.leaf(ui, (key, pointer), text, value, before);
        }
        let title = match (value.as_array(), self.short(&value["kind"]).filter(|_| !value["kind"].is_null()))
        {
            (Some(items), _) => format!("{key} ({})", items.len()),
            (_, Some(kind)) if value["id"].is_number() => format!("{key}: {kind}, fighter {}", value["id"]),
            (_, Some(kind)) => format!("{key}: {kind}"),
            _ => key.to_owned(),
        };
        CollapsingHeader::new(title).id_salt(key).default_open(is_open).show(ui, |ui| {
            // An enum's one variant, and the list that is looked at most.
            let opens = |key: &str| key == "fighters" || value.as_object().is_some_and(|it| it.len() == 1);
            children(value, before).for_each(|(key, value, before)| {
                self.branch(ui, &format!("{pointer}/{key}"), value, before, opens(&key))
            });
        });
    }

    fn matches(&self, ui: &mut Ui, path: &str, value: &Value, before: &Value, room: &mut usize) {
        match self.short(value) {
            _ if *room == 0 => {}
            Some(text) if self.filter.split_whitespace().all(|word| path.contains(word)) => {
                *room -= 1;
                let pointer = format!("/run{}", path.replace('.', "/"));
                self.leaf(
                    ui,
                    (path.strip_prefix(".fight.").unwrap_or(&path[1..]), &pointer),
                    text,
                    value,
                    before,
                );
            }
            Some(_) => {}
            None => {
                for (key, value, before) in children(value, before) {
                    self.matches(ui, &format!("{path}.{key}"), value, before, room);
                }
            }
        }
    }

    fn leaf(&self, ui: &mut Ui, (key, pointer): (&str, &str), text: String, value: &Value, before: &Value) {
        let is_plain =
            |it: &Value| it.is_boolean() || it.is_f64() || it.as_i64().is_some_and(|it| it.abs() < 1 << 24);
        let items =
            value.as_array().filter(|items| (1..=4).contains(&items.len()) && items.iter().all(is_plain));
        ui.horizontal(|ui| {
            ui.weak(key);
            ui.visuals_mut().override_text_color =
                Some(if value == before { theme::CREAM } else { theme::GOLD });
            match items {
                _ if !self.is_editable || !pointer.starts_with("/run/") => _ = ui.label(text),
                Some(items) => {
                    items.iter().enumerate().for_each(|(n, it)| self.field(ui, format!("{pointer}/{n}"), it))
                }
                None if is_plain(value) => self.field(ui, pointer.to_owned(), value),
                None => _ = ui.label(text),
            }
        });
    }

    fn field(&self, ui: &mut Ui, pointer: String, value: &Value) {
        let (mut is, mut number) = (value == true, value.as_f64().unwrap_or_default());
        let drag = DragValue::new(&mut number).update_while_editing(false);
        let new = match value {
            Value::Bool(_) => ui.checkbox(&mut is, "").changed().then(|| is.into()),
            _ if value.is_f64() => ui.add(drag.max_decimals(3)).changed().then(|| number.into()),
            _ => ui.add(drag.max_decimals(0).speed(0.25)).changed().then(|| (number.round() as i64).into()),
        };
        new.filter(|new: &Value| new != value)
            .into_iter()
            .for_each(|new| self.change.set(Some((pointer.clone(), new))));
    }

    /// A value that fits on its line.
    fn short(&self, value: &Value) -> Option<String> {
        match value {
            Value::Number(number) => {
                Some(match (number.as_u64().and_then(|id| self.names.get(&id)), number.as_f64()) {
                    (Some(name), _) => name.clone(),
                    (_, Some(real)) if number.is_f64() => ((real * 1000.0).round() / 1000.0).to_string(),
                    _ => number.to_string(),
                })
            }
            Value::String(text) => Some(text.clone()),
            Value::Bool(is) => Some(is.to_string()),
            Value::Null => Some("none".into()),
            Value::Array(items)
                if items.len() <= 8 && items.iter().all(|it| !it.is_array() && !it.is_object()) =>
            {
                Some(format!(
                    "({})",
                    items.iter().filter_map(|it| self.short(it)).collect::<Vec<_>>().join(", ")
                ))
            }
            Value::Array(_) | Value::Object(_) => None,
        }
    }
}

/// Every name in the content is a file's or is in quotes somewhere.
fn names(revision: &Revision) -> HashMap<u64, String> {
    let files = revision.files();
    let quoted =
        files.iter().filter_map(|file| str::from_utf8(&file.bytes).ok()).flat_map(|text| text.split('"'));
    let stems = files.iter().filter_map(|file| file.path.rsplit('/').next()?.strip_suffix(".ron"));
    let names = quoted.filter(|word| !word.contains([' ', '\n'])).chain(stems);
    names.map(|name| (MoveId::of(name).bits().into(), name.into())).collect()
}

fn children<'a>(value: &'a Value, before: &'a Value) -> impl Iterator<Item = (String, &'a Value, &'a Value)> {
    let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it, &before[key]));
    fields.chain(
        value.as_array().into_iter().flatten().enumerate().map(|(n, it)| (n.to_string(), it, &before[n])),
    )
}

fn slots(ui: &mut Ui, subject: &mut Subject) {
    let time = subject.time;
    ui.columns(time.states.len(), |columns| {
        for (slot, (ui, state)) in columns.iter_mut().zip(&time.states).enumerate() {
            let save = ui.add(Button::new(format!("Save {}", slot + 1)).selected(slot == time.slot));
            if save.on_hover_text("F8 saves in the slot last used").clicked() {
                subject.order(Order::SaveState(slot));
            }
            let title = state.as_ref().map_or("Empty".into(), |state| format!("Load {}", state.tick));
            if ui
                .add_enabled(state.is_some(), Button::new(title))
                .on_hover_text("F9 loads the slot last used")
                .clicked()
            {
                subject.order(Order::LoadState(slot));
            }
        }
    });
}
