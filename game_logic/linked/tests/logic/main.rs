//! The logic, played and drawn with no display.

mod bodies;
#[path = "../../../src/bout.rs"]
mod bout;
mod content;
mod contests;
mod determinism;
mod shipped;
mod sound_and_rumble;

mod effects;
mod figure;

mod five;

mod frame_data;
mod guttered;
mod inkroad;
mod menus;

mod places;
mod practice;

mod ai;
mod properties;
mod scenery;
mod skill;

use game_logic::RULES;
