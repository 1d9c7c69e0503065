//! The row of buttons that moves time, and the words for where in time the game is.

use egui::{Align, Align2, Area, Button, Color32, Frame, Layout, Response, RichText, Ui, vec2};
use paperwick_app::history::Fidelity;

use super::{Subject, theme};
use crate::workbench::Wish;
use crate::workbench::time::{Order, SPEEDS, Time};

pub fn show(ui: &mut Ui, subject: &mut Subject) {
    let (time, has_history) = (subject.time, subject.game.history().ticks().is_some());
    let is_looping = time.looping().is_some();
    ui.horizontal(|ui| {
        let mut wish_for = |response: Response, hint: &str, wish| {
            subject.wishes.extend(response.on_hover_text(hint).clicked().then_some(wish));
        };
        let play = Button::new(if time.is_paused { "Play" } else { "Pause" }).min_size(vec2(58.0, 0.0));
        wish_for(ui.add(play), "F2", Wish::Time(Order::Pause(!time.is_paused)));
        wish_for(
            ui.add_enabled(has_history, Button::new("-1")),
            "A tick back (,)",
            Wish::Time(Order::Step(-1)),
        );
        wish_for(ui.button("+1"), "A tick on (.)", Wish::Time(Order::Step(1)));
        ui.separator();
        for speed in SPEEDS {
            let label = if speed == 1.0 { "Full".into() } else { format!("1/{:.0}", 1.0 / speed) };
            let button = ui.selectable_label(time.speed == speed, label);
            wish_for(button, "Slow motion (- and =)", Wish::Time(Order::Speed(speed)));
        }
        let mut button = |ui: &mut Ui, is_enabled, button, hint, wish| {
            wish_for(ui.add_enabled(has_history && is_enabled, button), hint, wish);
        };
        ui.separator();
        button(ui, true, Button::new("From"), "Begin the span here ([)", Wish::Time(Order::MarkStart));
        button(ui, true, Button::new("To"), "End the span here (])", Wish::Time(Order::MarkEnd));
        button(ui, time.span.is_some(), Button::new("Unmark"), "Forget the span", Wish::Time(Order::Unmark));
        let hint = "Play the span again and again with its recorded inputs (F3)";
        button(
            ui,
            true,
            Button::new("Loop").selected(is_looping),
            hint,
            Wish::Time(Order::Loop(!is_looping)),
        );
        let hint = "Save the span as a test, expecting what now happens in it (F5)";
        button(ui, time.span.is_some(), Button::new("Save scenario"), hint, Wish::SaveScenario);
        button(
            ui,
            time.span.is_some(),
            Button::new("Save clip"),
            "Save the span as a GIF, as it is shown",
            Wish::SaveClip,
        );
        ui.separator();
        let hint = "Play on from this tick yourself. What came after it is forgotten (F4)";
        button(ui, true, Button::new("Take over"), hint, Wish::Time(Order::TakeOver));
        button(
            ui,
            !time.is_present(),
            Button::new("Present"),
            "Go to the latest tick (End)",
            Wish::Time(Order::Present),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(tick) = time.tick(subject.game) {
                let label = RichText::new(format!("tick {tick}")).heading();
                ui.allocate_ui_with_layout(vec2(88.0, 21.0), Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_width(88.0);
                    ui.label(label);
                });
            }
            ui.separator();
            let (words, color) =
                subject.tuning.clone().map_or_else(|| whereabouts(time), |it| (it, theme::GOLD));
            ui.add(egui::Label::new(RichText::new(words).color(color)).truncate());
        });
    });
}

/// Whether time is doing something that would puzzle a person who cannot see the panels.
pub fn is_worth_a_badge(time: &Time) -> bool {
    time.is_paused || !time.is_present() || time.speed != 1.0
}

/// All that shows of the workbench while it is closed.
pub fn badge(ui: &mut Ui, subject: &Subject) {
    let (words, color) =
        subject.tuning.clone().map_or_else(|| whereabouts(subject.time), |it| (it, theme::GOLD));
    let area =
        Area::new(egui::Id::unique("badge")).anchor(Align2::CENTER_TOP, vec2(0.0, 6.0)).interactable(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.add(
                egui::Label::new(RichText::new(format!("{words}. F1 opens the workbench.")).color(color))
                    .extend(),
            );
        });
    });
}

fn whereabouts(time: &Time) -> (String, Color32) {
    let pace = match (time.is_paused, time.speed < 1.0) {
        (true, _) => ", paused",
        (_, true) => ", slowed",
        _ => "",
    };
    match time.fidelity() {
        Fidelity::Rebuilt { since } => {
            (format!("Not as played: its code is gone. Tick {since} is exact"), theme::EMBER)
        }
        _ if time.awaits_a_press => ("Yours: the next press goes on".into(), theme::GOLD),
        _ if time.looping().is_some() => (format!("Looping{pace}"), theme::PALE),
        _ if time.is_present() => (format!("Live{pace}"), theme::MARSH),
        _ => (format!("The past, as played{pace}"), theme::GOLD),
    }
}
