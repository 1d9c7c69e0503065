//! The logic, played and drawn with no display.

mod content;
mod effects;
mod figure;
