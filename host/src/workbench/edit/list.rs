//! Draws the rows that are in sight.

use std::collections::BTreeMap;

use egui::{Align, Id, Label, Layout, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, vec2};
use paperwick_ron::{Kind, Value};

use super::curve;
use super::editor::Sheet;
use super::edits::Place;
use super::fields::{self, Typing};
use super::hints::{Hints, field_key};
use super::rows::{Row, Rows, is_one_row};
use crate::workbench::theme;

const HEIGHT: f32 = 23.0;
const INDENT: f32 = 11.0;
const ARROW: f32 = 14.0;

pub struct List<'a> {
    pub sheets: &'a [Sheet],
    pub rows: &'a mut Rows,
    pub hints: &'a mut Hints,
    pub typing: &'a mut Option<Typing>,
    /// What the help is about.
    pub subject: &'a mut Option<Place>,
    pub changes: Vec<(Place, String)>,
}

impl List<'_> {
    pub fn show(&mut self, ui: &mut Ui, from_the_top: bool) {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        ui.spacing_mut().interact_size = vec2(38.0, HEIGHT - 3.0);
        let area = ScrollArea::vertical().id_salt(self.rows.is_searching()).auto_shrink(false);
        let area =
            if from_the_top && self.rows.is_searching() { area.vertical_scroll_offset(0.0) } else { area };
        area.show_rows(ui, HEIGHT, self.rows.rows.len(), |ui, range| {
            for index in range {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
                let row = self.rows.rows[index].clone();
                // A drag must stay with its value, whatever comes or goes above it.
                let id = match row {
                    Row::Value { sheet, value, depth, .. } => Id::unique((
                        at(self.sheets, sheet, value).map(|(file, it)| Place::of(file, it)),
                        depth,
                    )),
                    _ => Id::unique(("edit row", index)),
                };
                let builder = UiBuilder::new().scope_id(id).max_rect(rect);
                self.row(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))), row);
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, row: Row) {
        let sheets = self.sheets;
        match row {
            Row::Note(note) => _ = ui.colored_label(theme::GOLD, note),
            Row::Folder { name, is_open } => {
                if opener(ui, RichText::new(format!("{name}/")), is_open) {
                    self.rows.toggle_folder(&name);
                }
            }
            Row::Broken { sheet } => {
                let Sheet { file, document: Err(error) } = &sheets[sheet] else { return };
                ui.add(
                    Label::new(RichText::new(format!("{}: {error}", file.path)).color(theme::EMBER))
                        .truncate(),
                );
            }
            Row::Heading { sheet, value } => {
                let Some((file, value)) = at(sheets, sheet, value) else { return };
                ui.add(
                    Label::new(RichText::new(Place::of(file, value).to_string()).small().color(theme::PALE))
                        .truncate(),
                );
            }
            Row::Value { sheet, value, depth, is_open } => {
                let Some((file, value)) = at(sheets, sheet, value) else { return };
                let (place, rect) = (Place::of(file, value), ui.max_rect());
                if ui.rect_contains_pointer(rect) && ui.ctx().dragged_id().is_none() {
                    *self.subject = Some(place.clone());
                }
                if self.subject.as_ref() == Some(&place) {
                    ui.painter().rect_filled(rect, 3.0, theme::SLATE.gamma_multiply(0.45));
                }
                ui.add_space(depth as f32 * INDENT);
                if is_one_row(value) {
                    self.fields(ui, &place, value)
                } else {
                    self.group(ui, place, value, is_open)
                }
            }
        }
    }

    fn fields(&mut self, ui: &mut Ui, place: &Place, value: Value) {
        let row = ui.max_rect();
        let end = (row.left() + row.width() * 0.46).max(ui.cursor().left() + 70.0);
        let name = Rect::from_x_y_ranges(ui.cursor().left() + ARROW + 4.0..=end, row.y_range());
        ui.new_child(UiBuilder::new().max_rect(name)).add(Label::new(title(&place.file, value)).truncate());
        ui.add_space(end + 4.0 - ui.cursor().left());
        let items: Vec<Value> = if value.is_group() { value.children().collect() } else { vec![value] };
        for item in items {
            let (place, hint) = (Place::of(&place.file, item), self.hints.of(self.sheets, &place.file, item));
            if let Some(new) = fields::show(ui, &place, item, hint, self.typing) {
                self.changes.push((place, new));
            }
        }
        aside(ui, value.comment());
    }

    fn group(&mut self, ui: &mut Ui, place: Place, value: Value, is_open: bool) {
        let title = title(if self.rows.is_searching() { &place.file } else { file_name(&place.file) }, value);
        let is_clicked = opener(ui, RichText::new(title), is_open);
        if is_open && matches!(value.kind(), Kind::Struct | Kind::Tuple) {
            self.more_fields(ui, &place, value);
        }
        self.changes.extend(curve::show(ui, &place, value));
        let comment = value.comment();
        aside(ui, if comment.is_empty() && !is_open { gist(value) } else { comment });
        if is_clicked {
            self.rows.set_open(place, !is_open);
        }
    }

    /// Offers the fields that others of its kind have, and that it leaves to their defaults.
    fn more_fields(&mut self, ui: &mut Ui, place: &Place, group: Value) {
        let (prefix, hint) = (field_key(group, ""), self.hints.of(self.sheets, &place.file, group));
        let known =
            hint.fields.iter().filter_map(|(key, example)| Some((key.strip_prefix(&prefix)?, example)));
        let absent = known
            .filter(|(field, _)| group.child(field).is_none())
            .map(|(field, it)| (field.to_owned(), it.as_str()));
        let absent = BTreeMap::from_iter(
            absent.chain(curve::absent(group).map(|(field, flat)| (field, flat as &str))),
        );
        if absent.is_empty() || group.kind() == Kind::Tuple && group.children().next().is_some() {
            return;
        }
        let menu = ui.menu_button("+", |ui| {
            for (field, example) in absent {
                if ui.button(&field).on_hover_text(example).clicked() {
                    let path = [&place.path[..], &[field]].concat();
                    self.changes.push((Place { file: place.file.clone(), path }, example.to_owned()));
                }
            }
        });
        menu.response.on_hover_text("Add a field, with a value from another entry");
    }
}

