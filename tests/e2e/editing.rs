//! The workbench's Edit tab, by a real mouse and keyboard.

use std::fs;

use tempfile::TempDir;

use crate::support::copy::{mirror, with_value};
use crate::support::display::Display;
use crate::support::game::Game;
use crate::support::repository;

/// Moves the mouse onto a text, once that is in sight.
fn point_at(display: &Display, game: &mut Game, text: &str) {
    let mut found = None;
    game.until(text, |game| {
        found = game.ask("bench texts").as_array().unwrap().iter().find(|it| it[0] == text).cloned();
        found.is_some()
    });
    let found = found.unwrap();
    display.run(&format!("xdotool mousemove --window {} {} {}", display.window(), found[1], found[2]));
}

#[test]
fn a_number_that_is_found_and_dragged_changes_alone_in_its_file_and_ctrl_z_takes_it_back_even_after_a_restart()
 {
    let (root, display) = (TempDir::new().unwrap(), Display::start());
    mirror(&repository().join("content/data"), &root.path().join("content/data"));
    let path = root.path().join("content/data/fighters/heron.ron");
    let read = || fs::read_to_string(&path).unwrap();
    let original = with_value(&read(), "health", "123");
    fs::write(&path, &original).unwrap();
    let dev = format!("dev --no-build --invincible --source {}", root.path().display());
    let mut game = display.game(&dev);

    display.run("xdotool key F1");
    // Ctrl+F brings up the Edit tab from any other.
    point_at(&display, &mut game, "Frame time");
    display.run("xdotool key ctrl+f");
    game.until("text input", |game| game.status()["text_input"] == true);
    display.run("xdotool type fighters/heron.health");
    point_at(&display, &mut game, "fighters/heron.health");
    point_at(&display, &mut game, "123");
    display.run("xdotool mousedown 1");
    // The press takes the keyboard from the search field. A move in the same frame would carry it elsewhere.
    game.until("the press", |game| game.status()["text_input"] == false);
    let mut dragged = 0;
    game.until("a larger number", |game| {
        display.run("xdotool mousemove_relative 2 0");
        let texts = game.ask("bench texts");
        let mut texts = texts.as_array().unwrap().iter().map(|it| it[0].as_str().unwrap());
        dragged = texts.find(|&text| text == "health").and_then(|_| texts.next()?.parse().ok()).unwrap_or(0);
        dragged > 123
    });
    assert_eq!(read(), original);

    display.run("xdotool mouseup 1");
    game.until("the save", |game| game.status().is_object() && read() != original);
    assert!((dragged..400).any(|health| read() == with_value(&original, "health", &health.to_string())));
    assert_eq!(game.presses_of("attack"), 0);
    game.quit();

    let mut game = display.game_with_saves(&dev, game.kill());
    point_at(&display, &mut game, "Frame time");
    display.run("xdotool key ctrl+z");
    game.until("the undo", |game| game.status().is_object() && read() == original);
    assert_eq!(game.presses_of("attack"), 0);
    game.quit();
}
