//! The widget for each kind of value. Each gives the new value as RON, on the frame that it changes.

use std::cell::Cell;

use egui::{Context, DragValue, Id, Key, ScrollArea, TextEdit, Ui};
use paperwick_ron::{Kind, Value, quote};

use super::edits::Place;
use super::hints::Hint;

/// Text that is being typed. It is kept here, so that it survives its row scrolling out of sight.
pub struct Typing {
    place: Place,
    id: Id,
    text: String,
    is_quoted: bool,
    is_changed: bool,
}

impl Typing {
    /// Gives what was typed, once the field has lost the keyboard by any means but Escape.
    pub fn finished(typing: &mut Option<Self>, context: &Context) -> Option<(Place, String)> {
        let Self { place, text, is_quoted, is_changed, .. } =
            typing.take_if(|typing| !context.memory(|memory| memory.has_focus(typing.id)))?;
        let is_kept = is_changed && !context.input(|input| input.key_pressed(Key::Escape));
        is_kept.then(|| (place, if is_quoted { quote(&text) } else { text }))
    }
}

pub fn show(
    ui: &mut Ui,
    place: &Place,
    value: Value,
    hint: &Hint,
    typing: &mut Option<Typing>,
) -> Option<String> {
    match (value.number(), value.text()) {
        (Some(number), _) => self::number(ui, number, hint.places(value), value.places() > 0),
        _ if value.kind() == Kind::Bool => {
            let mut is = value.source() == "true";
            ui.checkbox(&mut is, "").changed().then(|| is.to_string())
        }
        (_, Some(text)) if is_color(&text) => {
            let picked = color(ui, &text);
            words(ui, place, value, 84.0, typing);
            picked.map(|hex| quote(&hex))
        }
        _ => {
            words(
                ui,
                place,
                value,
                ui.available_width() - if hint.offers_choices() { 40.0 } else { 12.0 },
                typing,
            );
            hint.offers_choices().then(|| choice(ui, value, hint)).flatten()
        }
    }
}

fn number(ui: &mut Ui, old: f64, places: usize, has_point: bool) -> Option<String> {
    let (id, step, mut new) = (ui.next_auto_id(), 10_f64.powi(-(places.min(6) as i32)), old);
    // With the keyboard, this is what an arrow key adds.
    let is_typed = ui.memory(|memory| memory.has_focus(id));
    let speed = if is_typed { step } else { (step * 0.25).max(old.abs() * 0.004) };
    // What is no number goes to the loader as it is, which refuses it with a reason.
    let unread = Cell::new(None);
    let read = |text: &str| {
        let digits = text.replace(char::is_whitespace, "").replace('−', "-");
        let number = digits.parse::<f64>().ok();
        unread.set((number.is_none() && !digits.is_empty()).then(|| text.to_owned()));
        number
    };
    let field = DragValue::new(&mut new).speed(speed).update_while_editing(false).custom_parser(read);
    let is_dragged = ui.add(field.custom_formatter(|number, _| number.to_string())).dragged();
    let spelt = || spell(new, if is_dragged { places } else { places.max(6) }, has_point);
    (new != old).then(spelt).or(unread.take())
}

/// In as few digits as it takes, but with a point if the number that it replaces had one.
pub fn spell(number: f64, places: usize, has_point: bool) -> String {
    let rounded = format!("{number:.places$}").parse().unwrap_or(number) + 0.0;
    if has_point && rounded.fract() == 0.0 { format!("{rounded:.1}") } else { rounded.to_string() }
}

fn is_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// `hex` is `#rrggbb` or `#rrggbbaa`, and stays so.
fn color(ui: &mut Ui, hex: &str) -> Option<String> {
    let byte = |at: usize| hex.get(at..at + 2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
    let old = ([1, 3, 5].map(|at| byte(at).unwrap_or(0)), byte(7));
    let (mut rgb, mut alpha) = old;
    let is_picked = ui.color_edit_button_srgb(&mut rgb).changed();
    let is_faded =
        alpha.as_mut().is_some_and(|alpha| ui.add(DragValue::new(alpha)).on_hover_text("Alpha").changed());
    let rgb = if is_picked { rgb } else { old.0 };
    let digits = || rgb.into_iter().chain(alpha).map(|byte| format!("{byte:02x}")).collect::<String>();
    (is_picked || is_faded).then(|| format!("#{}", digits()))
}

/// A string without its quotes, or else any RON: that is how `None` becomes a value.
fn words(ui: &mut Ui, place: &Place, value: Value, width: f32, typing: &mut Option<Typing>) {
    let id = Id::unique(place);
    let written = || value.text().map_or_else(|| value.source().to_owned(), String::from);
    let typed = typing.as_mut().filter(|typing| typing.id == id);
    let (mut shown, is_typed) = (written(), typed.is_some());
    let text = typed.map_or(&mut shown, |typing| &mut typing.text);
    let response = ui.add(TextEdit::singleline(text).id(id).desired_width(width.max(40.0)));
    if response.has_focus() && typing.is_none() {
        let (place, is_quoted) = (place.clone(), value.kind() == Kind::Text);
        *typing = Some(Typing { place, id, text: shown, is_quoted, is_changed: response.changed() });
    } else if let Some(typing) = typing.as_mut().filter(|_| is_typed) {
        typing.is_changed |= response.changed();
    }
}

fn choice(ui: &mut Ui, value: Value, hint: &Hint) -> Option<String> {
    let mut chosen = None;
    ui.menu_button("...", |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for choice in &hint.choices {
                if ui.selectable_label(choice == value.source(), choice.trim_matches('"')).clicked() {
                    chosen = Some(choice.clone());
                }
            }
        });
    });
    chosen
}
