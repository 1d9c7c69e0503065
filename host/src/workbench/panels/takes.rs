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
    egui::Grid::new("feel").num_columns(4).spacing([8.0, 0.0]).min_row_height(17.0).show(ui, |ui| {
        for (index, gauge) in looping.gauges.iter().enumerate() {
            ui.label(RichText::new(gauge.name).small().weak());
            let earlier = (gauge.earlier != gauge.latest).then(|| format!("{} to ", gauge.earlier));
            let color = if earlier.is_some() { theme::GOLD } else { theme::CREAM };
            ui.label(
                RichText::new(format!("{}{} {}", earlier.unwrap_or_default(), gauge.latest, gauge.unit))
                    .small()
                    .color(color),
            );
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    if !looping.presses.is_empty() {
        ui.horizontal(|ui| {
            let mut are_eager = looping.presses.iter().any(|it| it.is_eager);
            let all = ui.checkbox(&mut are_eager, "At the first chance");
            if all.on_hover_text("Each chosen press comes as soon as the one before lets it").changed() {
                subject.order(Order::Eager(None, are_eager));
            }
            ScrollArea::horizontal().show(ui, |ui| {
                for (index, press) in looping.presses.iter().enumerate() {
                    let chip = ui
                        .selectable_label(press.is_eager, RichText::new(<&str>::from(press.action)).small());
                    if chip
                        .on_hover_text(format!(
                            "Recorded on tick {}",
                            looping.span.from as usize + 1 + press.at
                        ))
                        .clicked()
                    {
                        subject.order(Order::Eager(Some(index), !press.is_eager));
                    }
                }
            });
        });
    }
    if differences.is_empty() && is_settled {
        ui.weak("The same as the earlier take. Edit a value or the code, and what that does is listed here.");
    }
    ScrollArea::vertical().id_salt("differences").auto_shrink(false).show(ui, |ui| {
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
