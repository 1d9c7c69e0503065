//! The logic, played and drawn with no display.

mod arts;
mod bout;
mod content;
mod contests;
mod determinism;
mod director;
mod effects;
mod figure;
mod finishers;
mod five;
mod fixed_rules;
mod frame_data;
mod guttered;
mod inkroad;
mod menus;
mod movement;
mod places;
mod practice;
mod presses;
mod properties;
mod rival;
mod scenery;
mod skill;
mod swordplay;
