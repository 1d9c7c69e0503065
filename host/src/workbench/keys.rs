//! The workbench's own keys. None of them is one of the game's.

use sdl2::controller::Button;
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};

use super::Wish;
use super::compare::Request;
use super::time::{Order, SPEEDS, Time};

/// As the Keys tab lists them.
pub const REFERENCE: [(&str, &str); 19] = [
    ("F1", "Open or close the workbench"),
    ("F2", "Pause or play"),
    (",  .", "A tick back or on; ten with Ctrl"),
    ("-  =", "Slower or faster"),
    ("Home  End", "The oldest tick, or the present"),
    ("[  ]", "Begin or end the span here"),
    ("F3", "Loop the span, or else the last two seconds"),
    ("F4", "Take over from this tick"),
    ("F5", "Save the span as a scenario"),
    ("F6", "Swap tunings A and B. So does pressing the right stick"),
    ("F7", "In a blind trial, prefer this one. So does pressing the left stick"),
    ("F8  F9", "Save the state in the slot last used, or load it"),
    ("Ctrl+Z  Ctrl+Y", "Undo or redo an edit"),
    ("Ctrl+F", "Find a value in the Edit tab"),
    ("Drag", "On the timeline: scrub"),
    ("Right-drag", "On the timeline: mark a span. So does Ctrl-drag"),
    ("Double-click", "On the timeline: loop that moment"),
    ("Wheel", "On the timeline: zoom"),
    ("Hold, then .", "A fight key held in a pause counts in the step"),
];

/// The function keys work always, and the rest while the workbench is open and no field has the keyboard.
/// While a game that `wants_text` is being played, a key that types is the game's.
pub fn wish(event: &Event, is_open: bool, is_typing: bool, wants_text: bool, time: &Time) -> Option<Wish> {
    match event {
        Event::ControllerButtonDown { button: Button::RightStick, .. } => {
            return Some(Wish::Compare(Request::Swap));
        }
        Event::ControllerButtonDown { button: Button::LeftStick, .. } => {
            return Some(Wish::Compare(Request::Prefer));
        }
        _ => {}
    }
    let &Event::KeyDown { scancode: Some(key), keymod, repeat, .. } = event else { return None };
    // Not Shift, which is the dash, nor AltGr, which some systems send as Ctrl with the right Alt.
    let has_ctrl = keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD) && !keymod.contains(Mod::RALTMOD);
    let stride = if has_ctrl { 10 } else { 1 };
    let is_played = time.is_present() && (!time.is_paused || time.awaits_a_press);
    let types = !has_ctrl && !matches!(key, Scancode::Home | Scancode::End);
    let is_the_games = wants_text && is_played && types;
    let has_keys = is_open && !is_typing && !is_the_games;
    let slower = SPEEDS.iter().copied().find(|&speed| speed < time.speed);
    let faster = SPEEDS.iter().copied().rfind(|&speed| speed > time.speed);
    let order = match key {
        Scancode::Comma if has_keys => Order::Step(-stride),
        Scancode::Period if has_keys => Order::Step(stride),
        _ if repeat => return None,
        Scancode::F1 => return Some(Wish::Open(!is_open)),
        Scancode::F2 => Order::Pause(!time.is_paused),
        Scancode::F3 => Order::Loop(time.looping().is_none()),
        Scancode::F4 => Order::TakeOver,
        Scancode::F5 => return Some(Wish::SaveScenario),
        Scancode::F6 => return Some(Wish::Compare(Request::Swap)),
        Scancode::F7 => return Some(Wish::Compare(Request::Prefer)),
        Scancode::F8 => Order::SaveState(time.slot),
        Scancode::F9 => Order::LoadState(time.slot),
        _ if !has_keys => return None,
        Scancode::Minus => Order::Speed(slower.unwrap_or(time.speed)),
        Scancode::Equals => Order::Speed(faster.unwrap_or(time.speed)),
        Scancode::Home => Order::Seek(0),
        Scancode::End => Order::Present,
        Scancode::LeftBracket => Order::MarkStart,
        Scancode::RightBracket => Order::MarkEnd,
        _ => return None,
    };
    Some(Wish::Time(order))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_types_is_the_games_while_it_is_typed_at_and_the_workbenchs_in_a_pause() {
        let is_ours = |key, keymod, wants_text, time: &Time| {
            let (scancode, keycode) = (Some(key), None);
            let event =
                Event::KeyDown { timestamp: 0, window_id: 0, keycode, scancode, keymod, repeat: false };
            wish(&event, true, false, wants_text, time).is_some()
        };
        let mut time = Time::default();
        assert!(is_ours(Scancode::Minus, Mod::NOMOD, false, &time));
        assert!(!is_ours(Scancode::Minus, Mod::NOMOD, true, &time));
        assert!(is_ours(Scancode::Minus, Mod::LCTRLMOD, true, &time));
        assert!(is_ours(Scancode::F2, Mod::NOMOD, true, &time));
        time.is_paused = true;
        assert!(is_ours(Scancode::Comma, Mod::NOMOD, true, &time));
        time.awaits_a_press = true;
        assert!(!is_ours(Scancode::Comma, Mod::NOMOD, true, &time));
    }
}
