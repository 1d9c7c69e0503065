//! A browser's names for the places of keys, as the names that bindings use.

use paperwick_api::Name;
use paperwick_app::input::key_names;

/// `code` is a `KeyboardEvent`'s.
pub fn position(code: &str) -> Option<Name> {
    let sided = |side: &str| {
        let key = match code.strip_suffix(side)? {
            "Control" => "Ctrl",
            "Meta" => "GUI",
            key @ ("Shift" | "Alt") => key,
            _ => return None,
        };
        Some(format!("{side} {key}"))
    };
    let on_the_keypad = code.strip_prefix("Numpad").map(|key| format!("Keypad {}", sign(key)));
    let plain = ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind)).unwrap_or(code);
    let name = sided("Left").or_else(|| sided("Right")).or(on_the_keypad);
    let name = name.as_deref().unwrap_or(if code == "Enter" { "Return" } else { sign(plain) });
    Name::from(key_names::spell(name)?).ok()
}

fn sign(key: &str) -> &str {
    match key {
        "Minus" | "Subtract" => "-",
        "Equal" => "=",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Backslash" => "\\",
        "Semicolon" => ";",
        "Quote" => "'",
        "Backquote" => "`",
        "Comma" => ",",
        "Period" | "Decimal" => ".",
        "Slash" | "Divide" => "/",
        "Multiply" => "*",
        "Add" => "+",
        "ContextMenu" => "Application",
        other => other,
    }
}
