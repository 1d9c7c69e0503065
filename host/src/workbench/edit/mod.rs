//! The Edit panel: every value of the content, found in the files themselves, and handles on the fighters.

mod curve;
mod editor;
mod edits;
mod fields;
mod hints;
mod home;
mod list;
mod overlay;
mod rows;
mod store;
#[cfg(test)]
mod tests;

use editor::Editor;
pub use editor::Live;
pub use edits::{Edit, Place};
use egui::{Button, Context, Id, Key, Modifiers, Rect, RichText, ScrollArea, TextEdit, Ui};
use fields::Typing;
use hints::Hints;
pub use home::Home;
use list::List;
use overlay::Overlay;
use paperwick_api::draw::Viewpoint;
use paperwick_ron::Value;
use rows::Rows;
use serde::{Deserialize, Serialize};
pub use store::create;

use super::theme;

const HELP_HEIGHT: f32 = 104.0;

/// What has been done in the panel, as a session keeps it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    undo: Vec<Vec<Edit>>,
    redo: Vec<Vec<Edit>>,
    unsaved: Vec<Edit>,
    clashes: Vec<Edit>,
}

pub struct Panel {
    editor: Editor,
    rows: Rows,
    /// With the layout that they were learnt from.
    hints: (u64, Hints),
    typing: Option<Typing>,
    subject: Option<Place>,
    overlay: Overlay,
}

impl Panel {
    pub fn new(home: Home) -> Self {
        let (rows, hints, typing, subject, overlay) = Default::default();
        Self { editor: Editor::new(home), rows, hints, typing, subject, overlay }
    }

    pub fn edits(&self) -> Edits {
        let Editor { undo, redo, unsaved, clashes, .. } = &self.editor;
        Edits { undo: undo.clone(), redo: redo.clone(), unsaved: unsaved.clone(), clashes: clashes.clone() }
    }

    pub fn recall(&mut self, edits: Edits) {
        let editor = &mut self.editor;
        Edits { undo: editor.undo, redo: editor.redo, unsaved: editor.unsaved, clashes: editor.clashes } =
            edits;
    }

