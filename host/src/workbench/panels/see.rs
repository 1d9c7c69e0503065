//! The switches of the overlays, and the graph of frame times.

use egui::{Align2, Color32, FontId, Grid, Rect, Sense, Stroke, Ui, pos2, vec2};
use paperwick_api::staging::Overlays;
use paperwick_api::time::TICK;

use super::{Subject, heading, theme};
use crate::workbench::meter::{FRAMES, Frame, Meter};

const PARTS: [(&str, Color32); 3] =
    [("Steps", theme::GOLD), ("Drawing", theme::MARSH), ("Workbench", theme::PALE)];
const TICK_MILLIS: f32 = TICK * 1000.0;

pub struct See {
    pub overlays: Overlays,
    pub shows_ghosts: bool,
}

impl Default for See {
    fn default() -> Self {
        Self { overlays: Overlays::default(), shows_ghosts: true }
    }
}

impl See {
    pub fn show(&mut self, ui: &mut Ui, subject: &Subject) {
        heading(ui, "Over the fight");
        let Overlays { boxes, frame_meter, inputs, parry_timing, intents } = &mut self.overlays;
        Grid::new("overlays").num_columns(2).spacing([16.0, 5.0]).show(ui, |ui| {
            for (is_on, name, shows) in [
                (boxes, "Boxes", "Hit, hurt and push"),
                (frame_meter, "Frame meter", "Both fighters, with advantage"),
                (inputs, "Inputs", "The latest presses"),
                (parry_timing, "Parry timing", "How early or late each was"),
                (intents, "Intents", "Tokens, and each AI's plan"),
                (&mut self.shows_ghosts, "Ghost", "A loop's earlier take"),
            ] {
                ui.checkbox(is_on, name);
                ui.weak(shows);
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            for (name, overlays) in [("All", Overlays::ALL), ("None", Overlays::default())] {
                if ui.button(name).clicked() {
                    self.overlays = overlays;
                }
            }
        });
        heading(ui, "Frame time");
        graph(ui, subject.meter);
        figures(ui, subject.meter);
        ui.weak(format!("The history takes {:.1} MB.", subject.game.history().bytes() as f32 / 1e6));
    }
}

fn graph(ui: &mut Ui, meter: &Meter) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 90.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, theme::NIGHT);
    // In whole ticks, and by the usual frame, so that one stall does not flatten the rest.
    let usual = median(meter.frames.iter().map(|frame| frame.whole));
    let top = (usual * 1.5 / TICK_MILLIS).ceil().max(2.0) * TICK_MILLIS;
    let (y, width) =
        (|millis: f32| rect.bottom() - millis / top * rect.height(), rect.width() / FRAMES as f32);
    for (age, frame) in meter.frames.iter().rev().enumerate() {
        let right = rect.right() - age as f32 * width;
        let bar = |from, to, color| {
            painter.rect_filled(
                Rect::from_min_max(pos2(right - width, y(to)), pos2(right, y(from))),
                0.0,
                color,
            );
        };
        bar(0.0, frame.whole, theme::SLATE);
        frame.parts.iter().zip(PARTS).fold(0.0, |below, (millis, (_, color))| {
            bar(below, below + millis, color);
            below + millis
        });
    }
    painter.hline(rect.x_range(), y(TICK_MILLIS), Stroke::new(1.0, theme::EMBER));
    let words = painter.layout_no_wrap("60 a second".into(), FontId::proportional(12.0), theme::CREAM);
    let label = Align2::LEFT_BOTTOM.anchor_size(pos2(rect.left() + 4.0, y(TICK_MILLIS) - 2.0), words.size());
    painter.rect_filled(label.expand2(vec2(4.0, 1.0)), 2.0, theme::NIGHT);
    painter.galley(label.min, words, theme::CREAM);
}

fn figures(ui: &mut Ui, meter: &Meter) {
    Grid::new("frame times").num_columns(3).min_col_width(96.0).show(ui, |ui| {
        ["ms", "median", "worst"].into_iter().for_each(|title| _ = ui.weak(title));
        ui.end_row();
        let mut row = |name, color, millis: &dyn Fn(&Frame) -> f32| {
            ui.colored_label(color, name);
            ui.label(format!("{:.1}", median(meter.frames.iter().map(millis))));
            ui.label(format!("{:.1}", meter.frames.iter().map(millis).fold(0.0, f32::max)));
            ui.end_row();
        };
        for (index, (name, color)) in PARTS.into_iter().enumerate() {
            row(name, color, &|frame| frame.parts[index]);
        }
        row("Whole frame", theme::CREAM, &|frame| frame.whole);
    });
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}
