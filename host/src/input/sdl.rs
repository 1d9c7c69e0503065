//! SDL's keyboard, mouse and window events as [`DeviceEvent`]s.

use super::DeviceEvent;
use paperwick_api::controls::{Control, MouseButton};
use paperwick_api::{Name, Vec2};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton as SdlButton;
use std::collections::BTreeMap;

/// `to_view` takes a point in the window to view units.
pub fn translate(event: &Event, to_view: impl Fn(i32, i32) -> Vec2, mut feed: impl FnMut(DeviceEvent)) {
    let mut click = |button, x, y, change: fn(Control) -> DeviceEvent| {
        feed(DeviceEvent::PointerAt(to_view(x, y)));
        mouse_button(button).map(change)
    };
    let translated = match *event {
        Event::KeyDown { scancode: Some(scancode), repeat: false, .. } => {
            key(scancode).map(DeviceEvent::Down)
        }
        Event::KeyUp { scancode: Some(scancode), .. } => key(scancode).map(DeviceEvent::Up),
        Event::MouseButtonDown { mouse_btn, x, y, .. } => click(mouse_btn, x, y, DeviceEvent::Down),
        Event::MouseButtonUp { mouse_btn, x, y, .. } => click(mouse_btn, x, y, DeviceEvent::Up),
        Event::MouseMotion { x, y, .. } => Some(DeviceEvent::PointerAt(to_view(x, y))),
        Event::MouseWheel { y, .. } => Some(DeviceEvent::Wheel(y.saturating_neg())),
        Event::Window { win_event: WindowEvent::FocusLost | WindowEvent::Minimized, .. } => {
            Some(DeviceEvent::FocusLost)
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

/// What the layout in use prints on each key where a US keyboard prints something else.
pub fn key_labels() -> BTreeMap<Name, Name> {
    let label = |scancode: Scancode| {
        let label = Keycode::from_scancode(scancode)?.name();
        let label = if label.chars().count() == 1 { label.to_uppercase() } else { label };
        let (position, label) = (position(scancode)?, Name::from(&label).ok()?);
        (!label.is_empty() && label != position).then_some((position, label))
    };
    // The letters, digits and punctuation: layouts agree on the rest.
    let typing_keys = (Scancode::A as i32..=Scancode::Slash as i32).filter_map(Scancode::from_i32);
    typing_keys.filter_map(label).collect()
}

fn position(scancode: Scancode) -> Option<Name> {
    Name::from(scancode.name()).ok().filter(|name| !name.is_empty())
}

fn key(scancode: Scancode) -> Option<Control> {
    position(scancode).map(Control::Key)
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