    pub fn ui(&mut self, ui: &mut Ui, live: &mut Live) {
        self.editor.follow(live);
        self.toolbar(ui, live);
        self.troubles(ui, live);
        let help = egui::Panel::bottom("edit help").resizable(false).frame(egui::Frame::NONE);
        help.exact_size(HELP_HEIGHT).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.help(ui));
        });
        let Self { editor, rows, hints, typing, subject, .. } = self;
        if hints.0 != editor.layout {
            *hints = (editor.layout, Hints::default());
        }
        let is_new_search = rows.refresh(&editor.sheets, editor.layout);
        editor.refusal.take_if(|_| is_new_search);
        let mut list =
            List { sheets: &editor.sheets, rows, hints: &mut hints.1, typing, subject, changes: Vec::new() };
        ui.scope(|ui| list.show(ui, is_new_search));
        let changes = list.changes;
        self.change(changes, live);
    }

    /// Over the picture, whose 1280x720 lies at `view`.
    pub fn overlay(&mut self, ui: &mut Ui, live: &mut Live, viewpoint: &Viewpoint, view: Rect) {
        let asked = self.overlay.show(ui, live.game.logic(), viewpoint, view);
        self.rows.query = asked.query.unwrap_or(std::mem::take(&mut self.rows.query));
        self.change(asked.changes, live);
    }

    /// Ends each frame of the workbench, whichever tab is open.
    pub fn settle(&mut self, context: &Context, live: &mut Live) {
        let typed = Typing::finished(&mut self.typing, context);
        self.change(typed.into_iter().collect(), live);
        if !context.input(|input| input.pointer.any_down()) {
            self.editor.finish(live);
        }
        // A field that has the keyboard has an undo of its own.
        let is_pressed = |modifiers, key| {
            !context.egui_wants_keyboard_input()
                && context.input_mut(|input| input.consume_key(modifiers, key))
        };
        if is_pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || is_pressed(Modifiers::COMMAND, Key::Y)
        {
            self.editor.step_back(true, live);
        } else if is_pressed(Modifiers::COMMAND, Key::Z) {
            self.editor.step_back(false, live);
        }
    }

    /// Puts a value back as `change` found it, as a step that can be undone.
    pub fn revert(&mut self, change: &Edit, live: &mut Live) -> anyhow::Result<()> {
        self.editor.put(change.place.clone(), change.before.clone(), live);
        self.editor
            .refusal
            .take()
            .or_else(|| self.editor.trouble.clone())
            .map_or(Ok(()), |why| Err(anyhow::anyhow!(why)))
    }

    /// Whether something that was done in the panel is not in the files.
    pub fn is_unsaved(&self) -> bool {
        !(self.editor.unsaved.is_empty() && self.editor.clashes.is_empty())
    }

    fn change(&mut self, changes: Vec<(Place, String)>, live: &mut Live) {
        if let Some((place, _)) = changes.first() {
            self.subject = Some(place.clone());
            self.editor.change(changes, live);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, live: &mut Live) {
        ui.horizontal(|ui| {
            let id = Id::unique("edit search");
            let field =
                TextEdit::singleline(&mut self.rows.query).id(id).hint_text("Find, such as: tatter windup");
            ui.add(field.desired_width(ui.available_width() - 122.0));
            if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
                self.rows.query.clear();
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            for (title, is_redo) in [("Undo", false), ("Redo", true)] {
                let step = (if is_redo { &self.editor.redo } else { &self.editor.undo }).last();
                let what = step.into_iter().flatten().map(|edit| edit.reversed().to_string());
                let button = ui.add_enabled(step.is_some(), Button::new(title));
                if button.on_hover_text(what.collect::<Vec<_>>().join("\n")).clicked() {
                    self.editor.step_back(is_redo, live);
                }
            }
        });
    }

    fn troubles(&mut self, ui: &mut Ui, live: &mut Live) {
        let editor = &mut self.editor;
        if let Some(trouble) = &editor.trouble {
            let edits: String = editor.unsaved.iter().rev().take(3).map(|edit| format!("\n{edit}")).collect();
            let count = if edits.is_empty() {
                String::new()
            } else {
                format!("{} not saved: ", editor.unsaved.len())
            };
            ui.colored_label(theme::EMBER, format!("{count}{trouble}{edits}"));
            ui.horizontal(|ui| {
                if ui.button("Try again").clicked() {
                    editor.save(live);
                }
                if !editor.unsaved.is_empty() && ui.button("Discard").clicked() {
                    editor.discard(live);
                }
            });
        }
        if let Some(clash) = editor.clashes.first() {
            let theirs = editor.find(&clash.place).map_or("gone", Value::source);
            ui.colored_label(theme::EMBER, format!("Not saved: {clash}. In the file it is now {theirs}."));
            ui.horizontal(|ui| {
                if ui.button("Keep the file's").clicked() {
                    editor.clashes.remove(0);
                } else if ui.button("Use mine").clicked() {
                    editor.insist(0, live);
                }
            });
        }
    }

    /// The designers' own comments, from the value's outwards.
    fn help(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(4.0);
        if let Some(refusal) = &self.editor.refusal {
            ui.colored_label(theme::EMBER, refusal);
        }
        let Some((place, value)) = self.subject.as_ref().and_then(|it| Some((it, self.editor.find(it)?)))
        else {
            ui.weak("Drag a number, or click it to type. It is saved when you let go. Pause or loop the fight to drag on a fighter.");
            ui.weak(format!("Edits go to {}.", self.editor.home.folder().display()));
            return;
        };
        ui.colored_label(theme::GOLD, format!("{}:{} {}", place.file, value.line(), place.path.join(".")));
        let mut said: Vec<String> = Vec::new();
        for outer in value.lineage() {
            for comment in [outer.comment()].into_iter().chain(outer.mentions()) {
                if !comment.is_empty() && said.iter().all(|said| !said.contains(&comment)) {
                    let text = RichText::new(&comment);
                    ui.label(if said.is_empty() { text } else { text.weak() });
                    said.push(comment);
                }
            }
        }
    }
}
