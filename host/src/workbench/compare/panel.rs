//! The Compare tab.

use egui::{Button, Label, RichText, TextEdit, Ui};

use super::{Compare, Filling, LETTERS, Request};
use crate::workbench::edit::{Edit, Home, Live};
use crate::workbench::{Wish, theme};

const MOST_ROWS: usize = 200;

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, live: &Live, wishes: &mut Vec<Wish>) {
        let mut offer = |ui: &mut Ui, button: Button, hint: &str, request| {
            wishes.extend(ui.add(button).on_hover_text(hint).clicked().then_some(Wish::Compare(request)));
        };
        if let Some(trial) = &self.trial {
            ui.label(RichText::new("A blind trial").heading().color(theme::GOLD));
            ui.label(trial.caption());
            ui.horizontal(|ui| {
                offer(ui, Button::new("Swap"), "F6, or press the right stick", Request::Swap);
                offer(ui, Button::new("Prefer this"), "F7, or press the left stick", Request::Prefer);
                offer(ui, Button::new("End the trial"), "Gives the verdict so far", Request::Blind(false));
            });
            return;
        }
        for (slot, letter) in LETTERS.into_iter().enumerate() {
            ui.horizontal(|ui| {
                let button = Button::new(format!("Play {letter}")).selected(self.playing(live) == Some(slot));
                offer(ui, button, "F6 swaps them, and so does pressing the right stick", Request::Play(slot));
                ui.menu_button(format!("{letter} is {}", self.slots[slot].title), |ui| {
                    let mut fill = |title, hint, filling| {
                        offer(ui, Button::new(title), hint, Request::Fill(slot, filling))
                    };
                    fill("The start", "As it was when this window opened", Filling::Start);
                    if matches!(self.home, Home::Mod(_)) {
                        fill(
                            "Without the mod",
                            "All but the mod that is being edited",
                            Filling::WithoutTheMod,
                        );
                    }
                    fill("A copy of the files", "As they are now, whatever is edited later", Filling::Copy);
                    fill("The files", "With every edit, as it is made", Filling::Files);
                });
            });
        }
        ui.horizontal(|ui| {
            let request = Request::Fill(0, Filling::Revision(self.revision.trim().into()));
            offer(ui, Button::new("Take A from git"), "The files as they were at this revision", request);
            ui.add(TextEdit::singleline(&mut self.revision).desired_width(110.0));
        });
        offer(
            ui,
            Button::new("Begin a blind trial"),
            "Shuffles A and B, and says which you preferred",
            Request::Blind(true),
        );
        self.verdict.iter().for_each(|verdict| _ = ui.colored_label(theme::GOLD, verdict));
        ui.add_space(6.0);
        self.list(ui, live, wishes);
    }

    fn list(&mut self, ui: &mut Ui, live: &Live, wishes: &mut Vec<Wish>) {
        let changes = match self.changes(live.game.newest_source()) {
            Ok(changes) => changes,
            Err(error) => {
                ui.colored_label(theme::EMBER, format!("{error:#}"));
                return;
            }
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new("From A to the files").heading().color(theme::GOLD));
            wishes.extend(
                ui.add_enabled(!changes.is_empty(), Button::new("Export as a mod"))
                    .clicked()
                    .then_some(Wish::Export),
            );
        });
        if changes.is_empty() {
            ui.weak("Nothing differs. Edit a value, here or in a text editor, and it is listed.");
        }
        for edit @ Edit { place, before, after } in changes.values.iter().take(MOST_ROWS) {
            let [before, after] = [before, after].map(|side| {
                Vec::from_iter(side.as_deref().unwrap_or("its default").split_whitespace()).join(" ")
            });
            ui.add(Label::new(RichText::new(place.to_string()).small().color(theme::PALE)).truncate());
            ui.horizontal(|ui| {
                wishes.extend(ui.button("Revert").clicked().then(|| Wish::Revert(edit.clone())));
                ui.add(Label::new(format!("{before}  to  {after}")).truncate());
            });
        }
        if let Some(more @ 1..) = changes.values.len().checked_sub(MOST_ROWS) {
            ui.weak(format!("And {more} more."));
        }
        changes.files.iter().take(MOST_ROWS).for_each(|file| _ = ui.weak(format!("{file}, as a whole")));
    }
}
