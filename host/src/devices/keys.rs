//! SDL's keyboard, mouse and window events as [`DeviceEvent`]s.

use std::collections::BTreeMap;

use paperwick_api::controls::{Control, MouseButton};
use paperwick_api::input::Interruption;
use paperwick_api::typing::Script;
use paperwick_api::{Name, Vec2};
use paperwick_app::input::DeviceEvent;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton as SdlButton;

/// `to_view` takes a point in the window to view units.
pub fn translate(event: &Event, to_view: impl Fn(i32, i32) -> Vec2, mut feed: impl FnMut(DeviceEvent)) {
    let mut click = |button, x, y, change: fn(Control) -> DeviceEvent| {
        feed(DeviceEvent::PointerAt(to_view(x, y)));
        mouse_button(button).map(change)
    };
    let translated = match *event {
        Event::KeyDown { scancode, keycode, repeat: false, .. } => {
            key(scancode, keycode).map(DeviceEvent::Down)
        }
        Event::KeyUp { scancode, keycode, .. } => key(scancode, keycode).map(DeviceEvent::Up),
        Event::MouseButtonDown { mouse_btn, x, y, .. } => click(mouse_btn, x, y, DeviceEvent::Down),
        Event::MouseButtonUp { mouse_btn, x, y, .. } => click(mouse_btn, x, y, DeviceEvent::Up),
        Event::MouseMotion { x, y, .. } => Some(DeviceEvent::PointerAt(to_view(x, y))),
        Event::MouseWheel { y, .. } => Some(DeviceEvent::Wheel(y.saturating_neg())),
        Event::Window { win_event: WindowEvent::FocusLost | WindowEvent::Minimized, .. } => {
            Some(DeviceEvent::Interrupted(Interruption::FocusLost))
        }
        _ => None,
    };
    translated.into_iter().for_each(feed);
}

/// Whether the keyboard's layout may have changed. The crate has no variant for SDL's own event.
pub fn changes_layout(event: &Event) -> bool {
    const KEYMAP_CHANGED: u32 = sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED as u32;
    matches!(
        event,
        Event::Unknown { type_: KEYMAP_CHANGED, .. }
            | Event::Window { win_event: WindowEvent::FocusGained, .. }
    )
}

/// What the layout in use prints on each key where a US keyboard prints something else. A keyboard for
/// another alphabet has the US letters printed on it as well, and those are the ones that every player can read.
pub fn key_labels() -> BTreeMap<Name, Name> {
    let label = |scancode: Scancode| {
        let label = Name::from(&letter_on(scancode)?.to_uppercase().to_string()).ok()?;
        let position = position(scancode)?;
        (label != position && label.chars().all(|letter| letter < '\u{250}')).then_some((position, label))
    };
    if script() != Script::Latin {
        return BTreeMap::new();
    }
    // The letters, digits and punctuation: layouts agree on the rest.
    keys(Scancode::A, Scancode::Slash).filter_map(label).collect()
}

/// The alphabet of most of the layout's letter keys.
pub fn script() -> Script {
    let scripts: Vec<_> =
        keys(Scancode::A, Scancode::Z).filter_map(letter_on).filter_map(Script::of).collect();
    let count = |script: &Script| scripts.iter().filter(|&it| it == script).count();
    scripts.iter().copied().max_by_key(count).unwrap_or_default()
}

fn keys(first: Scancode, last: Scancode) -> impl Iterator<Item = Scancode> {
    (first as i32..=last as i32).filter_map(Scancode::from_i32)
}

/// The code of a key that types is the character that it types.
fn letter_on(scancode: Scancode) -> Option<char> {
    let code = Keycode::from_scancode(scancode)?.into_i32();
    char::from_u32(code as u32).filter(|letter| !letter.is_control() && !letter.is_whitespace())
}

fn position(scancode: Scancode) -> Option<Name> {
    Name::from(scancode.name()).ok().filter(|name| !name.is_empty())
}

/// A key goes by its position, but any key that the system has made into Escape is Escape.
pub fn key(scancode: Option<Scancode>, keycode: Option<Keycode>) -> Option<Control> {
    position(if keycode == Some(Keycode::ESCAPE) { Scancode::Escape } else { scancode? }).map(Control::Key)
}

fn mouse_button(button: SdlButton) -> Option<Control> {
    Some(Control::Mouse(match button {
        SdlButton::Left => MouseButton::Left,
        SdlButton::Middle => MouseButton::Middle,
        SdlButton::Right => MouseButton::Right,
        SdlButton::X1 => MouseButton::Back,
        SdlButton::X2 => MouseButton::Forward,
        SdlButton::Unknown => return None,
    }))
}

#[cfg(test)]
mod tests {
    use paperwick_app::input::key_names;

    use super::*;

    #[test]
    fn every_key_that_sdl_names_can_be_bound_in_a_save() {
        let names: Vec<Name> = keys(Scancode::A, Scancode::AudioPlay).filter_map(position).collect();
        assert!(names.len() > 150);
        names.iter().for_each(|name| assert_eq!(key_names::spell(&name.to_uppercase()), Some(name.as_str())));
    }
}
