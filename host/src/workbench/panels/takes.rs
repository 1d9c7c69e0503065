//! How a loop's latest take differs from the earlier one.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui};

use super::{Subject, theme};
use crate::workbench::time::Order;

pub fn show(ui: &mut Ui, subject: &mut Subject) {
    let Some(looping) = subject.time.looping() else { return };
    let (differences, is_settled) = (&looping.differences, looping.is_settled(subject.game));
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let title = format!("Loop {} to {}", looping.span.from, looping.span.to);
        ui.label(RichText::new(title).heading().color(theme::PALE));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let keep = ui.add_enabled(!differences.is_empty(), Button::new("Keep this take"));
            if keep.on_hover_text("Make it the ghost that later edits are compared with").clicked() {
                subject.order(Order::KeepTake);
            }
            if !is_settled {
                ui.spinner();
            }
        });
    });
    if differences.is_empty() && is_settled {
        ui.weak("The same as the earlier take. Edit a value or the code, and what that does is listed here.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, difference) in differences.iter().enumerate() {
            // The first is the likeliest cause of the rest.
            let color = if index == 0 && is_settled { theme::GOLD } else { theme::FAINT };
            let line = ui.add(Label::new(RichText::new(&difference.text).color(color)).sense(Sense::click()));
            if line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                subject.order(Order::Seek(difference.tick));
            }
        }
    });
}
