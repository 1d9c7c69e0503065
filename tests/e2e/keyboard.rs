//! Real key and mouse events, sent to a window under Xvfb.

use serde_json::json;

use crate::support::display::Display;
use crate::support::game::signal;

#[test]
fn keys_start_a_run_from_the_title_and_land_a_hit() {
    let display = Display::start();
    let mut game = display.game("");
    assert!(!game.is_playing());
    let mut ways = ["a", "d"].into_iter().cycle();
    game.until("a hit", |game| {
        let keys = if game.is_playing() { format!("{} j", ways.next().unwrap()) } else { "Return".into() };
        display.run(&format!("xdotool key {keys}"));
        game.pass_ticks(20);
        game.has_landed_a_hit()
    });
    assert_eq!(game.status()["text_input"], false, "text input would bring up accent popups");
    game.quit();
    assert!(game.saves().join("controls.json").exists());
}

#[test]
fn escape_held_down_pauses_once() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    game.until_playing(true);
    display.run("xdotool keydown Escape");
    game.until_playing(false);
    // The X server begins to repeat a key after two thirds of a second.
    game.pass_ticks(90);
    assert_eq!(game.presses_of("pause"), 1);
    assert!(!game.is_playing());
}

#[test]
fn losing_focus_with_a_key_down_pauses_and_leaves_no_key_stuck() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    display.run("xdotool keydown d");
    game.until("a run", |game| game.status()["held"] == json!(["right"]));
    display.take_focus_away();
    game.until_playing(false);
    display.run("xdotool keyup d");
    display.focus(&mut game);
    display.run("xdotool key Escape");
    game.until_playing(true);
    game.pass_ticks(2);
    assert_eq!(game.status()["held"], json!([]));
}

#[test]
fn other_layouts_move_by_position_and_label_keys_as_they_are_printed() {
    for (layout, labels) in
        [("fr", [("A", "Q"), ("W", "Z")]), ("us -variant dvorak", [("D", "E"), ("J", "H")])]
    {
        let display = Display::start();
        display.run(&format!("setxkbmap {layout}"));
        let mut game = display.game("play --invincible");
        // X's numbers for the keys where a US keyboard has A and D.
        for (code, action) in [(38, "left"), (40, "right")] {
            display.run(&format!("xdotool key {code}"));
            game.report(action, |line| line["pressed"] == json!([action]));
        }
        let shown = &game.status()["key_labels"];
        assert!(labels.iter().all(|(position, label)| shown[position] == *label), "{layout}: {shown}");
    }
}

#[test]
fn clicks_land_where_they_point_in_a_window_of_any_shape() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    let window = display.window();
    // The window's size, the picture's margin, a pixel, and the place in the view that the pixel shows.
    let shapes = [
        ([640, 360], [0.0, 0.0], [160, 270], [320.0, 540.0]),
        ([840, 360], [200.0, 0.0], [100, 90], [0.0, 180.0]),
        ([640, 400], [0.0, 40.0], [600, 20], [1200.0, 0.0]),
    ];
    for ([width, height], margin, [x, y], place) in shapes {
        display.run(&format!("xdotool windowmove {window} 0 0 windowsize {window} {width} {height}"));
        game.until("the new size", |game| game.status()["pixels"] == json!([width, height]));
        assert_eq!(game.status()["margin"], json!(margin));
        display.run(&format!("xdotool mousemove --window {window} {x} {y} click 1"));
        let click = game.report("a click", |line| line["menu"]["pointer"]["clicked"] == true);
        assert_eq!(click["menu"]["pointer"]["at"], json!(place));
    }
}

#[test]
fn a_suspended_game_does_not_race_to_catch_up() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    let totals = |status: serde_json::Value| {
        ["ticks", "frames"].map(|total| status["totals"][total].as_u64().unwrap())
    };
    let before = totals(game.status());
    signal(game.id(), "STOP");
    // The suspension itself, worth 120 ticks.
    std::thread::sleep(std::time::Duration::from_secs(2));
    signal(game.id(), "CONT");
    game.status();
    let after = totals(game.status());
    assert!(after[0] - before[0] <= 5 * (after[1] - before[1]), "{before:?} to {after:?}");
}
