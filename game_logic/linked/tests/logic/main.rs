//! The logic, played and drawn with no display.

mod ai;
mod bodies;
#[path = "../../../src/bout.rs"]
mod bout;
mod content;
mod contests;
mod determinism;
mod effects;
mod figure;
mod first_release;
mod five;
mod frame_data;
mod guttered;
mod inkroad;
mod menus;
mod night;
mod open_rules;
mod places;
mod practice;
mod properties;
mod scenery;
mod shipped;
mod skill;
mod sky;
mod sound_and_rumble;
mod swordplay;

use game_logic::RULES;
