//! A list of numbers as a line whose points can be dragged.

use egui::{Popup, PopupCloseBehavior, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};
use paperwick_ron::{Kind, Value};

use super::edits::Place;
use super::fields::spell;
use crate::workbench::theme;

/// Each of these fields may have a curve beside it, which is named after it.
const SHAPED: [&str; 3] = ["drift", "lunge", "knockback"];
const FLAT: &str = "[1.0, 1.0, 1.0]";

/// The curves that `group` could have and has not, each as it would begin.
pub fn absent(group: Value) -> impl Iterator<Item = (String, &'static str)> {
    let shaped = SHAPED.into_iter().filter(move |field| group.child(field).is_some());
    shaped
        .map(|field| (format!("{field}_curve"), FLAT))
        .filter(move |(curve, _)| group.child(curve).is_none())
}

fn numbers(list: Value) -> Option<Vec<f64>> {
    let numbers: Vec<f64> = list.children().map(Value::number).collect::<Option<_>>()?;
    (list.kind() == Kind::List && (2..=24).contains(&numbers.len())).then_some(numbers)
}

/// From 0, with room above to drag into.
fn range(numbers: &[f64]) -> Rangef {
    let (low, high) =
        numbers.iter().fold((0.0_f32, 1.0_f32), |(low, high), &it| (low.min(it as f32), high.max(it as f32)));
    Rangef::new(low * 1.5, high * 1.5)
}

fn points(numbers: &[f64], range: Rangef, plot: Rect) -> Vec<Pos2> {
    let x = |index: usize| plot.lerp_inside(vec2(index as f32 / (numbers.len() - 1) as f32, 0.0)).x;
    let y = |number: f64| remap(number as f32, range, plot.bottom()..=plot.top());
    numbers.iter().enumerate().map(|(index, &number)| pos2(x(index), y(number))).collect()
}

/// A small picture of `list`, if it is a curve, which opens its editor. Gives what that changes.
pub fn show(ui: &mut Ui, place: &Place, list: Value) -> Option<(Place, String)> {
    let numbers = numbers(list)?;
    let button = ui.button("Curve");
    let (_, picture) = ui.allocate_space(vec2(54.0, 16.0));
    ui.painter().add(Shape::line(points(&numbers, range(&numbers), picture), Stroke::new(1.5, theme::GOLD)));
    let popup =
        Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| editor(ui, place, list, &numbers))?.inner
}

fn editor(ui: &mut Ui, place: &Place, list: Value, numbers: &[f64]) -> Option<(Place, String)> {
    let (id, frame) = ui.allocate_space(vec2(300.0, 170.0));
    // The scale holds still under a drag, which would otherwise run away.
    let kept = ui.data(|data| data.get_temp(id)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let (range, plot) = (kept.unwrap_or_else(|| range(numbers)), frame.shrink2(vec2(18.0, 14.0)));
    ui.data_mut(|data| data.insert_temp(id, range));
    let (at, painter) = (points(numbers, range, plot), ui.painter().clone());
    for level in points(&[0.0, 1.0], range, plot) {
        painter.hline(plot.x_range(), level.y, Stroke::new(1.0, theme::SLATE));
    }
    painter.add(Shape::line(at.clone(), Stroke::new(2.0, theme::GOLD)));
    let is_whole = list.children().all(|it| it.places() == 0) && range.max > 6.0;
    let spelt = |number: f64| spell(number, if is_whole { 0 } else { 2 }, !is_whole);
    let mut change = None;
    for (item, at) in list.children().zip(at) {
        let handle =
            ui.interact(Rect::from_center_size(at, vec2(22.0, 44.0)), id.with(item.key()), Sense::drag());
        painter.circle_filled(at, if handle.hovered() || handle.dragged() { 7.0 } else { 5.0 }, theme::CREAM);
        painter.text(
            at - vec2(0.0, 15.0),
            egui::Align2::CENTER_CENTER,
            item.source(),
            egui::FontId::proportional(12.0),
            theme::PALE,
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.drag_delta().y != 0.0) {
            let number = egui::remap_clamp(pointer.y, plot.bottom()..=plot.top(), range);
            change = Some((Place::of(&place.file, item), spelt(number.into())));
        }
    }
    ui.horizontal(|ui| {
        for (title, count) in [("Fewer points", numbers.len() - 1), ("More points", numbers.len() + 1)] {
            if ui.add_enabled(count >= 2, egui::Button::new(title)).clicked() {
                change = Some((
                    place.clone(),
                    format!("[{}]", Vec::from_iter(resampled(numbers, count).map(spelt)).join(", ")),
                ));
            }
        }
    });
    change
}

fn resampled(numbers: &[f64], count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| {
        let place = index as f64 / (count - 1) as f64 * (numbers.len() - 1) as f64;
        let before = (place as usize).min(numbers.len() - 2);
        egui::lerp(numbers[before]..=numbers[before + 1], place - before as f64)
    })
}