fn at(sheets: &[Sheet], sheet: usize, value: usize) -> Option<(&str, Value<'_>)> {
    Some((&sheets[sheet].file.path, sheets[sheet].document.as_ref().ok()?.value(value)))
}

/// A taste of what a closed group holds.
fn gist(group: Value) -> String {
    let taste = |child: Value| match (group.kind(), child.is_group()) {
        (Kind::Struct | Kind::Map, true) => child.key().into_owned(),
        (Kind::Struct | Kind::Map, false) => format!("{} {}", child.key(), child.source()),
        (_, true) => child.variant().unwrap_or("(...)").to_owned(),
        (_, false) => child.source().to_owned(),
    };
    group.children().take(8).map(taste).collect::<Vec<_>>().join(", ")
}

fn file_name(file: &str) -> &str {
    file.split_once('/').map_or(file, |(_, name)| name)
}

fn title(file: &str, value: Value) -> String {
    let key = if value.parent().is_some() { value.key() } else { file.into() };
    format!("{key} {}", value.variant().unwrap_or_default()).trim_end().to_owned()
}

/// An arrow and a title. Says whether either was clicked.
fn opener(ui: &mut Ui, title: RichText, is_open: bool) -> bool {
    let (rect, arrow) = ui.allocate_exact_size(vec2(ARROW, HEIGHT), Sense::CLICK);
    let corners = [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)];
    let corners = corners.map(|it| rect.center() + if is_open { vec2(-it.y, it.x) } else { it });
    ui.painter().add(Shape::convex_polygon(corners.to_vec(), theme::GOLD, Stroke::NONE));
    (arrow | ui.add(Label::new(title.color(theme::CREAM)).sense(Sense::CLICK).truncate())).clicked()
}

fn aside(ui: &mut Ui, text: String) {
    if !text.is_empty() && ui.available_width() > 40.0 {
        ui.add(Label::new(RichText::new(text).small().weak()).truncate().show_tooltip_when_elided(false));
    }
}
