//! The window among other windows, and keyboards as they really turn up, under Xvfb.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::copy::mirror;
use crate::support::display::Display;
use crate::support::game::Game;

fn until(game: &mut Game, field: &str, value: impl Into<Value>) {
    let value = value.into();
    game.until(&format!("{field} to be {value}"), |game| game.status()[field] == value);
}

/// Each key is seen by a tick of its own.
fn press(display: &Display, game: &mut Game, keys: &str) {
    for key in keys.split(' ') {
        display.run(&format!("xdotool key {key}"));
        game.pass_ticks(6);
    }
}

#[test]
fn alt_enter_and_f11_switch_fullscreen_and_choose_nothing() {
    let display = Display::start();
    let mut game = display.game("");
    for (keys, is_fullscreen) in [("alt+Return", true), ("F11", false)] {
        press(&display, &mut game, keys);
        until(&mut game, "fullscreen", is_fullscreen);
        let state = game.ask("state");
        assert_eq!(state["profile"]["settings"]["fullscreen"], is_fullscreen);
        assert_eq!(state["menus"]["pages"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn the_window_opens_where_it_was_left() {
    let display = Display::start();
    let mut game = Game::at_its_own_size(&mut display.paperwick(), TempDir::new().unwrap());
    let window = display.window();
    display.run(&format!("xdotool windowsize {window} 480 270 windowmove {window} 70 50"));
    until(&mut game, "pixels", json!([480, 270]));
    game.pass_ticks(2);
    game.quit();
    let folder = TempDir::new().unwrap();
    mirror(game.saves(), folder.path());
    let _again = Game::at_its_own_size(&mut display.paperwick(), folder);
    let place = display.run(&format!("xdotool getwindowgeometry {}", display.window()));
    assert!(place.contains("70,50") && place.contains("480x270"), "{place}");
}

#[test]
fn the_pointer_is_confined_in_a_fight_and_hidden_in_menus_that_a_controller_works() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    until(&mut game, "pointer_confined", true);
    assert_eq!(
        (&game.status()["pointer_shown"], &game.status()["screen_may_sleep"]),
        (&json!(false), &json!(false))
    );
    press(&display, &mut game, "Escape");
    until(&mut game, "pointer_confined", false);
    assert_eq!(game.status()["pointer_shown"], true);
    game.ask("plug");
    until(&mut game, "pointer_shown", false);
}

#[test]
fn a_pause_that_is_left_alone_is_not_drawn_until_something_is_pressed() {
    let display = Display::start();
    let mut game = display.game("play --invincible");
    press(&display, &mut game, "Escape");
    until(&mut game, "resting", true);
    let frames = |game: &mut Game| game.status()["totals"]["frames"].as_u64().unwrap();
    let before = frames(&mut game);
    game.pass_ticks(30);
    assert_eq!((frames(&mut game), &game.status()["screen_may_sleep"]), (before, &json!(true)));
    display.run("xdotool key Down");
    game.until("a frame", |game| frames(game) > before);
}

#[test]
fn a_minimised_window_is_silent() {
    let display = Display::start();
    let mut game = display.game("");
    let window = display.window();
    display.run(&format!("xdotool windowunmap {window}"));
    until(&mut game, "muted", true);
    display.run(&format!("xdotool windowmap {window}"));
    until(&mut game, "muted", false);
}

#[test]
fn caps_lock_that_has_been_made_into_escape_pauses_swordplay_and_typing() {
    for mode in ["vigil", "inkroad"] {
        let display = Display::start();
        display.run("setxkbmap us -option caps:escape");
        let mut game = display.game(&format!("play --invincible --mode {mode}"));
        game.until_playing(true);
        display.run("xdotool key 66");
        game.until_playing(false);
    }
}

#[test]
fn a_russian_layout_gets_latin_prompts_and_is_told_that_it_cannot_type_english() {
    let display = Display::start();
    display.run("setxkbmap ru");
    let mut game = display.game("play --mode inkroad");
    assert_eq!(game.status()["key_labels"], json!({}));
    until(&mut game, "text_input", true);
    display.run("xdotool key 23");
    game.until_shown("layout cannot type", true);
}

#[test]
fn a_held_letter_is_typed_once_and_a_paste_that_is_not_utf_8_is_survived() {
    let display = Display::start();
    let mut game = display.game("");
    press(&display, &mut game, "Up Up Up Up Return Up Up Return Up Return");
    until(&mut game, "text_input", true);
    let path = |game: &mut Game| game.ask("state")["menus"]["list_entry"]["path"].take();
    display.run("xdotool keydown a");
    // The X server begins to repeat a key after two thirds of a second.
    game.pass_ticks(90);
    display.run("xdotool keyup a");
    game.pass_ticks(6);
    assert_eq!(path(&mut game), "a");

    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).env("DISPLAY", display.name());
    let mut owner =
        xclip.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().expect("scripts/test installs xclip");
    owner.stdin.take().unwrap().write_all(b"caf\xe9.txt").unwrap();
    game.until("the paste", |game| {
        press(&display, game, "ctrl+v");
        path(game).as_str().unwrap().contains("caf\u{fffd}.txt")
    });
    owner.kill().and_then(|()| owner.wait()).unwrap();
}

#[test]
fn two_people_at_one_keyboard_go_from_the_title_into_a_duel_and_each_move_their_own_fighter() {
    let display = Display::start();
    let mut game = display.game("");
    press(&display, &mut game, "Return Right Right Return Shift_R space Return");
    game.until_playing(true);
    game.pass_ticks(150);
    let speeds = |game: &mut Game| {
        let fighters = game.fight()["fighters"].take();
        [0, 1].map(|player| fighters[player]["velocity"][0].as_f64().unwrap())
    };
    display.run("xdotool keydown a keydown Right");
    game.until(
        "both to back away",
        |game| matches!(speeds(game), [left, right] if left < -99.0 && right > 99.0),
    );
}
