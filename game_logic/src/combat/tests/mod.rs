mod fixed_rules;
mod movement;
mod presses;
mod swordplay;
