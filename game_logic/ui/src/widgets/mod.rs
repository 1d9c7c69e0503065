//! The paper, ink and lettering that menus and the HUD are both made of.

mod area;
mod keys;
mod pads;
mod paper;
mod pen;
mod word;

pub use area::Area;
pub use keys::Cap;
pub use pen::{Lettering, Pen};

pub mod shape {
    paperwick_api::named_ids!(paperwick_api::id::ShapeId {
        GLOW = "glow",
        SLIP = "ui_slip",
        LONG_SLIP = "ui_long_slip",
        TAG = "ui_tag",
        NOTE = "ui_note",
        SHEET = "ui_sheet",
        ROD = "ui_rod",
        KEY = "ui_key",
        DISC = "ui_disc",
        STROKE = "ui_stroke",
        SWASH = "ui_swash",
        WASH = "ui_wash",
        SEAL = "ui_seal",
        LANTERN = "ui_lantern",
        GREAT_LANTERN = "ui_great_lantern",
        TUBE = "ui_tube",
        TUBE_END = "ui_tube_end",
        ARROW = "ui_arrow",
        CROSS = "ui_cross",
        MOUSE = "ui_mouse",
        MOUSE_BUTTON = "ui_mouse_button",
        TONGUE = "ui_tongue",
        RING = "emblem_ring",
        BURST = "emblem_burst",
        TEAPOT = "emblem_teapot",
        FLAME = "emblem_flame",
    });
}

/// From 0 to 1 as `age` goes through `length`, fast at first.
pub fn ease(age: f32, length: f32) -> f32 {
    let left = 1.0 - (age / length.max(0.001)).clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// Rises over the first `fade` of `length`, and falls over the last.
pub fn come_and_go(age: f32, length: f32, fade: f32) -> f32 {
    ease(age.min(length - age), fade)
}

/// A name from the content as it would be written: `wading_heavy` is "Wading heavy".
pub fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// With a comma between thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
