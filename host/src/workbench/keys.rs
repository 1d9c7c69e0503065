//! The workbench's own keys. None of them is one of the game's.

use super::Wish;
use super::time::{Order, SPEEDS, Time};
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};

/// As the Keys tab lists them.
pub const REFERENCE: [(&str, &str); 16] = [
    ("F1", "Open or close the workbench"),
    ("F2", "Pause or play"),
    (",  .", "A tick back or on; ten with Ctrl"),
    ("-  =", "Slower or faster"),
    ("Home  End", "The oldest tick, or the present"),
    ("[  ]", "Begin or end the span here"),
    ("F3", "Loop the span, or else the last two seconds"),
    ("F4", "Take over from this tick"),
    ("F5", "Save the span as a scenario"),
    ("Ctrl+Z  Ctrl+Y", "Undo or redo an edit"),
    ("Ctrl+F", "In the Edit tab: find a value"),
    ("Drag", "On the timeline: scrub"),
    ("Right-drag", "On the timeline: mark a span. So does Ctrl-drag"),
    ("Double-click", "On the timeline: loop that moment"),
    ("Wheel", "On the timeline: zoom"),
    ("Hold, then .", "A fight key held in a pause counts in the step"),
];

/// The function keys work always, and the rest while the workbench is open and no field has the keyboard.
pub fn wish(event: &Event, is_open: bool, is_typing: bool, time: &Time) -> Option<Wish> {
    let &Event::KeyDown { scancode: Some(key), keymod, repeat, .. } = event else { return None };
    // Not Shift, which is the dash.
    let stride = if keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD) { 10 } else { 1 };
    let has_keys = is_open && !is_typing;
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
